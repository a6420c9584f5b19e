// Sparse factorizations, against elimination in extended precision.
#include "texc/lapack.hpp"
#include "texc/sparse.hpp"

#include <gtest/gtest.h>

#include <numbers>
#include <random>
#include <thread>

namespace texc::test {
namespace {

using Random = std::mt19937_64;
using Vector = std::vector<double>;

double uniform(Random &random, double low, double high) {
  return std::uniform_real_distribution(low, high)(random);
}

/// Unsorted entries, whose duplicates add up.
template <class T = double, class I = std::int32_t>
struct Matrix {
  Index order;
  std::vector<I> rows = {};
  std::vector<I> columns = {};
  std::vector<T> values = {};

  void add(Index i, Index j, double value) {
    rows.push_back(static_cast<I>(i));
    columns.push_back(static_cast<I>(j));
    values.push_back(static_cast<T>(value));
  }

  Sparse<T, 2, I> borrow() const {
    return coo({order, order}, std::ssize(values), values.data(), rows.data(), columns.data());
  }

  SparseFactors<T> factor(MatrixKind kind = MatrixKind::General) const {
    SparseFactors<T> factors;
    factors.factor(kind, borrow(), "A");
    return factors;
  }

  /// What factoring throws, if anything.
  std::string complain(MatrixKind kind = MatrixKind::General) const {
    try {
      factor(kind);
    } catch (const Breakdown &error) {
      return error.what();
    }
    return "";
  }
};

struct Reference {
  std::vector<long double> x;
  long double logdet = 0;
  int sign = 1;
};

Reference eliminate(const Matrix<> &matrix, const Vector &b, bool transposed) {
  const Index n = matrix.order;
  std::vector a(n, std::vector<long double>(n + 1));
  for (std::size_t p = 0; p < matrix.values.size(); ++p)
    (transposed ? a[matrix.columns[p]][matrix.rows[p]] : a[matrix.rows[p]][matrix.columns[p]]) +=
        matrix.values[p];
  for (Index i = 0; i < n; ++i)
    a[i][n] = b[i];
  Reference result;
  for (Index k = 0; k < n; ++k) {
    const auto pivot = std::ranges::max_element(a.begin() + k, a.end(), {},
                                                [&](auto &row) { return fabsl(row[k]); });
    result.sign *= (pivot == a.begin() + k ? 1 : -1) * ((*pivot)[k] < 0 ? -1 : 1);
    a[k].swap(*pivot);
    result.logdet += logl(fabsl(a[k][k]));
    for (Index i = 0; i < n; ++i)
      if (const long double multiple = a[i][k] / a[k][k]; i != k && multiple != 0)
        for (Index j = k; j <= n; ++j)
          a[i][j] -= multiple * a[k][j];
  }
  for (Index i = 0; i < n; ++i)
    result.x.push_back(a[i][n] / a[i][i]);
  return result;
}

double distance(const Vector &x, const std::vector<long double> &expected) {
  long double error = 0;
  long double size = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    error += fabsl(x[i] - expected[i]);
    size += fabsl(expected[i]);
  }
  return static_cast<double>(error / size);
}

enum class Shape : std::uint8_t { Definite, Indefinite, Saddle, Permuted, Lower, Upper };

/// Well-conditioned: one element of each row outweighs the others.
Matrix<> drawMatrix(Shape shape, Index n, Random &random) {
  const bool isSymmetric = shape <= Shape::Saddle;
  std::vector<Index> heavy(n);
  std::iota(heavy.begin(), heavy.end(), 0);
  if (shape == Shape::Permuted)
    std::ranges::shuffle(heavy, random);
  if (shape == Shape::Saddle)
    std::ranges::reverse(heavy);
  Matrix<> a{n};
  const auto add = [&](Index i, Index j, double value) {
    a.add(i, j, value);
    if (isSymmetric && i != j)
      a.add(j, i, value);
  };
  for (Index i = 0; i < n; ++i) {
    if (!isSymmetric || heavy[i] <= i)
      add(i, heavy[i], uniform(random, 4, 8) * (shape == Shape::Definite || random() % 2 ? 1 : -1));
    for (int drawn = 0; drawn < 2; ++drawn)
      if (const auto j = static_cast<Index>(random() % n);
          j != i && (shape != Shape::Lower || j < i) && (shape != Shape::Upper || j > i))
        add(i, j, uniform(random, -0.5, 0.5));
  }
  return a;
}

/// The weighted Laplacian of a grid, which is singular but for `shift`.
template <class T>
Matrix<T> makeLaplacian(Index side, double shift, bool isSymmetric = true) {
  Random random(side);
  Matrix<T> a{side * side};
  for (Index i = 0; i < a.order; ++i) {
    a.add(i, i, shift);
    for (const Index j : {i % side > 0 ? i - 1 : -1, i - side}) {
      const double weight = uniform(random, 0.1, 1);
      const double back = isSymmetric ? weight : uniform(random, 0.1, 1);
      if (j < 0)
        continue;
      a.add(i, i, weight);
      a.add(i, j, -weight);
      a.add(j, j, back);
      a.add(j, i, -back);
    }
  }
  return a;
}

/// Solves with R A C, for scales of up to 2 to the power `range`, and judges the answer without
/// them.
void checkScaled(const Matrix<> &a, bool isSymmetric, int range, Random &random) {
  std::vector<int> rows(a.order);
  std::vector<int> columns(a.order);
  Vector b(a.order);
  double shift = 0;
  for (Index i = 0; i < a.order; ++i) {
    rows[i] = static_cast<int>(uniform(random, -range, range));
    columns[i] = isSymmetric ? rows[i] : static_cast<int>(uniform(random, -range, range));
    b[i] = uniform(random, -1, 1);
    shift += (rows[i] + columns[i]) * std::numbers::ln2;
  }
  Matrix<> scaled = a;
  for (std::size_t p = 0; p < a.values.size(); ++p)
    scaled.values[p] = std::ldexp(a.values[p], rows[a.rows[p]] + columns[a.columns[p]]);
  SparseFactors<double> factors = scaled.factor();
  for (const bool transposed : {false, true}) {
    const Reference expected = eliminate(a, b, transposed);
    Vector x = b;
    for (Index i = 0; i < a.order; ++i)
      x[i] = std::ldexp(x[i], (transposed ? columns : rows)[i]);
    const auto view = columnMajor(x.data(), a.order);
    transposed ? factors.solveTransposed(view) : factors.solve(view);
    for (Index i = 0; i < a.order; ++i)
      x[i] = std::ldexp(x[i], (transposed ? rows : columns)[i]);
    EXPECT_LT(distance(x, expected.x), 2e-15);
    EXPECT_NEAR(factors.logdet(), expected.logdet + shift, 1e-12 * (1 + range));
    EXPECT_EQ(factors.detSign(), expected.sign);
  }
}

TEST(Solve, EveryShapeAtEveryScale) {
  Random random(0);
  const char *const more = std::getenv("TEXC_SPARSE_SEEDS");
  for (int round = 0; round < 4 * (more ? std::stoi(more) : 1); ++round)
    for (const Shape shape : {Shape::Definite, Shape::Indefinite, Shape::Saddle, Shape::Permuted,
                              Shape::Lower, Shape::Upper})
      for (const Index order : {1, 2, 7, 60})
        for (const int range : {0, 30, 400}) {
          SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape) << ", order "
                                          << order << ", range " << range << ", round " << round);
          EXPECT_NO_THROW(
              checkScaled(drawMatrix(shape, order, random), shape <= Shape::Saddle, range, random));
        }
}

// Each pivot that is taken from the diagonal of this cycle multiplies the elements by five.
TEST(Solve, PivotsStrictlyWhereElementsWouldGrow) {
  Random random(0);
  for (const Index order : {40, 150}) {
    Matrix<> a{order};
    for (Index i = 0; i < order; ++i) {
      a.add(i, i, 0.2);
      a.add((i + 1) % order, i, 1);
      a.add(i, (i + 1) % order, 1e-9);
    }
    checkScaled(a, false, 0, random);
  }
}

template <class T>
void checkLaplacians(double leastShift) {
  for (const Index side : {2, 5, 40})
    for (const bool isSymmetric : {true, false}) {
      EXPECT_EQ(makeLaplacian<T>(side, 0, isSymmetric).complain(), "A is singular") << side;
      EXPECT_EQ(makeLaplacian<T>(side, leastShift, isSymmetric).complain(), "") << side;
    }
  EXPECT_EQ(makeLaplacian<T>(9, 0).complain(MatrixKind::Definite), "A is singular");
}

TEST(Solve, TellsSingularFromIllConditioned) {
  checkLaplacians<double>(1e-13);
  checkLaplacians<float>(1e-5);
}

TEST(Solve, NamesWhatIsWrong) {
  EXPECT_EQ((Matrix<>{2, {0, 0, 1, 1}, {0, 1, 0, 1}, {1, 2, 2, 1}}.complain(MatrixKind::Definite)),
            "A is not positive definite");
  EXPECT_EQ((Matrix<>{2, {0, 0, 1, 1}, {0, 1, 0, 1}, {1, 2, 3, 6}}.complain()), "A is singular");
  EXPECT_EQ((Matrix<>{2, {0, 0, 1, 1}, {0, 1, 0, 1}, {1, NAN, 3, 6}}.complain()),
            "A has an element that is NaN or infinite");
  // Two rows have only the first column.
  EXPECT_EQ((Matrix<>{3, {0, 0, 0, 1, 2}, {0, 1, 2, 0, 0}, {1, 2, 3, 4, 5}}.complain()),
            "A is singular");
  EXPECT_EQ((Matrix<>{2, {0, 1, 1}, {0, 0, 1}, {1, 2, 0}}.complain(MatrixKind::Lower)),
            "A is singular");
  EXPECT_EQ(Matrix<>{2'000'000'000}.complain(), "A is singular");

  SparseFactors<double> factors = Matrix<>{0}.factor(MatrixKind::Definite);
  EXPECT_EQ(factors.logdet(), 0);
  double x = 1;
  EXPECT_THROW(factors.solve(columnMajor(&x, 1)), Error);
  EXPECT_THROW(factors.factor(MatrixKind::General, Sparse<double, 2>({2, 3}), "A"), Error);
  EXPECT_THROW(factors.logdet(), Error);
}

TEST(Solve, AlongTheMiddleModeInFloatWithWideIndices) {
  Random random(0);
  const Matrix<> a = drawMatrix(Shape::Permuted, 9, random);
  Matrix<float, std::int64_t> narrow{9};
  for (std::size_t p = 0; p < a.values.size(); ++p)
    narrow.add(a.rows[p], a.columns[p], a.values[p]);
  std::vector<float> given(std::size_t{5} * 9 * 8);
  std::ranges::generate(given, [&] { return static_cast<float>(uniform(random, -1, 1)); });
  std::vector<float> solved = given;
  narrow.factor().solveTransposed(rowMajor(solved.data(), 5, 9, 8), 1);
  for (Index fiber = 0; fiber < 40; ++fiber) {
    const auto read = [&](const std::vector<float> &values) {
      Vector x;
      for (Index j = 0; j < 9; ++j)
        x.push_back(rowMajor(values.data(), 5, 9, 8)(fiber / 8, j, fiber % 8));
      return x;
    };
    EXPECT_LT(distance(read(solved), eliminate(a, read(given), true).x), 2e-7);
  }
}

Vector solveForOnes(SparseFactors<double> &factors, const Matrix<> &a) {
  factors.factor(MatrixKind::General, a.borrow(), "A");
  Vector x(a.order, 1);
  factors.solve(columnMajor(x.data(), a.order));
  return x;
}

TEST(Solve, GivesTheSameBitsWhateverCameBeforeAndBeside) {
  const std::vector matrices{makeLaplacian<double>(20, 1),    makeLaplacian<double>(20, 2),
                             makeLaplacian<double>(20, -0.1), makeLaplacian<double>(20, 3),
                             makeLaplacian<double>(19, 1),    makeLaplacian<double>(19, 1, false)};
  std::vector<Vector> expected;
  for (const Matrix<> &a : matrices) {
    SparseFactors<double> fresh;
    expected.push_back(solveForOnes(fresh, a));
  }
  std::vector<std::jthread> threads(3);
  for (std::jthread &thread : threads)
    thread = std::jthread([&] {
      SparseFactors<double> reused;
      for (std::size_t position = 0; position < 2 * matrices.size(); ++position)
        EXPECT_EQ(solveForOnes(reused, matrices[position % matrices.size()]),
                  expected[position % matrices.size()]);
    });
}

} // namespace
} // namespace texc::test
