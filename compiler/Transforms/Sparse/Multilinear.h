// Reads the algebra ops that are products of their operands in index notation.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Planning/Sparsity/Product.h"

#include <string>

namespace texc::sparse {

/// An op as a product. Its factors are its tensor operands, and are not yet marked sparse.
struct Multilinear {
  Product product;
  llvm::SmallVector<mlir::Value> tensors;
  llvm::SmallVector<mlir::Value> scalars;
  /// The user's name for each index; empty for an op in matrix notation.
  std::vector<std::string> names;
  /// Whether the last operand divides: the second of two tensors, or a scalar beside one.
  bool divides = false;
};

/// Whether `op` is a product, an einsum, a transpose, a scale, a trace or the like.
bool isMultilinear(mlir::Operation *op);

/// Empty unless `op` is multilinear and small enough to plan.
std::optional<Multilinear> readMultilinear(mlir::Operation *op,
                                           const analysis::ExtentAnalysis &extents);

/// Reports that a product is not small enough to plan.
mlir::LogicalResult refuseLongProduct(mlir::Location location);

/// 0, 1, ..., one for each dimension of `value`.
Indices getModes(mlir::Value value);

} // namespace texc::sparse
