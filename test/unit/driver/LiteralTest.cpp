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

/// The largest difference of two elements in the same place.
Wide findDistance(const Dense<Wide> &a, const Dense<Wide> &b) {
  Wide worst = 0;
  for (Index i = 0; i < a.size(); ++i)
    worst = std::max(worst, std::abs(a.elements[i] - b.elements.at(i)));
  return worst;
}

TEST(Literal, QrAndCholeskyGiveTheSameTriangle) {
  const Dense<Wide> a = draw(13, 6);
  const std::vector<Dense<Wide>> factors = qr(a);
  EXPECT_LT(findDistance(multiply(factors[0], factors[1]), a), 1e-17);
  EXPECT_LT(findDistance(cholesky(multiply(transpose(a), a)), transpose(factors[1])), 1e-17);
  EXPECT_ANY_THROW(cholesky(Dense<Wide>({2, 2})));
}

TEST(Literal, EigenvaluesOfOppositeSignsAreKeptApart) {
  Dense<Wide> lower({3, 3});
  lower.elements = {0, 2, 0, NAN, 0, 0, NAN, NAN, 1};
  const std::vector<Dense<Wide>> factors = eigh(lower);
  Dense<Wide> expected({3});
  expected.elements = {-2, 1, 2};
  EXPECT_LT(findDistance(factors[0], expected), 1e-17);
  EXPECT_LT(std::abs((factors[1](0, 0) * factors[1](1, 0)) + 0.5L), 1e-17);
  EXPECT_LT(std::abs((factors[1](0, 2) * factors[1](1, 2)) - 0.5L), 1e-17);
}

} // namespace
} // namespace texc::driver::literal
