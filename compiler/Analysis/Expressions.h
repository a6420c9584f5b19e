// Reads algebra ops as the planner's expressions.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Rounding.h"
#include "compiler/Planning/LinearAlgebra/Pool.h"

namespace texc::analysis {

/// Whether `op` has a counterpart among the planner's expressions.
bool isLinearAlgebra(mlir::Operation *op);

class ExpressionReader {
public:
  explicit ExpressionReader(const ExtentAnalysis &extents) : extents(extents) {}

  la::Pool &getPool() { return pool; }
  RoundingRules &getRounding() { return rounding; }

  /// The expression that was bound to `value`, or else a constant or a new operand.
  la::Expr get(mlir::Value value);
  /// The expression for the result of an op for which `isLinearAlgebra` holds.
  la::Expr read(mlir::Operation *op);
  void bind(mlir::Value value, la::Expr expr) { exprs[value] = expr; }
  la::Expr lookup(mlir::Value value) const { return exprs.lookup(value); }

  /// The values that stand as operands, by their identifiers.
  llvm::ArrayRef<mlir::Value> getOperands() const { return operands; }
  /// The extents of the array that holds a matrix of `shape`: one for a vector, and those of the
  /// tensor for a column that stands for a tensor of higher rank.
  llvm::SmallVector<Extent> getArrayExtents(la::Shape shape) const;

private:
  la::Shape getShape(mlir::Value value);

  const ExtentAnalysis &extents;
  la::Pool pool;
  RoundingRules rounding{pool};
  llvm::DenseMap<mlir::Value, la::Expr> exprs;
  llvm::SmallVector<mlir::Value> operands;
  /// The shapes of rank 3 or more. To sums and elementwise functions such a tensor is a column.
  llvm::SmallVector<llvm::SmallVector<Extent>> tensorShapes;
};

} // namespace texc::analysis
