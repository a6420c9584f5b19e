// A program's generated function, built and loaded into this process.
#pragma once

#include "compiler/Driver/Program.h"
#include "texc/until.hpp"

#include <functional>

namespace texc::driver {

class Executable {
public:
  explicit Executable(Program &program) : Executable(program, emit(program)) {}
  /// `code` is what `emit` has returned for `program`.
  Executable(Program &program, const cpp::Program &code);

  /// The code that would be built.
  static cpp::Program emit(Program &program);

  /// Calls the function, and adds its outputs to `arguments` or overwrites them.
  Convergence operator()(Arguments &arguments) const { return bind(arguments)(); }

  /// The same call, with the look-ups done beforehand. It refers to `arguments` and to this object.
  std::function<Convergence()> bind(Arguments &arguments) const;

  const Plan &getPlan() const { return plan; }

private:
  /// Takes each parameter's memory and extents, and returns `Convergence::unmet`.
  using Entry = const char *(*)(void *const *data, const Index *const *extents);

  void addOutput(const cpp::Parameter &parameter, Arguments &arguments) const;
  [[noreturn]] void reportFailure(const Error &error) const;

  Plan plan;
  std::string file;
  std::vector<Operand> outputs;
  std::vector<cpp::Parameter> parameters;
  Entry entry;
};

/// Tells the user if a call on this thread has run its safe plan, and why.
void noteFallback();
/// Tells the user if a loop has ended by its count.
void noteConvergence(Convergence convergence);

} // namespace texc::driver
