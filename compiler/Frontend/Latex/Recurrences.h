// Equations in which one step follows from another.
#pragma once

#include "compiler/Frontend/Latex/Equations.h"
#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

/// The head of a loop for `k = 1, \dots, T` or `k = T - 1, \dots, 1`.
std::optional<ast::Control> readSteps(const Clause &clause, Scope &scope);

/// Whether the clause has a part of one of `arrays` at a shift from `variable`, as `x_{k-1}` is.
bool hasOtherStep(const Clause &clause, const std::string &variable, const Names &arrays,
                  const Scope &scope);

/// What must end each pass over `body`, so that `x_k` has the value that `x_kp1` had in the pass
/// before.
std::vector<ast::Assignment> carrySteps(llvm::ArrayRef<ast::Assignment> body, const Loop &loop,
                                        SMRange end, const Scope &scope);

} // namespace texc::frontend::latex
