// Checks what each row of the table claims against the row's own values.
#include "dialects/Algebra/Scalars/Functions.h"

#include <gtest/gtest.h>

#include <cmath>

namespace texc::algebra {
namespace {

using Wide = long double;

/// Calls `check` with each function, at each point where that is finite.
void forEachPoint(const auto &check) {
  for (const Function &function : getFunctions())
    for (const Wide x : {-2.25L, -0.375L, 0.625L, 3.5L})
      for (const Wide y : {-1.75L, 0.875L})
        if (std::isfinite(function.evaluate(x, y))) {
          SCOPED_TRACE(testing::Message() << function.name.str() << " at " << x << ", " << y);
          check(function, x, y);
        }
}

Wide evaluate(const Formula &formula, Wide x, Wide y, Wide value) {
  const auto first = [&] { return evaluate(formula.operands.front(), x, y, value); };
  const auto last = [&] { return evaluate(formula.operands.back(), x, y, value); };
  switch (formula.kind) {
  case Formula::Kind::Number:
    return formula.number;
  case Formula::Kind::FirstArgument:
    return x;
  case Formula::Kind::SecondArgument:
    return y;
  case Formula::Kind::Value:
    return value;
  case Formula::Kind::Sum:
    return first() + last();
  case Formula::Kind::Call:
    if (formula.operands.size() == 3)
      return formula.function->evaluate(first(), evaluate(formula.operands[1], x, y, value),
                                        last());
    return formula.function->evaluate(first(), last());
  }
  return NAN;
}

TEST(Functions, DerivativesAgreeWithCentralDifferences) {
  forEachPoint([](const Function &f, Wide x, Wide y) {
    constexpr Wide h = 0x1p-20;
    const std::array differences{f.evaluate(x + h, y) - f.evaluate(x - h, y),
                                 f.evaluate(x, y + h) - f.evaluate(x, y - h),
                                 f.evaluate(x, y, h) - f.evaluate(x, y, -h)};
    const std::vector<Formula> partials = f.differentiate();
    ASSERT_EQ(partials.size(), f.arity);
    for (unsigned i = 0; i < f.arity; ++i)
      EXPECT_NEAR(evaluate(partials[i], x, y, f.evaluate(x, y)), differences[i] / (2 * h), 1e-9);
  });
}

TEST(Functions, ZerosAreKeptExactlyWhereClaimed) {
  for (const Function &f : getFunctions()) {
    // A condition claims none, since only `where` reads one, and that needs every element.
    std::array keeps{!f.isCondition, !f.isCondition};
    for (const double other : {2.0, -2.0, f.arity == 3 ? 0.0 : 1.0}) {
      keeps[0] &= f.evaluate(0.0, other, 2.0) == 0;
      keeps[1] &= f.evaluate(other, 0.0, 2.0) == 0;
    }
    EXPECT_EQ(f.keepsZerosOf[0], keeps[0]) << f.name.str();
    EXPECT_EQ(f.keepsZerosOf[1], keeps[1]) << f.name.str();
  }
}

TEST(Functions, SignsAreAsClaimed) {
  forEachPoint([](const Function &f, Wide x, Wide y) {
    if (f.sign == Sign::UpperBound)
      EXPECT_GE(f.evaluate(x, y), std::max(x, y));
    else if (f.sign != Sign::Unknown)
      EXPECT_GT(f.evaluate(x, y), 0);
  });
}

TEST(Functions, AreFoundByAnyColumn) {
  EXPECT_EQ(findFunction("sqrt"), &Function::Sqrt);
  EXPECT_EQ(findFunction("\\max", &Function::latex), &Function::Max);
  EXPECT_EQ(findFunction("arith.divf", &Function::scalarOp), &Function::Divide);
  EXPECT_EQ(findFunction("", &Function::latex), nullptr);
  EXPECT_EQ(findFunction("inv"), nullptr);
}

} // namespace
} // namespace texc::algebra
