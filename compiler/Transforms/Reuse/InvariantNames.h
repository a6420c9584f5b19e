// Names for the values that have left a loop, and their formulas for errors at run time.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace texc::reuse {

/// Each gets the user's name, or `inv_s` for the reciprocal of `s`, or else one such as `fixed1`.
void giveNames(mlir::func::FuncOp function, llvm::ArrayRef<mlir::Value> invariants);

/// After planning, puts its formula in the place of each `fixed1` in the subject of an error.
void spellOutNames(mlir::func::FuncOp function);

} // namespace texc::reuse
