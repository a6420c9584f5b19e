// A program's generated function, built and loaded into this process.
#pragma once

#include "compiler/Api/Build/BuildOptions.h"
#include "compiler/Api/Entry.h"
#include "compiler/Api/Program.h"
#include "texc/until.hpp"

#include <span>

namespace texc::cuda {
class Device;
} // namespace texc::cuda

namespace texc::api {

/// Several threads may call it at once. A call that fails throws a `SourceError`, at the step that
/// failed; `texc::fallbacks` tells whether one ran its safe plan.
class Executable {
public:
  /// Runs the C++ compiler, unless the cache has the code. It needs `program` no longer.
  explicit Executable(const Program &program, const BuildOptions &options = {});

  /// Calls the function, and adds its outputs to `arguments` or overwrites them.
  Convergence operator()(Arguments &arguments) const;

  /// Calls the function on one operand for each parameter, and copies nothing. It refuses a wrong
  /// shape, a wrong layout and an output that overlaps another operand.
  ///
  /// For a GPU it only queues the work on `stream`, a `cudaStream_t`.
  Convergence operator()(std::span<const Borrowed> operands, void *stream = nullptr) const;
  /// Waits for that work, and throws if a step of it has failed. A CPU has nothing to wait for.
  void wait(void *stream = nullptr) const;

  const std::vector<cpp::Parameter> &getParameters() const { return parameters; }
  const std::vector<Operand> &getOutputs() const { return outputs; }
  /// Null for a CPU.
  const cuda::Device *getGpu() const { return gpu; }
  const Plan &getPlan() const { return plan; }

private:
  Executable(const Program &program, const cpp::Program &code, const BuildOptions &options);
  [[noreturn]] void reportFailure(const Error &error) const;

  Plan plan;
  std::string file;
  std::vector<Operand> outputs;
  std::vector<cpp::Parameter> parameters;
  const cuda::Device *gpu;
  Entry entry;
  /// As for `Running`.
  double keptBytes = 0;
};

/// The warning for a call that has not converged.
std::string describeUnmet(const Convergence &convergence);

} // namespace texc::api
