#include "compiler/Driver/Options/CompileOptions.h"

#include "compiler/Api/Tuning/Store.h"
#include "compiler/Driver/Options/HlsFlags.h"
#include "compiler/Driver/Support/Messages.h"
#include "texc/parallel.hpp"

#include "llvm/ADT/StringExtras.h"

#include <fmt/core.h>

#include <cmath>
#include <limits>

namespace texc::driver {
namespace {

/// Splits "a=1,b=2".
void forEachSetting(llvm::StringRef list, const char *form,
                    llvm::function_ref<void(llvm::StringRef name, llvm::StringRef value)> set) {
  for (const llvm::StringRef item : llvm::split(list, ',')) {
    const auto [name, value] = item.split('=');
    if (name.empty() || value.empty())
      throw Error(fmt::format("'{}' is not of the form {}", item.str(), form));
    set(name, value);
  }
}

void parseSizes(llvm::StringRef list, frontend::Options &options) {
  forEachSetting(list, "NAME=N", [&](llvm::StringRef name, llvm::StringRef value) {
    options.sizes[name.str()] =
        CommandLine::parseInteger(value, 0, std::numeric_limits<int64_t>::max());
  });
}

std::string listTargets() {
  return llvm::join(
      llvm::map_range(getTargets(), [](const Target *each) { return llvm::StringRef(each->name); }),
      "|");
}

void addSharedOptions(CommandLine &line, CompileOptions &options) {
  using pipelines::Accuracy;
  using pipelines::Reorder;
  using pipelines::Strategy;
  line.section("Compilation");
  line.option("--size", "NAME=N",
              "Override a size; for a run-time size, the value to plan for. May be repeated.",
              [&](llvm::StringRef value) { parseSizes(value, options.frontend); });
  line.choice("--dtype", "The type of every operand. Default: f64.", options.frontend.elementType,
              {{"f64", frontend::ElementType::F64}, {"f32", frontend::ElementType::F32}});
  line.choice("--layout", "The layout of operands that declare none. Default: column.",
              options.frontend.layout,
              {{"column", frontend::Layout::ColumnMajor}, {"row", frontend::Layout::RowMajor}});
  line.option("--format", "NAME=FORMAT",
              "Store an operand sparse, as csr, csc, coo, csf or another format of the language. "
              "May be repeated.",
              [&](llvm::StringRef value) {
                forEachSetting(value, "NAME=FORMAT",
                               [&](llvm::StringRef name, llvm::StringRef format) {
                                 options.frontend.formats[name.str()] = format;
                               });
              });
  line.option("--threads", "N",
              fmt::format("Plan for N threads and run on N. By default plans are for {}, so that "
                          "they are the same on every machine, and runs use every core.",
                          options.target->machine.threads),
              [&](llvm::StringRef value) { useThreads(value, options); });
  line.option(
      "--target", listTargets(),
      "'cuda' compiles for, and runs on, an NVIDIA GPU. 'hls' writes a sparse matrix-vector "
      "product as a folder for Vitis HLS, or explains its schedules. Default: cpu.",
      [&](llvm::StringRef value) { options.target = &findTarget(value); });
  line.choice("--strategy", "How contractions are done. Default: auto, by the cost model.",
              options.pipeline.strategy,
              {{"auto", Strategy::Auto},
               {"log", Strategy::LoG},
               {"ttgt", Strategy::TTGT},
               {"gett", Strategy::GETT},
               {"loops", Strategy::Loops}});
  line.choice("--accuracy",
              "Rewrites that are safe only for some data: 'fast' takes them behind guards, and "
              "'stable' never. Default: fast.",
              options.pipeline.accuracy, {{"fast", Accuracy::Fast}, {"stable", Accuracy::Stable}});
  line.choice("--reorder",
              "The order in which a sparse tensor's entries are met. Default: auto, by the cost "
              "model.",
              options.pipeline.reorder,
              {{"auto", Reorder::Auto},
               {"none", Reorder::None},
               {"lexi", Reorder::Lexi},
               {"bfs-mcs", Reorder::BfsMcs},
               {"random", Reorder::Random}});
  line.option("--memory-limit", "BYTES", "The most workspace that a plan may use, such as 2G.",
              [&](llvm::StringRef value) { options.pipeline.memoryLimit = parseBytes(value); });
  line.option("--inline-limit", "N",
              fmt::format("Arrays of fixed sizes with at most N elements get inlined kernels and "
                          "the stack; 0 leaves all to the library. Default: {}.",
                          options.target->machine.inlineElements),
              [&](llvm::StringRef value) {
                options.pipeline.inlineLimit = CommandLine::parseInteger(value, 0, 4096);
              });
  line.flag("--no-exceptions",
            "The function returns a texc::Status, and needs only headers. It is an error if it "
            "would need the library.",
            options.pipeline.noExceptions);
  line.option("--machine", "FIELD=N",
              "Plan for other caches or rates: l2_bytes, l3_bytes, bytes_per_second, "
              "fmas_per_second or call_seconds. May be repeated.",
              [&](llvm::StringRef value) { options.pipeline.machine.push_back(value.str()); });
  options.storeFile = TuningStore::defaultPath();
  line.option(
      "--tuning-store", "FILE",
      "Where 'texc tune' keeps its results. Default: texc/tuning.sqlite in the cache folder.",
      [&](llvm::StringRef value) { options.storeFile = value.str(); });
  line.flag("--ignore-tuning", "Plan by the cost model alone.", options.ignoreTuning);
  addHlsOptions(line, options);
  addTccgFlags(line, options);
}

} // namespace

CompileOptions parseCompileOptions(CommandLine &line, Bindings bindings) {
  CompileOptions options;
  addSharedOptions(line, options);
  const std::vector<std::string> arguments = line.parse();
  if (arguments.empty())
    line.fail("no input file");
  if (arguments.size() > 1 && bindings == Bindings::Refused)
    line.fail(fmt::format("unexpected argument '{}' after the input file '{}'", arguments[1],
                          arguments[0]));
  checkHlsOptions(options);
  if (options.pipeline.hls.onCpu)
    requireCpu(options, "--spmv=hls");
  if (options.pipeline.reorder != pipelines::Reorder::Auto &&
      options.pipeline.reorder != pipelines::Reorder::None)
    requireCpu(options, "--reorder");
  if (options.pipeline.noExceptions)
    requireCpu(options, "--no-exceptions");
  options.file = arguments.front();
  options.bindings.assign(arguments.begin() + 1, arguments.end());
  if (!options.ignoreTuning)
    options.tuningStore = options.storeFile;
  options.onWarning = show;
  return options;
}

void requireCpu(const CompileOptions &options, llvm::StringRef what) {
  if (options.target->machine.isGpu())
    throw Error(fmt::format("--target={1} does not support {0}", what.str(), options.target->name));
}

void addBindOptions(CommandLine &line, BindOptions &options) {
  if (options.seed)
    line.integer("--seed", "The seed of the random inputs. Default: 0.", options.seed, 0,
                 std::numeric_limits<int64_t>::max());
  line.option("--unchecked", "", "Do not test the given values for their declared properties.",
              [&](llvm::StringRef) { options.check = PropertyCheck::None; });
  line.option("--tns", "[NAME=]DIALECT,BASE",
              "How to read .tns files, or that of one operand, if they leave it open: frostt, "
              "parti, mlir, sptensor or comet, and 0-based or 1-based. May be repeated.",
              [&](llvm::StringRef value) {
                const auto [name, text] = value.split('=');
                TnsOptions &target =
                    value.contains('=') ? options.tnsByName[name.str()] : options.tns;
                target = merge(parseTnsOptions(value.contains('=') ? text : value), target);
              });
}

Destinations protectInputs(const Program &program, const CompileOptions &options) {
  Destinations destinations;
  destinations.addInput(options.file == "-" ? "/dev/stdin" : options.file, "the program");
  for (const std::string &file : program.getFileNames())
    destinations.addInput(file, "a file that the program includes");
  for (const llvm::StringRef binding : options.bindings) {
    const auto [name, value] = binding.split('=');
    destinations.addInput(value.str(), "the value of " + name.str(), name.str());
  }
  destinations.addInput(options.storeFile, "the tuning store");
  return destinations;
}

void useThreads(llvm::StringRef count, CompileOptions &options) {
  options.pipeline.threads = static_cast<int>(CommandLine::parseInteger(count, 1, 1024));
  setThreads(options.pipeline.threads);
}

int64_t parseBytes(llvm::StringRef text, double defaultUnit) {
  const llvm::StringRef digits = text.take_until(llvm::isAlpha);
  const std::string spelled = text.drop_front(digits.size()).upper();
  llvm::StringRef unit = spelled;
  double scale = unit.empty() ? defaultUnit : 1;
  for (const auto [power, prefix] : llvm::enumerate(llvm::StringRef("KMGT")))
    if (unit.starts_with(prefix)) {
      scale = std::pow(1024, power + 1);
      unit = unit.drop_front();
      unit.consume_front("I");
      break;
    }
  unit.consume_front("B");
  double number = 0;
  if (!unit.empty() || !llvm::to_float(digits.trim(), number) || number < 0 ||
      number * scale >= 0x1p63)
    throw Error(fmt::format("'{}' is not an amount of memory, such as 512M or 2G", text.str()));
  // To the pipeline 0 means no limit, and one byte allows just as little as none.
  return std::max<int64_t>(1, static_cast<int64_t>(number * scale));
}

} // namespace texc::driver
