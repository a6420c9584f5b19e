// Equations in which one step follows from another.
#pragma once

#include "compiler/Frontend/Latex/Selection.h"

namespace texc::frontend::latex {

/// The head of a loop for `k = 1, \dots, T` or `k = T - 1, \dots, 1`.
std::optional<ast::Control> readSteps(const Clause &clause, Scope &scope);

/// Whether the clause has a part of one of `arrays` at a shift from `variable`, as `x_{k-1}` is.
bool hasOtherStep(const Clause &clause, const std::string &variable, const Names &arrays,
                  const Scope &scope);

/// Reports any of `lists` that gives the variable of `loop` other values.
void refuseOtherSteps(const ast::Control &loop, llvm::ArrayRef<ast::Control> lists,
                      Diagnostics &diagnostics);

/// Warns if `target` is an operand such as `x_kp1`, for which `list` makes no loop.
void warnOfOneStep(const std::string &target, const ast::Control &list, Diagnostics &diagnostics);

/// Takes the equations of a display that are the same in every step out of its loop, and puts them
/// first. Those are its initial values and parameters.
void moveBeforeLoop(llvm::MutableArrayRef<Equation> display, const std::string &variable,
                    const Scope &scope);

/// Reports a step that `body` reads before it defines it. An equation with `=` relates the final
/// values, whatever the order on the page. `defines` says of each assignment whether it has one.
void refuseEarlyReads(llvm::ArrayRef<ast::Assignment> body, llvm::ArrayRef<bool> defines,
                      const Loop &loop, Diagnostics &diagnostics);

/// What must end each pass over `body`, so that `x_k` has the value that `x_kp1` had in the pass
/// before.
std::vector<ast::Assignment> carrySteps(llvm::ArrayRef<ast::Assignment> body, const Loop &loop,
                                        SMRange end, const Scope &scope);

} // namespace texc::frontend::latex
