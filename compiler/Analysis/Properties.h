// What is known of each matrix in a function.
#pragma once

#include "compiler/Analysis/Expressions.h"
#include "dialects/Algebra/AlgebraDialect.h"

namespace texc::analysis {

/// Infers properties through every algebra op. An assertion, which an inverse is too, holds for
/// its value throughout the function, and so also benefits the ops before it.
class PropertyAnalysis {
public:
  explicit PropertyAnalysis(mlir::Operation *function);

  const ExtentAnalysis &getExtents() const { return extents; }
  const Estimates &getEstimates() const { return estimates; }
  la::Facts getFacts(mlir::Value value) const { return facts.lookup(value); }
  algebra::PropertiesAttr getProperties(mlir::Value value) const;

  /// Reads `op` into `reader`, with what is known of its operands and its result. If that
  /// `isCut`, later ops find a new operand in its place.
  la::Expr read(ExpressionReader &reader, mlir::Operation *op, bool isCut) const;
  bool isCut(mlir::Value value) const { return cuts.contains(value); }

private:
  ExtentAnalysis extents;
  Estimates estimates;
  llvm::DenseSet<mlir::Value> cuts;
  llvm::DenseMap<mlir::Value, la::Facts> facts;
};

} // namespace texc::analysis
