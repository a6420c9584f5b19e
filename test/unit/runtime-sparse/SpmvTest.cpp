#include "Reference.h"
#include "simd/targets.hpp"

#include <hwy/targets.h>

#include <cmath>
#include <limits>
#include <numeric>
#include <set>

namespace texc::test {
namespace {

/// Runs of shifted rows, of rows with the same indices and of unrelated rows, of every length that
/// has a loop of its own. Values are small whole numbers, so sums are exact in any order.
template <class T, class I>
struct MixedRows {
  MixedRows(Index rows, Index columns, Index longest) : columns(columns) {
    while (std::ssize(offsets) <= rows) {
      std::set<Index> row;
      for (Index tries = random() % (longest + 1); tries > 0; --tries)
        row.insert(random() % columns);
      const Index shift = random() % 2;
      const Index run = random() % 3 == 0 ? 1 + (random() % 14) : 1;
      for (Index step = 0; step < run && std::ssize(offsets) <= rows; ++step)
        append(row, step * shift);
    }
  }

  void append(const std::set<Index> &row, Index shift) {
    for (const Index column : row) {
      if (column + shift >= columns)
        break;
      indices.push_back(static_cast<I>(column + shift));
      values.push_back(static_cast<T>(1 + (random() % 7)) * (random() % 2 == 0 ? 1 : -1));
    }
    offsets.push_back(static_cast<I>(indices.size()));
  }

  Index rows() const { return std::ssize(offsets) - 1; }

  std::vector<T> times(const std::vector<T> &x) const {
    std::vector<T> y(rows());
    for (Index i = 0; i < rows(); ++i)
      for (Index p = offsets[i]; p < offsets[i + 1]; ++p)
        y[i] += values[p] * x[indices[p]];
    return y;
  }

  Sparse<T, 2, I> borrow() const {
    return csr(rows(), columns, offsets.data(), indices.data(), values.data());
  }

  std::mt19937_64 random;
  Index columns;
  std::vector<I> offsets{0};
  std::vector<I> indices;
  std::vector<T> values;
};

template <class T>
std::vector<T> wholeNumbers(Index count) {
  std::vector<T> numbers(count);
  for (Index i = 0; i < count; ++i)
    numbers[i] = static_cast<T>(1 + (i * i % 11));
  return numbers;
}

template <class T, class I>
std::vector<T> multiply(Scalar<T> alpha, const SparseTensor<T, I> &a, Format walk,
                        const std::vector<T> &x, Scalar<T> beta, std::vector<T> y) {
  spmv(alpha, a, walk, columnMajor(x.data(), std::ssize(x)), beta,
       columnMajor(y.data(), std::ssize(y)));
  return y;
}

template <class T, class I>
std::vector<T> multiply(const SparseTensor<T, I> &a, const std::vector<T> &x) {
  const std::vector<T> unread(a.extent(0), std::numeric_limits<T>::quiet_NaN());
  return multiply(1, a, Format::csr(), x, 0, unread);
}

template <class T, class I>
void checkOnEachTarget(Index rows, Index columns, Index longest) {
  const MixedRows<T, I> matrix(rows, columns, longest);
  const auto a = matrix.borrow();
  const auto x = wholeNumbers<T>(columns);
  const auto before = wholeNumbers<T>(rows);
  const auto product = matrix.times(x);
  std::vector<T> updated(rows);
  std::ranges::transform(product, before, updated.begin(),
                         [](T sum, T old) { return (2 * sum) - (3 * old); });
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    SCOPED_TRACE(hwy::TargetName(target));
    hwy::SetSupportedTargetsForTest(target);
    EXPECT_TRUE(multiply(a, x) == product) << rows << " rows of up to " << longest;
    EXPECT_TRUE(multiply(2, a, Format::csr(), x, -3, before) == updated);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(Spmv, AgreesWithLoopsOnEveryKindOfRow) {
  for (const auto [rows, columns, longest] : {std::array<Index, 3>{0, 5, 3},
                                              {5, 1, 0},
                                              {9000, 7, 1},
                                              {3000, 500, 22},
                                              {900, 5000, 300},
                                              {60, 40000, 9000}}) {
    checkOnEachTarget<double, std::int32_t>(rows, columns, longest);
    checkOnEachTarget<double, std::int64_t>(rows, columns, longest);
    checkOnEachTarget<float, std::int32_t>(rows, columns, longest);
    checkOnEachTarget<float, std::int64_t>(rows, columns, longest);
  }
}

TEST(Spmv, SortsAndFetchesTheRowsOfALargeMatrix) {
  checkOnEachTarget<double, std::int32_t>(50000, 3000, 110);
}

TEST(Spmv, WalksEitherWayAndFollowsNewValues) {
  MixedRows<double, std::int32_t> matrix(700, 300, 20);
  auto a = csc(300, 700, matrix.offsets.data(), matrix.indices.data(), matrix.values.data());
  const auto x = wholeNumbers<double>(300);
  const auto z = wholeNumbers<double>(700);
  for (int round = 0; round < 2; ++round) {
    const auto y = multiply(1, a, Format::csc(), x, 0, z);
    EXPECT_EQ(y, matrix.times(x));
    EXPECT_EQ(std::inner_product(x.begin(), x.end(), multiply(a, z).begin(), 0.0),
              std::inner_product(z.begin(), z.end(), y.begin(), 0.0));
    std::ranges::reverse(matrix.values);
    a.valuesChanged();
  }
}

TEST(Spmv, AnInfinityReachesOnlyItsOwnRows) {
  const MixedRows<double, std::int32_t> matrix(3000, 400, 40);
  auto x = wholeNumbers<double>(400);
  x[200] = INFINITY;
  EXPECT_TRUE(multiply(matrix.borrow(), x) == matrix.times(x));
}

TEST(Spmv, LongRowsInFloatStayAccurate) {
  constexpr std::int32_t length = 1 << 20;
  const std::vector offsets{0, length};
  std::vector<std::int32_t> indices(length);
  std::iota(indices.begin(), indices.end(), 0);
  const std::vector values(length, 0.1F);
  const auto a = csr(1, length, offsets.data(), indices.data(), values.data());
  EXPECT_NEAR(multiply(a, std::vector(length, 1.0F))[0] / (0.1 * length), 1, 1e-5);
}

TEST(Spmv, RoundsAlikeOnAnyNumberOfThreads) {
  const MixedRows<double, std::int32_t> matrix(5000, 900, 30);
  auto x = wholeNumbers<double>(900);
  std::ranges::transform(x, x.begin(), [](double number) { return std::sqrt(number); });
  std::vector<double> inTeam;
  parallelFor(2, [&](Index thread) {
    if (thread == 0)
      inTeam = multiply(matrix.borrow(), x);
  });
  EXPECT_TRUE(multiply(matrix.borrow(), x) == inTeam);
}

TEST(Spmv, RejectsWhatDoesNotFit) {
  const MixedRows<double, std::int32_t> matrix(4, 6, 3);
  const auto a = matrix.borrow();
  const std::vector<double> four(4), six(6);
  EXPECT_EQ(errorOf([&] { multiply(a, four); }), "x is 4, but must be 6");
  EXPECT_EQ(errorOf([&] { multiply(1, a, Format::csr(), six, 0, six); }), "y is 6, but must be 4");
  EXPECT_EQ(errorOf([&] { multiply(1, a, Format::coo({0, 1}), six, 0, four); }),
            "a product with a vector walks either CSR or CSC");
}

} // namespace
} // namespace texc::test
