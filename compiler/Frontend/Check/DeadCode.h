// Removes what the checker has built for statements whose values nothing needs.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace texc::frontend {

/// Keeps only the ops, loops and variables of loops that a result or a `show` depends on.
void removeDeadCode(mlir::func::FuncOp function);

} // namespace texc::frontend
