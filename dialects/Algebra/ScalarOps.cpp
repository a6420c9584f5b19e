// The ops of `arith` and `math` that compute one element of a function.
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace texc::algebra {

static Value createLike(ImplicitLocOpBuilder &b, Value other, double number) {
  return arith::ConstantOp::create(b, b.getFloatAttr(other.getType(), number));
}

static Value compareWithZero(ImplicitLocOpBuilder &b, arith::CmpFPredicate predicate, Value x) {
  return arith::CmpFOp::create(b, predicate, x, createLike(b, x, 0));
}

/// Only exp(-|x|) is taken, which cannot overflow.
static Value createSigmoid(ImplicitLocOpBuilder &b, Value x) {
  const Value one = createLike(b, x, 1);
  const Value decay = math::ExpOp::create(b, arith::NegFOp::create(b, math::AbsFOp::create(b, x)));
  const Value numerator =
      arith::SelectOp::create(b, compareWithZero(b, arith::CmpFPredicate::OLT, x), decay, one);
  return arith::DivFOp::create(b, numerator, arith::AddFOp::create(b, one, decay));
}

/// A zero and a NaN stay as they are.
static Value createSign(ImplicitLocOpBuilder &b, Value x) {
  const Value isNegative = compareWithZero(b, arith::CmpFPredicate::OLT, x);
  const Value otherwise = arith::SelectOp::create(b, isNegative, createLike(b, x, -1), x);
  const Value isPositive = compareWithZero(b, arith::CmpFPredicate::OGT, x);
  return arith::SelectOp::create(b, isPositive, createLike(b, x, 1), otherwise);
}

/// Whether `x` is not zero, as an `i1`. What a condition has made a number is taken back.
static Value createTruth(ImplicitLocOpBuilder &b, Value x) {
  if (auto number = x.getDefiningOp<arith::SelectOp>();
      number && matchPattern(number.getTrueValue(), m_OneFloat()) &&
      matchPattern(number.getFalseValue(), m_AnyZeroFloat()))
    return number.getCondition();
  return compareWithZero(b, arith::CmpFPredicate::UNE, x);
}

static Value createCondition(ImplicitLocOpBuilder &b, const Function &function, Value x, Value y) {
  Value holds;
  if (const auto predicate = arith::symbolizeCmpFPredicate(function.scalarOp)) {
    holds = arith::CmpFOp::create(b, *predicate, x, y);
  } else {
    const std::array truths{createTruth(b, x), createTruth(b, y)};
    holds =
        b.OpBuilder::create(b.getLoc(), b.getStringAttr(function.scalarOp), truths, b.getI1Type())
            ->getResult(0);
  }
  const Value one = createLike(b, x, 1);
  return arith::SelectOp::create(b, holds, one, createLike(b, x, 0));
}

Value createScalarOp(OpBuilder &builder, Location location, const Function &function,
                     ValueRange arguments) {
  ImplicitLocOpBuilder b(location, builder);
  if (function.isCondition)
    return createCondition(b, function, arguments[0], arguments[1]);
  if (function == Function::Where)
    return arith::SelectOp::create(b, createTruth(b, arguments[0]), arguments[1], arguments[2]);
  if (function == Function::Sigmoid)
    return createSigmoid(b, arguments.front());
  if (function == Function::Signum)
    return createSign(b, arguments.front());
  return builder
      .create(location, builder.getStringAttr(function.scalarOp), arguments,
              arguments.front().getType())
      ->getResult(0);
}

} // namespace texc::algebra
