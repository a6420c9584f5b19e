// Reads algebra ops as the planner's expressions.
#pragma once

#include "compiler/Analysis/Einsums.h"
#include "compiler/Analysis/Estimates.h"

namespace texc::analysis {

/// Whether `op` has a counterpart among the planner's expressions.
bool isLinearAlgebra(mlir::Operation *op);

class ExpressionReader {
public:
  ExpressionReader(const ExtentAnalysis &extents, const Estimates &estimates,
                   la::MatrixForms matrixForms = la::MatrixForms::Recognise)
      : extents(extents), estimates(estimates), pool(matrixForms) {}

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
  const la::Guesses &getGuesses() const { return guesses; }

private:
  llvm::SmallVector<Extent> getExtents(mlir::Value value);
  la::Shape getShape(mlir::Value value) { return pool.shapeOf(getExtents(value)); }
  la::Expr readEinsum(algebra::EinsumOp einsum, const la::Exprs &inputs);

  const ExtentAnalysis &extents;
  const Estimates &estimates;
  la::Pool pool;
  RoundingRules rounding{pool, extents};
  EinsumReader einsums{pool, rounding};
  la::Guesses guesses;
  llvm::DenseMap<mlir::Value, la::Expr> exprs;
  llvm::SmallVector<mlir::Value> operands;
};

} // namespace texc::analysis
