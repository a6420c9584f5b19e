// The factorizations that a program asks for, as `texc-lower-factorizations` leaves them.
#pragma once

#include "compiler/Analysis/Expressions.h"
#include "compiler/Planning/Search/Alternative.h"

namespace texc::la {

class FactorizationFinder {
public:
  /// `reader` has read `ops`, which are of one block. Finds the factorizations of the matrices
  /// among their operands and results, in that block or before it.
  FactorizationFinder(analysis::ExpressionReader &reader, llvm::ArrayRef<mlir::Operation *> ops);

  const std::vector<KnownFactors> &getFactors() const { return factors; }

  /// Once the plan is kernels, moves each factorization before the first that reads it.
  void moveBeforeReaders() const;

private:
  void search(mlir::Value value, Expr matrix);
  void add(mlir::Operation *op, Expr matrix);

  analysis::ExpressionReader &reader;
  mlir::Block *block;
  llvm::DenseSet<mlir::Value> searched;
  std::vector<KnownFactors> factors;
  llvm::SmallVector<mlir::Operation *> kernels;
};

} // namespace texc::la
