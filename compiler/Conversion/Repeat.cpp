#include "compiler/Conversion/Repeat.h"

#include "compiler/Conversion/Parts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using arith::CmpFPredicate;
using arith::CmpIPredicate;
using texc::algebra::RepeatOp;
using texc::algebra::UntilOp;

namespace texc::conversion {
namespace {

/// As in the runtime: `and` takes the smaller of two, and `or` the larger.
enum Truth : int8_t { False, FalseByInfinity, Undefined, TrueByInfinity, True };

Value createIndex(ImplicitLocOpBuilder &b, int64_t number) {
  return arith::ConstantIndexOp::create(b, number);
}

Value compare(ImplicitLocOpBuilder &b, Value left, CmpIPredicate predicate, int64_t right) {
  return arith::CmpIOp::create(b, predicate, left, createIndex(b, right));
}

Value decide(ImplicitLocOpBuilder &b, UntilOp::Comparison comparison) {
  const auto [left, right, isStrict] = comparison;
  const auto type = cast<FloatType>(left.getType());
  const Value infinity =
      arith::ConstantFloatOp::create(b, type, APFloat::getInf(type.getFloatSemantics()));
  const Value leftSize = math::AbsFOp::create(b, left);
  const Value larger = arith::MaximumFOp::create(b, leftSize, math::AbsFOp::create(b, right));
  const Value isInfinite = arith::CmpFOp::create(b, CmpFPredicate::OEQ, larger, infinity);
  const Value holds =
      arith::CmpFOp::create(b, isStrict ? CmpFPredicate::OLT : CmpFPredicate::OLE, left, right);
  const auto choose = [&](Truth ifHolds, Truth otherwise) -> Value {
    const Value first = createIndex(b, ifHolds);
    return arith::SelectOp::create(b, holds, first, createIndex(b, otherwise));
  };
  const Value byInfinity = choose(TrueByInfinity, FalseByInfinity);
  const Value defined = arith::SelectOp::create(b, isInfinite, byInfinity, choose(True, False));
  const Value margin = arith::SubFOp::create(b, left, right);
  const Value isNan = arith::CmpFOp::create(b, CmpFPredicate::UNO, margin, margin);
  return arith::SelectOp::create(b, isNan, createIndex(b, Undefined), defined);
}

Value decide(ImplicitLocOpBuilder &b, UntilOp until) {
  Value any;
  for (const auto &clause : until.getClauses()) {
    Value all;
    for (const UntilOp::Comparison &comparison : clause) {
      const Value truth = decide(b, comparison);
      all = all ? arith::MinSIOp::create(b, all, truth) : truth;
    }
    any = any ? arith::MaxSIOp::create(b, any, all) : all;
  }
  return any;
}

/// What an `scf.while` carries before the variables.
struct Progress {
  static constexpr unsigned size = 3;

  explicit Progress(ValueRange values)
      : passes(values[0]), lastFinite(values[1]), truth(values[2]) {}

  Value passes;
  /// The last pass, from 1, that left the condition false without an infinity, or 0.
  Value lastFinite;
  /// That of the condition after the last pass.
  Value truth;
};

Value decideOrFail(ImplicitLocOpBuilder &b, UntilOp until) {
  const Value truth = decide(b, until);
  cf::AssertOp::create(b, compare(b, truth, CmpIPredicate::ne, Undefined),
                       ("texc: `until " + until.getLabel() + "` compares a NaN").str());
  return truth;
}

/// The progress after one more pass.
SmallVector<Value> advance(ImplicitLocOpBuilder &b, const Progress &before, UntilOp until) {
  const Value truth = decideOrFail(b, until);
  const Value passes = arith::AddIOp::create(b, before.passes, createIndex(b, 1));
  const Value isFinite = compare(b, truth, CmpIPredicate::eq, False);
  return {passes, arith::SelectOp::create(b, isFinite, passes, before.lastFinite), truth};
}

/// A loop has diverged if its condition was finite once, and then was met only by an infinity or
/// was not finite in the last two passes.
void assertNoOverflow(ImplicitLocOpBuilder &b, const Progress &end, StringRef label) {
  const Value since = arith::SubIOp::create(b, end.passes, end.lastFinite);
  const Value isRecent = compare(b, since, CmpIPredicate::sle, 1);
  const Value isUnmet = compare(b, end.truth, CmpIPredicate::slt, TrueByInfinity);
  Value isSound = arith::AndIOp::create(b, isRecent, isUnmet);
  isSound = arith::OrIOp::create(b, isSound, compare(b, end.truth, CmpIPredicate::eq, True));
  isSound = arith::OrIOp::create(b, isSound, compare(b, end.lastFinite, CmpIPredicate::eq, 0));
  cf::AssertOp::create(b, isSound,
                       ("texc: `until " + label + "` has overflowed: the loop diverges").str());
}

void lowerToFor(RepeatOp loop, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(loop.getLoc(), rewriter);
  const Value zero = createIndex(b, 0);
  auto lowered = scf::ForOp::create(b, zero, loop.getCount(), createIndex(b, 1), loop.getInits(),
                                    [](OpBuilder &, Location, Value, ValueRange) {});
  algebra::YieldOp yield = loop.getYield();
  rewriter.mergeBlocks(loop.getBody(), lowered.getBody(), lowered.getBody()->getArguments());
  rewriter.setInsertionPoint(yield);
  rewriter.replaceOpWithNewOp<scf::YieldOp>(yield, yield.getValues());
  rewriter.replaceOp(loop, lowered);
}

void lowerToWhile(RepeatOp loop, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(loop.getLoc(), rewriter);
  SmallVector<Value> inits(Progress::size, createIndex(b, 0));
  if (UntilOp first = loop.getFirstTest())
    inits.back() = decideOrFail(b, first);
  llvm::append_range(inits, loop.getInits());
  const auto createHead = [&](OpBuilder &builder, Location location, ValueRange values) {
    ImplicitLocOpBuilder head(location, builder);
    const Progress progress(values);
    const Value isUnmet = compare(head, progress.truth, CmpIPredicate::slt, TrueByInfinity);
    const Value hasMore =
        arith::CmpIOp::create(head, CmpIPredicate::slt, progress.passes, loop.getCount());
    scf::ConditionOp::create(head, arith::AndIOp::create(head, isUnmet, hasMore), values);
  };
  auto lowered = scf::WhileOp::create(b, ValueRange(inits).getTypes(), inits, createHead,
                                      [](OpBuilder &, Location, ValueRange) {});
  UntilOp until = loop.getUntil();
  assertNoOverflow(b, Progress(lowered.getResults()), until.getLabel());

  algebra::YieldOp yield = loop.getYield();
  const Progress progress(lowered.getAfterArguments());
  SmallVector<Value> arguments{progress.passes};
  llvm::append_range(arguments, lowered.getAfterArguments().drop_front(Progress::size));
  rewriter.mergeBlocks(loop.getBody(), lowered.getAfterBody(), arguments);
  b.setInsertionPoint(yield);
  SmallVector<Value> next = advance(b, progress, until);
  llvm::append_range(next, yield.getValues());
  scf::YieldOp::create(b, next);
  rewriter.eraseOp(yield);
  rewriter.eraseOp(until);
  const UntilOp first = loop.getFirstTest();
  rewriter.replaceOp(loop, lowered.getResults().drop_front(Progress::size));
  if (first)
    rewriter.eraseOp(first);
}

/// Assigns the tensors as if all at once: a new value that no op has written may be the old value
/// of another variable, and so is set aside first.
void yieldInPlace(RepeatOp loop, PatternRewriter &rewriter) {
  const OpBuilder::InsertionGuard restore(rewriter);
  rewriter.setInsertionPoint(loop.getYield());
  const Location location = loop.getLoc();
  const auto copyInto = [&](OpOperand &next, Value destination) {
    auto copy = linalg::CopyOp::create(rewriter, location, next.get(), destination);
    rewriter.modifyOpInPlace(next.getOwner(), [&] { next.set(copy.getResult(0)); });
  };
  SmallVector<RepeatOp::Variable> changed = loop.getVariables();
  llvm::erase_if(changed, [](const RepeatOp::Variable &variable) {
    return !isa<TensorType>(variable.current.getType()) || variable.next->get() == variable.current;
  });
  for (const RepeatOp::Variable &variable : changed)
    if (const Value next = variable.next->get(); !next.getDefiningOp<DestinationStyleOpInterface>())
      copyInto(*variable.next,
               tensor::EmptyOp::create(rewriter, location,
                                       tensor::getMixedSizes(rewriter, location, next),
                                       getElementTypeOrSelf(next)));
  for (const RepeatOp::Variable &variable : changed)
    copyInto(*variable.next, variable.current);
}

LogicalResult lowerRepeat(RepeatOp loop, PatternRewriter &rewriter) {
  yieldInPlace(loop, rewriter);
  if (loop.getUntil())
    lowerToWhile(loop, rewriter);
  else
    lowerToFor(loop, rewriter);
  return success();
}

} // namespace

void populateRepeatPatterns(RewritePatternSet &patterns) {
  patterns.add(lowerRepeat);
  populateSizeCheckPatterns(patterns);
}

} // namespace texc::conversion
