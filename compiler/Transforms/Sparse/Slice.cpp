#include "compiler/Transforms/Sparse/Slice.h"

#include "compiler/Analysis/Factors.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/TypeUtilities.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

/// Whether the result of `op` need not be formed: all that becomes of it is that it is multiplied
/// by a sparse tensor, or contracted.
static bool isOnlyFactor(Operation *op, const SparsityAnalysis &analysis) {
  constexpr int mostProducts = 8;
  for (int products = 0; products < mostProducts && op->hasOneUse(); ++products) {
    op = *op->user_begin();
    if (!isProduct(op))
      return false;
    if (analysis::contracts(op) || isa<DiagonalOp, TraceOp>(op) ||
        llvm::any_of(op->getOperands(), [&](Value value) { return analysis.isSparse(value); }))
      return true;
  }
  return false;
}

/// Whether `op` may be merged with a product among its operands.
static bool joinsProducts(Operation *op, const SparsityAnalysis &analysis) {
  if (!isProduct(op) && !isa<SumOp, DenseOp>(op))
    return false;
  if (analysis.isSparse(op->getResult(0)) || (isa<ElementwiseOp>(op) && isOnlyFactor(op, analysis)))
    return true;
  // The dense steps need what is asserted of a matrix, and fuse its elementwise products.
  return !isa<AssumeOp, DiagonalMatrixOp>(op) &&
         !(isa<ElementwiseOp>(op) && getModes(op->getResult(0)).size() > 1);
}

Slice findSlice(Block &block, Type element, const SparsityAnalysis &analysis,
                const analysis::PropertyAnalysis &properties) {
  Slice slice;
  const auto readsSparse = [&](Value value) {
    return analysis.isSparse(value) ||
           (slice.reading.contains(value.getDefiningOp()) && !slice.cuts.contains(value));
  };
  const auto takesProduct = [&](Operation *user) {
    return user->getBlock() == &block && joinsProducts(user, analysis);
  };
  for (Operation &op : block) {
    if (!joinsProducts(&op, analysis) || getElementTypeOrSelf(op.getResult(0)) != element ||
        llvm::none_of(op.getOperands(), readsSparse))
      continue;
    slice.reading.insert(&op);
    if (const Value value = op.getResult(0);
        isa<DenseOp>(op) || !isa<ShapedType>(value.getType()) || properties.isCut(value) ||
        !llvm::all_of(value.getUsers(), takesProduct))
      slice.cuts.insert(value);
  }

  llvm::DenseSet<Operation *> members;
  for (Operation &op : llvm::reverse(block)) {
    const auto feedsSlice = [&] {
      return analysis::isLinearAlgebra(&op) && !analysis.isSparse(op.getResult(0)) &&
             llvm::none_of(op.getOperands(),
                           [&](Value value) { return analysis.isSparse(value); }) &&
             llvm::any_of(op.getUsers(), [&](Operation *user) { return members.contains(user); }) &&
             !((analysis::contracts(&op) || isa<SumOp>(op)) && analysis::isFormedAnyway(&op) &&
               isa<ShapedType>(op.getResult(0).getType()));
    };
    if (slice.reading.contains(&op) || feedsSlice()) {
      members.insert(&op);
      slice.ops.push_back(&op);
    }
  }
  std::ranges::reverse(slice.ops);
  return slice;
}

} // namespace texc::sparse
