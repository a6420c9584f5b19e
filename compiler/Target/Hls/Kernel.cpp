// The top function, above which stands the runtime's kernel with its directives filled in.
#include "compiler/Target/Cpp/Writer.h"
#include "compiler/Target/Hls/Project.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

using llvm::StringRef;

namespace texc::hls {
namespace {

constexpr StringRef runtime =
#include "compiler/Target/Hls/Runtime.inc"
    ;

std::string getKernelName(Schedule schedule) {
  return llvm::convertToCamelFromSnakeCase(std::string("spmv_") + getKeyword(schedule));
}

/// One function of the runtime's header, with its comment.
StringRef findDefinition(StringRef name) {
  const size_t middle = runtime.find(" " + name.str() + "(");
  const size_t begin = runtime.take_front(middle).rfind("\n\n") + 2;
  return runtime.slice(begin, runtime.find("\n}\n", middle) + 2);
}

/// Turns each `TEXC_HLS(NAME key = D::member);` into `#pragma HLS NAME key=NUMBER`.
std::string fillDirectives(StringRef code, const Project &project) {
  const std::map<StringRef, int64_t> numbers{
      {"D::split", project.schedule.split},    {"D::interval", project.schedule.interval},
      {"D::rows", project.ports.back().depth}, {"D::minTrips", project.trips.least},
      {"D::maxTrips", project.trips.most},     {"D::avgTrips", project.trips.mean}};
  std::string filled;
  for (const StringRef line : llvm::split(code, '\n')) {
    StringRef directive = line.trim();
    if (!directive.consume_front("TEXC_HLS(") || !directive.consume_back(");")) {
      filled += line.str() + "\n";
      continue;
    }
    filled += "#pragma HLS";
    for (const StringRef word : llvm::split(directive, ' ')) {
      if (word != "=" && !filled.ends_with('='))
        filled += ' ';
      filled += numbers.contains(word) ? std::to_string(numbers.at(word)) : word.str();
    }
    filled += '\n';
  }
  return filled;
}

std::string getPrototype(const Project &project) {
  std::vector<std::string> parameters;
  parameters.reserve(project.ports.size());
  for (const Port &port : project.ports)
    parameters.push_back(port.depth == 0
                             ? port.element + " " + port.variable
                             : fmt::format("{}{} {}[{}]", port.isWritten ? "" : "const ",
                                           port.element, port.variable, port.depth));
  return cpp::call("void " + project.name, parameters);
}

std::string printInterfaces(const Project &project) {
  const bool isAxi = project.board.interface == Interface::Axi;
  std::string text;
  const auto add = [&](StringRef mode, StringRef port, const std::string &settings = "") {
    text +=
        fmt::format("#pragma HLS INTERFACE mode={} port={}{}\n", mode.str(), port.str(), settings);
  };
  for (const Port &port : project.ports) {
    if (port.depth > 0)
      add(isAxi ? "m_axi" : "ap_memory", port.variable,
          fmt::format(" depth={}", port.depth) +
              (isAxi ? " offset=slave bundle=" + port.variable + "_bus" : ""));
    else
      add(isAxi ? "s_axilite" : "ap_none", port.variable);
  }
  add(isAxi ? "s_axilite" : "ap_ctrl_hs", "return");
  return text;
}

std::string printHeader(const Project &project) {
  cpp::Writer out;
  out.line("#pragma once");
  out.blank();
  for (const std::string &equation : project.equations)
    out.comment(equation, "///");
  out.comment("", "///");
  out.comment("The matrix is in compressed row storage. Any other of the same shape that has no "
              "more entries may be passed.",
              "///");
  out.comment("", "///");
  for (const Port &port : project.ports)
    out.comment("@param " + port.variable + " " + port.description, "///");
  out.line(getPrototype(project) + ";");
  return project.banner + out.str();
}

std::string printSource(const Project &project) {
  const Estimate &schedule = project.schedule;
  const std::string kernel = getKernelName(schedule.schedule);
  cpp::Writer head;
  head.open(getPrototype(project));
  cpp::Writer top = head;
  top.line(
      cpp::call(fmt::format("texc::{}<texc::Design, {}>", kernel, project.ports.back().element),
                project.arguments) +
      ";");
  top.close();
  return fmt::format(
      R"({banner}// The {keyword} schedule: an estimated {cycles} cycles on the test bench's matrix.
#include "{name}.hpp"

namespace texc {{
namespace {{

struct Design {{
{split}  static constexpr bool adds = {adds};
}};

{finish}
{kernel}
}} // namespace
}} // namespace texc

{head}{interfaces}{body})",
      fmt::arg("banner", project.banner), fmt::arg("keyword", getKeyword(schedule.schedule)),
      fmt::arg("cycles", schedule.cycles), fmt::arg("name", project.name),
      fmt::arg("split", schedule.schedule > Schedule::Unrolled
                            ? fmt::format("  static constexpr int split = {};\n", schedule.split)
                            : ""),
      fmt::arg("adds", project.adds),
      fmt::arg("finish", fillDirectives(findDefinition("finishRow"), project)),
      fmt::arg("kernel", fillDirectives(findDefinition(kernel), project)),
      fmt::arg("head", head.str()), fmt::arg("interfaces", printInterfaces(project)),
      fmt::arg("body", top.str().substr(head.str().size())));
}

} // namespace

void addKernel(const Project &project, ProjectFiles &files) {
  files[project.name + ".hpp"] = printHeader(project);
  files[project.name + ".cpp"] = printSource(project);
}

} // namespace texc::hls
