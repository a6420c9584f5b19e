#include "Reference.h"
#include "texc/guards.hpp"

namespace texc::testing {
namespace {

template <class T>
using Guard = KernelTest<T>;
TYPED_TEST_SUITE(Guard, Scalars, );

/// A diagonal matrix that runs from 1 down to `smallest`.
Matrix units(Index n, double smallest) {
  return diagonalMatrix({n, 1, [=](Index i, Index) {
                           return std::exp2(std::round(std::log2(smallest) * i / (n - 1)));
                         }});
}

TYPED_TEST(Guard, ProbesAreFixedAndBalanced) {
  auto first = this->output(500, 4), second = this->output(500, 4), signs = this->output(500, 4);
  probe(first.view());
  probe(second.view());
  scramble(first.view(), signs.view());
  this->expectClose(first.value(), second.value(), 0);
  const Matrix p = first.value(), products = p.t() * signs.value(), gram = p.t() * p;
  for (Index j = 0; j < 4; ++j) {
    EXPECT_NEAR(gram(j, j), 500 * 7 / 12.0, 20);
    EXPECT_NEAR(gram(j, (j + 1) % 4), 0, 60);
    EXPECT_NEAR(products(j, j), 0, 60);
    EXPECT_EQ(std::abs(signs.view()(9, j)), std::abs(p(9, j)));
  }
}

TYPED_TEST(Guard, CloseJudgesEachRowByItsOwnSize) {
  const Matrix expected = units(40, 1e-20) * this->random(40, 4);
  const auto judge = [&](const Matrix &actual, const Matrix &sensitivity) {
    return errorOf([&] {
      texc::expectClose(this->store(actual).view(), this->store(expected).view(),
                        this->store(sensitivity).view(), "M");
    });
  };
  Matrix wrong = expected;
  EXPECT_EQ(judge((1 + (4 * this->epsilon)) * expected, expected), "");
  wrong(39, 2) += 2000 * this->epsilon * 1e-20;
  EXPECT_EQ(judge(wrong, expected), "M is not inverted accurately by the cheap way");
  EXPECT_EQ(judge(wrong, 1000 * expected), "");
  EXPECT_NE(judge(expected, 1 / this->epsilon * expected), "");
  wrong(39, 2) = notANumber;
  EXPECT_NE(judge(wrong, 1000 * expected), "");
}

TYPED_TEST(Guard, ConditioningIgnoresUnits) {
  const auto judge = [&](const Matrix &l) {
    return errorOf([&] { expectConditioned(lower(this->store(l).view()), "G"); });
  };
  Matrix l = this->dominant(30).lower();
  EXPECT_EQ(judge(units(30, 1e-12) * l), "");
  EXPECT_EQ(judge({0, 0, 0.0}), "");
  EXPECT_NE(judge(std::sqrt(std::numeric_limits<TypeParam>::min()) * l), "");
  l(29, 0) = 1;
  l(29, 29) = std::pow(this->epsilon, 0.25) / 30;
  EXPECT_EQ(judge(l), "G is too ill conditioned for the normal equations");
}

TYPED_TEST(Guard, PivotedCholeskyKeepsSmallVariances) {
  const Matrix scales = units(30, 1e-12), root = this->random(30, 12), unscaled = root * root.t();
  const auto judge = [&](const Matrix &value) {
    auto s = this->store(scales * value * scales), factor = this->store(s.value());
    Permutation p(30);
    pivotedCholesky(factor.view(), p.view());
    return errorOf([&] { expectFactor(s.view(), lower(factor.view()), p.view(), "S"); });
  };
  EXPECT_EQ(judge(unscaled), "");
  Matrix indefinite = unscaled;
  indefinite(29, 29) *= 0.99;
  EXPECT_EQ(judge(indefinite), "S is not semidefinite to working precision");
}

TYPED_TEST(Guard, PivotedQrKeepsSmallRows) {
  this->forShapes([&](Index extra, Index n, Index) {
    const Index m = n + extra + 2;
    const Matrix sizes = units(m, 1e-10), large = units(m, 1e10), unscaled = this->random(m, n);
    // The large rows come last, where plain QR would spread their errors over the others.
    const Matrix a = large * unscaled;
    auto reflectors = this->store(a), scales = this->output(n, 1), r = this->output(n, n);
    auto product = this->output(m, n);
    Permutation p(m);
    pivotedQr(reflectors.view(), p.view(), scales.vector(), r.view());
    applyQ(1, reflectors.view(), scales.vector(), r.view(), product.view());
    this->expectClose(sizes * (p.matrix().t() * product.value()), unscaled, 2000);
  });
}

TEST(Plans, TheFirstPlanHasTheBenefitOfTheDoubt) {
  EXPECT_EQ(choosePlan({10, 6, 20}), 0);
  EXPECT_EQ(choosePlan({10, 4, 3}), 2);
  EXPECT_EQ(choosePlan({0, 0}), 0);
}

} // namespace
} // namespace texc::testing
