// What the form of an op says about it as a factor of a product.
#pragma once

#include "compiler/Analysis/Extents.h"

namespace texc::analysis {

/// Whether `op` only scales, permutes or describes one tensor.
bool isView(mlir::Operation *op);

/// The value that `value` is a view of, or `value` itself.
mlir::Value lookThroughViews(mlir::Value value);

/// Whether `op` is a matrix product, or an einsum that sums over an index.
bool contracts(mlir::Operation *op);

/// Whether anything but a product or a sum reads the result of `op`, or a view of it.
bool isFormedAnyway(mlir::Operation *op);

/// Whether `factor` of `product` is a contraction, not far larger than its operands, and another
/// factor is one of the same operands, or each of the two applies a sum.
///
/// Never: opening both. (X*W)'*(X*W) as W'*(X'*X)*W would square what cancels in X*W.
bool isGramFactor(mlir::Value factor, mlir::Operation *product, const ExtentAnalysis &extents);

} // namespace texc::analysis
