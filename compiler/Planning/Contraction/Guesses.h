// Compares costs that depend on extents which nobody has estimated.
#pragma once

#include "compiler/Planning/Contraction/Program.h"

namespace texc::planning {

/// Whether ordering the product of `factors` anew takes at most twice the flops of the written
/// steps, whatever the guessed extents are. Each of `written` lists the indices of one step.
bool mayReorder(const TensorProgram &program, llvm::ArrayRef<Factor> factors,
                const IndexList &result, llvm::ArrayRef<IndexList> written);

/// Whether `plan` takes at most twice the flops of `other`, whatever the guessed extents are.
bool isNeverFarCostlier(const TensorProgram &plan, const TensorProgram &other);

} // namespace texc::planning
