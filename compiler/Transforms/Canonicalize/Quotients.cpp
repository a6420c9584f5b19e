// Lets one pass over the elements both multiply and divide.
#include "compiler/Analysis/Factors.h"
#include "compiler/Transforms/Canonicalize/Patterns.h"
#include "compiler/Transforms/Canonicalize/TensorBuilder.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {
namespace {

/// Whether all that becomes of `value` is that it is divided, perhaps scaled or permuted first.
bool isDividend(Value value) {
  constexpr int mostViews = 4;
  for (int views = 0; views <= mostViews && value.hasOneUse(); ++views) {
    Operation *user = *value.user_begin();
    if (!analysis::isView(user))
      return applies(user, Function::Divide) && user->getOperand(0) == value;
    value = user->getResult(0);
  }
  return false;
}

/// In `T[i,j,k]*U[i,j,k]/V[i,j,k]`, the einsum becomes an elementwise product, which is fused with
/// the division.
///
/// Always safe: each element is the same product, from left to right.
struct MultiplyDividendByElements : ShapedPattern<EinsumOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(EinsumOp op, PatternRewriter &rewriter) const override {
    const IndexNames names = op.getInputNames(0);
    const IndexNames result = op.getResultNames();
    if (op.getInputs().size() < 2 || !llvm::all_equal(op.getInputIndices()) ||
        !std::ranges::is_permutation(names, result) || !isDividend(op))
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    Value product = op.getInputs().front();
    for (const Value factor : op.getInputs().drop_front())
      product = builder.create<ElementwiseOp>(shapes.getExtents(product), Function::Multiply.name,
                                              ValueRange{product, factor});
    if (names != result)
      product = builder.create<EinsumOp>(shapes.getExtents(op), ValueRange(product),
                                         ArrayRef<IndexNames>(names), result);
    builder.replaceWith(product);
    return success();
  }
};

} // namespace

void populateQuotientPatterns(RewritePatternSet &patterns, Shapes &shapes) {
  patterns.add<MultiplyDividendByElements>(patterns.getContext(), shapes);
}

} // namespace texc::canonicalize
