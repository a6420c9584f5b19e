// A function with its arguments, ready to be called again and again.
#pragma once

#include "compiler/Api/Executable.h"

#include <list>

namespace texc::api {

/// It refers to the executable and to the arguments. A GPU works on copies of them, which stay
/// there between calls; for a CPU, the two members that copy do nothing.
class Call {
public:
  /// Adds the outputs that `arguments` lacks.
  Call(const Executable &executable, Arguments &arguments);
  Call(const Call &) = delete;
  Call &operator=(const Call &) = delete;

  /// Returns when the work is done.
  Convergence operator()() const;

  /// Gives the GPU the present values of the operands that the function updates.
  void sendUpdated() const;
  /// Gives the arguments what the GPU has written.
  void fetchOutputs() const;

private:
  struct Copy {
    Array *array;
    std::shared_ptr<void> memory;
    cpp::Role role;
  };

  void *place(const cpp::Parameter &parameter, Array &array);
  void *place(const cpp::Parameter &parameter, SparseValue &value);

  const Executable &executable;
  std::vector<Borrowed> operands;
  std::list<std::vector<Index>> strides;
  std::vector<Copy> copies;
  std::vector<std::shared_ptr<void>> sparseCopies;
};

} // namespace texc::api
