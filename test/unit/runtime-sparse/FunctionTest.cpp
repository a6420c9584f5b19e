// When the functions take their cheap ways. Each is handed a false hint, which shows if it is used.
#include "texc/sparse.hpp"

#include <gtest/gtest.h>

#include <numeric>

namespace texc {
namespace {

TEST(Fit, UsesTheSquareUnlessItMayHaveCancelled) {
  // X - u v' has the norm 1, and X the norm 5.
  const std::array<double, 6> elements{3, 4, 0, 0, 0, 0};
  const std::array<double, 2> u{3, 3};
  const std::array<double, 3> v{1, 0, 0};
  const auto x = columnMajor(elements.data(), 2, 3);
  Sparse<double, 2> sparse;
  compress(x, sparse);
  const auto check = [&](double square, double expected) {
    const auto left = columnMajor(u.data(), 2);
    const auto right = columnMajor(v.data(), 3);
    const std::vector<ModelTerm<double>> model{{1, {indexed(left, "i"), indexed(right, "j")}}};
    EXPECT_DOUBLE_EQ(fit<double>(indexed(x, "ij"), model, 5, square), expected) << square;
    EXPECT_DOUBLE_EQ(fit<double>(indexed(sparse, "ij"), model, 5, square), expected) << square;
    EXPECT_THROW(fit<double>(indexed(x, "ji"), model, 5, square), Error);
    EXPECT_THROW(fit<double>(indexed(x, "ik"), model, 5, square), Error);
  };
  check(0.25, 0.9);
  using Limits = std::numeric_limits<double>;
  for (const double square : {0.01, 0.0, -1.0, Limits::infinity(), Limits::quiet_NaN()})
    check(square, 0.8);
}

TEST(LeadingVectors, UseTheGramMatrixUnlessItIsIllConditioned) {
  const std::array<double, 6> elements{1, 0, 0, 2, 0, 0};
  Sparse<double, 2> sparse;
  compress(columnMajor(elements.data(), 2, 3), sparse);
  const auto findVectors = [&](double first, double second) {
    const std::array<double, 4> gram{first, 0, 0, second};
    std::array<double, 4> vectors{};
    leadingVectors(sparse, 0, columnMajor(gram.data(), 2, 2), columnMajor(vectors.data(), 2, 2));
    return vectors;
  };
  EXPECT_EQ(findVectors(1, 5e-3), (std::array<double, 4>{1, 0, 0, 1}));
  EXPECT_EQ(findVectors(1, 3e-3), (std::array<double, 4>{0, 1, 1, 0}));
  EXPECT_EQ(findVectors(2e-300, 1e-300), (std::array<double, 4>{0, 1, 1, 0}));
}

TEST(LongSums, NeedAFullSliceInEachMode) {
  std::vector<std::int32_t> rows(1000);
  std::iota(rows.begin(), rows.end(), 0);
  const std::vector<std::int32_t> columns(1000, 7);
  const std::vector<float> values(1000, 1);
  const auto matrix = coo({1000, 900}, 1000, values.data(), rows.data(), columns.data());
  EXPECT_FALSE(hasLongSums(matrix, {0}));
  EXPECT_TRUE(hasLongSums(matrix, {1}));
  EXPECT_TRUE(hasLongSums(matrix, {}));
}

TEST(LongSums, DuplicatesAreSummedInDouble) {
  const std::vector<std::int32_t> indices(100000);
  const std::vector<float> values(100000, 0.1F);
  EXPECT_FLOAT_EQ(norm(coo({3}, 100000, values.data(), indices.data())), 10000);
}

} // namespace
} // namespace texc
