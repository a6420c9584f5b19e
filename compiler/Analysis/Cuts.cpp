#include "compiler/Analysis/Cuts.h"

#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::analysis {

/// Depth is counted in the factors of a product, since each may become a step of the plan.
static constexpr int64_t depthOfOp = 8;
static constexpr int64_t deepest = 2048;

/// Whether storing the result of `op` costs no more than its operands do. An outer product or an
/// inverse is better left to the op that reads it.
static bool isCheapToForm(Operation *op, const ExtentAnalysis &extents) {
  const double elements = extents.estimateElements(op->getResult(0));
  return !isa<InverseOp, PseudoinverseOp, AssumeOp>(op) &&
         llvm::any_of(op->getOperands(),
                      [&](Value operand) { return extents.estimateElements(operand) >= elements; });
}

DenseSet<Value> findCuts(Operation *root, const ExtentAnalysis &extents) {
  DenseSet<Value> cuts;
  DenseMap<Value, int64_t> depths;
  root->walk([&](Operation *op) {
    if (!isa<IndexedOpInterface>(op) || op->getNumResults() != 1)
      return;
    // A product takes over the factors of those operands that have no other use.
    int64_t gathered = 0;
    int64_t longest = 0;
    for (const Value operand : op->getOperands())
      if (isa<ProductOp, EinsumOp>(op) && (operand.hasOneUse() || !depths.contains(operand)))
        gathered += 1 + depths.lookup(operand);
      else
        longest = std::max(longest, depths.lookup(operand));
    const int64_t depth = gathered + longest + (isa<TransposeOp>(op) ? 1 : depthOfOp);
    if (depth > (isCheapToForm(op, extents) ? deepest : 2 * deepest))
      cuts.insert(op->getResult(0));
    else
      depths[op->getResult(0)] = depth;
  });
  return cuts;
}

} // namespace texc::analysis
