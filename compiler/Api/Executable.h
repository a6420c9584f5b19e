// A program's generated function, built and loaded into this process.
#pragma once

#include "compiler/Api/Build/BuildOptions.h"
#include "compiler/Api/Program.h"
#include "texc/until.hpp"

#include <functional>
#include <span>

namespace texc::api {

/// One operand in the caller's own memory, of the element type and the rank of its parameter.
struct Borrowed {
  /// The elements, a scalar, or the `SparseTensor`.
  void *data;
  /// For an array. Strides count elements.
  const Index *extents = nullptr;
  const Index *strides = nullptr;
};

/// Several threads may call it at once. A call that fails throws a `SourceError`, at the step that
/// failed; `texc::fallbacks` tells whether one ran its safe plan.
class Executable {
public:
  /// Runs the C++ compiler, unless the cache has the code. It needs `program` no longer.
  explicit Executable(const Program &program, const BuildOptions &options = {});

  /// Calls the function, and adds its outputs to `arguments` or overwrites them.
  Convergence operator()(Arguments &arguments) const { return bind(arguments)(); }
  /// The same call, with the look-ups done beforehand. It refers to `arguments` and to this object.
  std::function<Convergence()> bind(Arguments &arguments) const;

  /// Calls the function on one operand for each parameter, and copies nothing. It refuses a wrong
  /// shape, a wrong layout and an output that overlaps another operand.
  Convergence operator()(std::span<const Borrowed> operands) const;
  const std::vector<cpp::Parameter> &getParameters() const { return parameters; }

  const Plan &getPlan() const { return plan; }

private:
  /// Returns `Convergence::unmet`.
  using Entry = const char *(*)(const Borrowed *operands);

  Executable(const Program &program, const cpp::Program &code, const BuildOptions &options);
  void addOutput(const cpp::Parameter &parameter, Arguments &arguments) const;
  [[noreturn]] void reportFailure(const Error &error) const;

  Plan plan;
  std::string file;
  std::vector<Operand> outputs;
  std::vector<cpp::Parameter> parameters;
  Entry entry;
};

} // namespace texc::api
