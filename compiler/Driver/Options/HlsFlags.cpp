#include "compiler/Driver/Options/HlsFlags.h"

#include "compiler/Planning/Kernels/Hls/Latency.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

namespace texc::driver {
namespace {

void parseLatencies(llvm::StringRef list, hls::Latencies &latencies) {
  const std::map<llvm::StringRef, int *> targets{
      {"add", &latencies.add}, {"mul", &latencies.multiply}, {"load", &latencies.load}};
  for (const llvm::StringRef item : llvm::split(list, ',')) {
    const auto [name, cycles] = item.split('=');
    if (!targets.contains(name) || cycles.empty())
      throw Error(fmt::format("'{}' is not add=N, mul=N or load=N", item.str()));
    *targets.at(name) = static_cast<int>(CommandLine::parseInteger(cycles, 1, hls::maxLatency));
  }
}

hls::Schedule parseSchedule(llvm::StringRef word) {
  using enum hls::Schedule;
  const std::map<std::string, hls::Schedule> cases{
      {"case1", Outer}, {"case2", Pipelined}, {"case3", Unrolled}, {"case4", Split}};
  if (cases.contains(word.lower()))
    return cases.at(word.lower());
  if (const std::optional<hls::Schedule> schedule = hls::parseSchedule(word.lower()))
    return *schedule;
  throw Error(fmt::format(
      "'{}' is not one of auto|baseline|outer|pipelined|unrolled|split|streaming", word.str()));
}

double parseClock(llvm::StringRef text) {
  llvm::StringRef digits = text;
  digits.consume_back("ns");
  double period = 0;
  if (!llvm::to_float(digits, period) || !(period >= 0.1 && period <= 1e6))
    throw Error(fmt::format("'{}' is not a period in nanoseconds, such as 3.3", text.str()));
  return period;
}

std::string parsePart(llvm::StringRef text) {
  if (!llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '-' || c == '_'; }))
    throw Error(
        fmt::format("'{}' is not the name of a part, such as {}", text.str(), hls::Board().part));
  return text.str();
}

} // namespace

void addHlsOptions(CommandLine &line, CompileOptions &options) {
  pipelines::HlsOptions &hls = options.pipeline.hls;
  line.section("High-level synthesis");
  line.choice("--spmv", "'hls' has code for the CPU call the synthesizable kernel. Default: loops.",
              hls.onCpu, {{"loops", false}, {"hls", true}});

  const auto add = [&](const char *name, const char *value, const std::string &help,
                       CommandLine::Action action) {
    line.option(name, value, help, [&options, name, action = std::move(action)](auto text) {
      options.lastHlsOption = name;
      action(text);
    });
  };
  add("--schedule", "NAME",
      "baseline, outer (case1), pipelined (case2), unrolled (case3), split (case4) or streaming. "
      "Default: auto, by the latency model.",
      [&](llvm::StringRef value) { hls.request.schedule = parseSchedule(value); });
  add("--split", "S", "The S of the last three schedules. Default: by the latency model.",
      [&](llvm::StringRef value) {
        hls.request.split = static_cast<int>(CommandLine::parseInteger(value, 2, hls::maxSplit));
      });
  add("--max-adders", "N", "The most adders that may sum a row.", [&](llvm::StringRef value) {
    hls.request.maxAdders = static_cast<int>(CommandLine::parseInteger(value, 1, 1000));
  });
  const auto spell = [](const hls::Latencies &usual) {
    return fmt::format("add={},mul={},load={}", usual.add, usual.multiply, usual.load);
  };
  add("--latency", "OP=CYCLES",
      fmt::format("The operators' latencies. Default: {} in f64, and {} in f32.",
                  spell(hls::doubleLatencies), spell(hls::singleLatencies)),
      [&](llvm::StringRef value) { parseLatencies(value, hls.request.latencies); });
  add("--clock", "NS", fmt::format("The clock's period. Default: {}.", hls.board.clock),
      [&](llvm::StringRef value) { hls.board.clock = parseClock(value); });
  add("--part", "NAME", "The FPGA. Default: " + hls.board.part + ".",
      [&](llvm::StringRef value) { hls.board.part = parsePart(value); });
  add("--interface", "memory|axi", "Ports to on-chip memory (the default), or AXI masters.",
      [&](llvm::StringRef value) {
        if (value != "memory" && value != "axi")
          throw Error(fmt::format("'{}' is not one of memory|axi", value.str()));
        hls.board.interface = value == "axi" ? hls::Interface::Axi : hls::Interface::Memory;
      });
}

void checkHlsOptions(const CompileOptions &options) {
  if (!options.lastHlsOption.empty() && !options.schedulesSpmv())
    throw Error(options.lastHlsOption + " needs --target=hls or --spmv=hls");
  if (const std::optional<std::string> fault = hls::findFault(options.pipeline.hls.request))
    throw Error(*fault);
}

} // namespace texc::driver
