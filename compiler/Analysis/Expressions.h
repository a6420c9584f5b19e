// Reads algebra ops as the planner's expressions.
#pragma once

#include "compiler/Analysis/Einsums.h"
#include "compiler/Analysis/Estimates.h"

namespace texc::analysis {

/// Whether `op` has a counterpart among the planner's expressions.
bool isLinearAlgebra(mlir::Operation *op);

/// How ops are to be read.
struct Reading {
  la::MatrixForms matrixForms = la::MatrixForms::Recognise;
  Divisions divisions = Divisions::Stay;
  /// Without this, every operand is taken for dense.
  std::function<std::optional<sparse::Sparsity>(mlir::Value)> findSparsity = {};
};

class ExpressionReader {
public:
  ExpressionReader(const ExtentAnalysis &extents, const Estimates &estimates, Reading reading = {})
      : extents(extents), estimates(estimates), reading(std::move(reading)) {}

  la::Pool &getPool() { return pool; }
  RoundingRules &getRounding() { return rounding; }

  /// The expression that was bound to `value`, or else a constant or a new operand.
  la::Expr get(mlir::Value value);
  /// The expression for the result of an op for which `isLinearAlgebra` holds, or of an
  /// `algebra.dense`.
  la::Expr read(mlir::Operation *op);
  void bind(mlir::Value value, la::Expr expr) { exprs[value] = expr; }
  la::Expr lookup(mlir::Value value) const { return exprs.lookup(value); }

  /// The values that stand as operands, by their identifiers.
  llvm::ArrayRef<mlir::Value> getOperands() const { return operands; }
  Divisions getDivisions() const { return reading.divisions; }
  const la::Guesses &getGuesses() const { return guesses; }

private:
  llvm::SmallVector<Extent> getExtents(mlir::Value value);
  la::Shape getShape(mlir::Value value) { return pool.shapeOf(getExtents(value)); }
  la::Expr addOperand(mlir::Value value);
  void keepShort(llvm::MutableArrayRef<la::Expr> factors);
  la::Expr readOp(mlir::Operation *op, la::Exprs inputs);
  la::Expr readEinsum(algebra::EinsumOp einsum, const la::Exprs &inputs);

  const ExtentAnalysis &extents;
  const Estimates &estimates;
  const Reading reading;
  la::Pool pool{reading.matrixForms};
  RoundingRules rounding{pool, extents, reading.divisions};
  EinsumReader einsums{pool, rounding, reading.findSparsity != nullptr};
  la::Guesses guesses;
  llvm::DenseMap<mlir::Value, la::Expr> exprs;
  llvm::SmallVector<mlir::Value> operands;
};

} // namespace texc::analysis
