// Which values around a sparse operand need not be formed.
#pragma once

#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Algebra/AlgebraOps.h"

namespace texc::sparse {

/// Whether the result of `op` must exist whatever is opened.
bool isComputedAnyway(mlir::Operation *op);

/// Whether one op reads the result of `op`, through any views other than `root`.
bool hasOneReader(mlir::Operation *op, mlir::Operation *root);

/// The values that `value` holds.
double getStorage(mlir::Value value, const SparsityAnalysis &analysis);

/// Whether `value` is a product that may be far larger than its factors.
bool isLargeProduct(mlir::Value value, const SparsityAnalysis &analysis);

/// A sum that is better applied term by term than formed, such as A + u*v' or X - U*V'.
struct Operator {
  /// The terms that are not worth forming: large products, and sums that are operators too.
  llvm::SmallVector<mlir::Value> large;
  /// The others, in their order.
  llvm::SmallVector<mlir::Value> stored;
  /// Whether a large term is an outer product. That may be exact, as e*mu' is, so that the sum as
  /// written is more accurate than its bound.
  bool hasOuterProduct = false;
  /// About the number of values in the stored terms that are not diagonal.
  double storage = 0;
};

/// Empty if `value` is no such sum.
std::optional<Operator> readOperator(mlir::Value value, const SparsityAnalysis &analysis);

} // namespace texc::sparse
