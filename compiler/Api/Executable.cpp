#include "compiler/Api/Executable.h"

#include "compiler/Api/Build/BuildCache.h"
#include "compiler/Api/Build/Libraries.h"
#include "compiler/Api/Call.h"
#include "compiler/Api/Running.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/ranges.h>

#include <dlfcn.h>

namespace texc::api {

Executable::Executable(const Program &program, const BuildOptions &options)
    : Executable(program, program.emit("program.hpp", options.isHosted), options) {}

Executable::Executable(const Program &program, const cpp::Program &code,
                       const BuildOptions &options)
    : plan(program.getPlan()), file(program.getFileNames().front()),
      outputs(program.getSignature().outputs), parameters(code.parameters),
      gpu(code.isCuda ? &loadDevice() : nullptr) {
  // No plan states the size of its sparse temporaries, but each entry takes an operation.
  const bool isSparse = std::ranges::any_of(parameters, &cpp::Parameter::sparse);
  if (options.isHosted)
    keptBytes = static_cast<double>(plan.workspaceBytes) + (isSparse ? 4 * plan.flops : 0);
  const std::string main = gpu ? "entry.cu" : "entry.cpp";
  const std::filesystem::path path = buildCached(
      {{"program.hpp", code.header}, {"program.cpp", code.source}, {main, printEntry(code)}}, main,
      options, gpu);
  // The library stays loaded: the destructors of its per-thread workspace run when threads end.
  void *library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  entry = library ? reinterpret_cast<Entry>(dlsym(library, entryName)) : nullptr;
  if (!entry)
    throw Error(fmt::format("cannot load the generated code: {}", dlerror()));
}

Convergence Executable::operator()(Arguments &arguments) const {
  const Call call(*this, arguments);
  const Convergence convergence = call();
  call.fetchOutputs();
  return convergence;
}

Convergence Executable::operator()(std::span<const Borrowed> operands, void *stream) const {
  if (operands.size() != parameters.size())
    throw Error(
        fmt::format("the function takes {} operands, not {}", parameters.size(), operands.size()));
  const Running running(entry, keptBytes);
  try {
    return Convergence{entry(operands.data(), stream)};
  } catch (const Error &error) {
    reportFailure(error);
  }
}

void Executable::wait(void *stream) const {
  try {
    if (gpu)
      gpu->wait(stream);
  } catch (const Error &error) {
    reportFailure(error);
  }
}

/// The runtime's message starts with the expression that failed, which leads to its step.
static const PlanStep *findFailedStep(const Plan &plan, llvm::StringRef message) {
  for (const PlanStep &step : plan.steps)
    if (!step.subject.empty() && message.starts_with(step.subject + " "))
      return &step;
  for (const Plan &version : llvm::concat<const Plan>(plan.fallback, plan.alternatives))
    if (const PlanStep *step = findFailedStep(version, message))
      return step;
  return nullptr;
}

void Executable::reportFailure(const Error &error) const {
  const PlanStep *step = findFailedStep(plan, error.what());
  throw SourceError(step ? step->place : SourcePlace{file}, error.what());
}

std::string describeUnmet(const Convergence &convergence) {
  return fmt::format("a loop did not converge: it ended by its count, without meeting `until {}`",
                     convergence.unmet);
}

} // namespace texc::api
