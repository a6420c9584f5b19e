// Where a program relies on how its values are rounded.
//
// People name a value, or put it in brackets, for the sake of rounding as well as of reading. A
// planner that looked into every value would undo that, so some are read as Groups.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Planning/Network/Pool.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/DenseSet.h"

namespace texc::analysis {

/// Whether a division stays where it is, or may join the other scalars of its product.
enum class Divisions : std::uint8_t { Stay, Merge };

class RoundingRules {
public:
  RoundingRules(la::Pool &pool, const ExtentAnalysis &extents, Divisions divisions)
      : pool(pool), extents(extents), divisions(divisions) {}

  /// The expression for a scaling, or for a product whose inputs are a chain in this order.
  la::Expr multiply(mlir::Operation *op, la::Exprs inputs);

  la::Expr add(llvm::ArrayRef<la::Expr> terms);

  /// Makes Groups of those inputs of an einsum or an elementwise product that are not to be opened.
  void keepFactors(mlir::Operation *op, la::Exprs &inputs);

  /// `expr`, which `op` gives, as a Group if that divides.
  la::Expr keepQuotient(mlir::Operation *op, la::Expr expr);

  /// `expr`, as a Group if all the uses of `value` must see the same rounding errors.
  la::Expr share(mlir::Value value, la::Expr expr);

private:
  la::Expr scale(la::Expr scalar, la::Expr expr);
  la::Expr multiplyInDifference(la::Exprs factors);
  la::Expr applyInTurn(mlir::Operation *op, la::Expr product);
  void keepAllButOneContraction(mlir::Operation *op, la::Exprs &inputs);
  void keepTwins(la::Exprs &factors);
  void divideSmallestFactors(la::Exprs &factors);
  void keepScaledRows(la::Exprs &factors);
  void keepScalings(la::Exprs &factors);
  void keepGramFactors(mlir::Value result, la::Exprs &factors);

  la::Pool &pool;
  const ExtentAnalysis &extents;
  Divisions divisions;
  /// The products whose Gram matrices have been taken.
  llvm::DenseSet<la::Expr> formed;
};

} // namespace texc::analysis
