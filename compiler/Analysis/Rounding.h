// Where a program relies on how its values are rounded.
//
// People name a value, or put it in brackets, for the sake of rounding as well as of reading. A
// planner that looked into every value would undo that, so some are read as Groups.
#pragma once

#include "compiler/Planning/LinearAlgebra/Pool.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace texc::analysis {

class RoundingRules {
public:
  explicit RoundingRules(la::Pool &pool) : pool(pool) {}

  /// The expression for an `algebra.product` or `algebra.scale` with these inputs.
  la::Expr multiply(mlir::Operation *op, la::Exprs inputs);

  /// `expr`, as a Group if all the uses of `value` must see the same rounding errors.
  la::Expr share(mlir::Value value, la::Expr expr);

private:
  la::Expr multiplyInDifference(la::Exprs factors);
  la::Expr applyInTurn(la::Expr product);
  void keepScalings(la::Exprs &factors);
  void keepGramFactors(mlir::Value result, la::Exprs &factors);

  la::Pool &pool;
  /// The products whose Gram matrices have been taken.
  llvm::DenseSet<la::Expr> formed;
};

} // namespace texc::analysis
