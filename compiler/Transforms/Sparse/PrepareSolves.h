// The first part of `texc-place-solves`, which stays within the algebra dialect.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace texc::sparse {

/// Leaves inverses and determinants only of those sparse matrices that have to be factored, and
/// moves each such matrix before the loops that do not change it.
void prepareSolves(mlir::func::FuncOp function);

/// Erases the algebra that nothing reads.
void eraseUnread(mlir::func::FuncOp function);

} // namespace texc::sparse
