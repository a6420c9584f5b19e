// The matrices that hold the inverse of a sparse one, and are applied without being formed.
#pragma once

#include "compiler/Transforms/Sparse/SparsityAnalysis.h"

namespace texc::sparse {

/// Whether `op` is the inverse of a sparse matrix, its `logdet` or the sign of its determinant.
bool needsFactors(mlir::Operation *op, const SparsityAnalysis &analysis);

/// Each inverse of a sparse matrix, the views of an operator, and the sums and products of
/// operators that take fewer solves to apply than to form.
llvm::DenseSet<mlir::Value> findOperators(mlir::func::FuncOp function,
                                          const SparsityAnalysis &analysis);

} // namespace texc::sparse
