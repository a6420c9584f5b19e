#include "compiler/Conversion/Conditions.h"

#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"

using namespace mlir;
using arith::CmpFPredicate;

namespace texc::conversion {
namespace {

/// The condition, given the predicates for `<` and `<=`.
Value evaluate(ImplicitLocOpBuilder &b, algebra::UntilOp op, CmpFPredicate less,
               CmpFPredicate lessOrEqual) {
  const Value zero = arith::ConstantOp::create(b, b.getZeroAttr(op.getSides().front().getType()));
  Value any;
  for (const auto &clause : op.getClauses()) {
    Value all;
    for (const auto &[left, right, isStrict] : clause) {
      const Value margin = arith::SubFOp::create(b, left, right);
      const Value holds = arith::CmpFOp::create(b, isStrict ? less : lessOrEqual, margin, zero);
      all = all ? arith::AndIOp::create(b, all, holds) : holds;
    }
    any = any ? arith::OrIOp::create(b, any, all) : all;
  }
  return any;
}

struct LowerUntil : OpRewritePattern<algebra::UntilOp> {
  using Base::Base;

  LogicalResult matchAndRewrite(algebra::UntilOp op, PatternRewriter &rewriter) const override {
    ImplicitLocOpBuilder b(op.getLoc(), rewriter);
    const Value surely = evaluate(b, op, CmpFPredicate::OLT, CmpFPredicate::OLE);
    const Value possibly = evaluate(b, op, CmpFPredicate::ULT, CmpFPredicate::ULE);
    cf::AssertOp::create(b, arith::CmpIOp::create(b, arith::CmpIPredicate::eq, surely, possibly),
                         ("texc: `until " + op.getLabel() + "` compares a NaN").str());
    rewriter.replaceOp(op, surely);
    return success();
  }
};

} // namespace

void populateConditionPatterns(RewritePatternSet &patterns) {
  patterns.add<LowerUntil>(patterns.getContext());
}

} // namespace texc::conversion
