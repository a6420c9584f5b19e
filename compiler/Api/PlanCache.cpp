#include "compiler/Api/PlanCache.h"

#include "compiler/Api/Build/Libraries.h"

#include "mlir/Bytecode/BytecodeWriter.h"
#include "mlir/Parser/Parser.h"

#include <fmt/ranges.h>

namespace fs = std::filesystem;

namespace texc::api {
namespace {

constexpr std::chrono::milliseconds worthKeeping(10);

/// Changes whenever the file does.
std::string stamp(const fs::path &file) {
  std::error_code ignored;
  return fmt::format("{} {} {}\n", file.string(), fs::file_size(file, ignored),
                     fs::last_write_time(file, ignored).time_since_epoch().count());
}

/// The bindings name every field, so that a new one cannot be forgotten here.
std::string describe(const pipelines::Options &options) {
  const auto &[strategy, accuracy, threads, vectorBytes, memoryLimit, inlineLimit, noExceptions,
               explainLack, machine, reorder, contraction, hls, areSizesKnown, isPlain] = options;
  const auto &[noGett, noLog, noTtgt, recall] = contraction;
  return fmt::format("{}\n", std::tuple(static_cast<int>(strategy), static_cast<int>(accuracy),
                                        threads, vectorBytes, memoryLimit, inlineLimit.has_value(),
                                        inlineLimit.value_or(0), noExceptions, machine,
                                        static_cast<int>(reorder), noGett, noLog, noTtgt,
                                        areSizesKnown, isPlain));
}

} // namespace

PlanCache::PlanCache(mlir::ModuleOp written, const Options &options)
    : context(written.getContext()) {
  // No key can describe a caller's own advisor. Schedules are found at once.
  if (!options.planCache || options.pipeline.contraction.recall || options.schedulesSpmv())
    return;
  std::string key = stamp(findTexc()) + stamp(options.tuningStore) + describeProcessor() +
                    options.target->name + describe(options.pipeline);
  llvm::raw_string_ostream stream(key);
  written.print(stream, mlir::OpPrintingFlags().enableDebugInfo().printGenericOpForm());
  entry.emplace(*options.planCache, "plans", key, ".mlirbc");
}

mlir::OwningOpRef<mlir::ModuleOp> PlanCache::find() const {
  const std::optional<std::string> bytes = entry ? entry->read() : std::nullopt;
  return bytes ? mlir::parseSourceString<mlir::ModuleOp>(*bytes, context) : nullptr;
}

void PlanCache::keep(mlir::ModuleOp planned) const {
  if (!entry || Clock::now() - start < worthKeeping)
    return;
  std::string bytes;
  llvm::raw_string_ostream stream(bytes);
  if (mlir::succeeded(mlir::writeBytecodeToFile(planned, stream)))
    entry->write([&](const fs::path &file, const TemporaryFolder &) { appendTo(file, bytes); });
}

} // namespace texc::api
