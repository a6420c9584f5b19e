#include "compiler/Driver/Checking/Literal.h"
#include "compiler/Driver/Checking/Factorizations.h"

#include <gtest/gtest.h>

#include <random>

namespace texc::driver::literal {
namespace {

Dense<Wide> draw(Index rows, Index columns) {
  std::mt19937_64 random(rows + columns);
  Dense<Wide> matrix({rows, columns});
  for (Wide &element : matrix.elements)
    element = (random() * 0x1p-63L) - 1;
  return matrix;
}

/// The largest error of an element of `expected` as the product of `a` and `b`, relative to its
/// terms.
Wide findError(const Dense<Wide> &a, const Dense<Wide> &b, const Dense<Wide> &expected) {
  Wide worst = 0;
  for (Index j = 0; j < b.columns(); ++j)
    for (Index i = 0; i < a.rows(); ++i) {
      Wide sum = 0;
      Wide terms = 0;
      for (Index k = 0; k < a.columns(); ++k) {
        sum += a(i, k) * b(k, j);
        terms += std::abs(a(i, k) * b(k, j));
      }
      worst = std::max(worst, std::abs(sum - expected(i, j)) / terms);
    }
  return worst;
}

Dense<Wide> identity(Index order) {
  Dense<Wide> matrix({order, order});
  for (Index i = 0; i < order; ++i)
    matrix(i, i) = 1;
  return matrix;
}

TEST(Literal, WideProductIsAccurateHoweverItIsScaled) {
  Dense<Wide> a = draw(23, 70);
  Dense<Wide> b = draw(70, 31);
  for (Index k = 0; k < 70; ++k) {
    for (Index i = 0; i < 23; ++i)
      a(i, k) *= std::pow(10.0L, (3 * i) - k);
    for (Index j = 0; j < 31; ++j)
      b(k, j) *= std::pow(10.0L, k - (20 * j));
  }
  EXPECT_LT(findError(a, b, multiply(a, b)), 1e-18);
}

TEST(Literal, WideInverseIsAccurate) {
  const Dense<Wide> a = draw(75, 75);
  EXPECT_LT(findError(a, Lu(a).invert(), identity(75)), 5e-18);
  EXPECT_THROW(Lu(Dense<Wide>({3, 3})), Error);
}

TEST(Literal, WidePseudoinverseIsAccurate) {
  const Dense<Wide> wide = draw(12, 40);
  EXPECT_LT(findError(wide, Svd(wide).pseudoinvert(0), identity(12)), 5e-18);
  const Dense<Wide> tall = transpose(wide);
  EXPECT_LT(findError(Svd(tall).pseudoinvert(0), tall, identity(12)), 5e-18);
}

} // namespace
} // namespace texc::driver::literal
