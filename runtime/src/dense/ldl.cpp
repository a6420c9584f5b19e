// LDL' factorization of a symmetric indefinite matrix, with rook pivoting. The algorithm is that of
// LAPACK's sytrf_rk, which for want of gemmt spends most of its time in small products.
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "dense/sums.hpp"
#include "dense/swaps.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

namespace texc {
using namespace dense;
namespace {

/// The inverse of [first between; between second], in the same order. `between` is the largest of
/// the three, so dividing by it first avoids overflow.
template <class T>
std::array<T, 3> invertPair(T first, T between, T second) {
  first /= between;
  second /= between;
  const T divisor = between * ((first * second) - 1);
  return {second / divisor, -1 / divisor, first / divisor};
}

/// Leaves L below the diagonal of a column-major S, and the diagonal of D on it.
template <class T>
class RookFactorization {
public:
  RookFactorization(Scratch &scratch, View<T, 2> s, RowNumbers swaps, View<T, 1> subdiagonal)
      : s_(s), swaps_(swaps), subdiagonal_(subdiagonal), n_(s.extent(0)),
        w_(scratch.array<T>(n_, panelWidth + 1)) {}

  void run() {
    for (; first_ < n_; first_ = k_) {
      while (k_ < std::min(first_ + panelWidth, n_))
        k_ += choosePivot() == 1 ? eliminateOne() : eliminateTwo();
      swapRows(columnRange(s_, 0, first_), swaps_, {first_, k_});
      gemmt(-1, panelOfL(), transposed(block(w_, k_, 0, n_ - k_, k_ - first_)), 1,
            diagonalBlock(s_, k_, n_ - k_));
    }
  }

private:
  static constexpr Index panelWidth = 48;
  /// Bunch and Kaufman's (1 + sqrt(17)) / 8, which minimises the bound on growth.
  static constexpr T threshold = 0.6403882;

  struct Element {
    Index row;
    T size;
  };

  View<T, 2> panelOfL() const { return block(s_, k_, first_, n_ - k_, k_ - first_); }
  /// The first or second candidate for a pivot column.
  T *candidate(Index which) const { return &w_(0, k_ - first_ + which); }

  /// Brings column `j` up to date in `to`, and returns its largest element off the diagonal.
  Element loadColumn(Index j, T *to) const {
    for (Index i = k_; i < j; ++i)
      to[i] = s_(j, i);
    std::copy_n(&s_(j, j), n_ - j, to + j);
    gemv(-1, panelOfL(), asVector(block(w_, j, 0, 1, k_ - first_)), 1,
         columnMajor(to + k_, n_ - k_));
    Element largest{j, 0};
    for (Index i = k_; i < n_; ++i)
      if (std::abs(to[i]) > largest.size && i != j) [[unlikely]]
        largest = {i, std::abs(to[i])};
    return largest;
  }

  /// Moves the next block of D into place, with its columns as the candidates. Returns its order.
  Index choosePivot() {
    Index column = k_;
    Element largest = loadColumn(column, candidate(0));
    while (std::abs(candidate(0)[column]) < threshold * largest.size) {
      const Index other = largest.row;
      const Element next = loadColumn(other, candidate(1));
      const bool standsAlone = std::abs(candidate(1)[other]) >= threshold * next.size;
      if (!standsAlone && (next.row == column || next.size <= largest.size)) {
        exchange(k_, column);
        exchange(k_ + 1, other == k_ ? column : other);
        return 2;
      }
      std::copy(candidate(1) + k_, candidate(1) + n_, candidate(0) + k_);
      column = other;
      largest = next;
    }
    exchange(k_, column);
    return 1;
  }

  /// Exchanges rows and columns `a` <= `b`, except in the panels that are finished.
  void exchange(Index a, Index b) {
    swaps_(a) = static_cast<std::int32_t>(b + 1);
    if (a == b)
      return;
    for (Index j = 0; j < k_ - first_ + 2; ++j)
      std::swap(w_(a, j), w_(b, j));
    for (Index j = first_; j < a; ++j)
      std::swap(s_(a, j), s_(b, j));
    for (Index i = a + 1; i < b; ++i)
      std::swap(s_(i, a), s_(b, i));
    std::swap(s_(a, a), s_(b, b));
    std::swap_ranges(&s_(b, a) + 1, &s_(0, a) + n_, &s_(b, b) + 1);
  }

  Index eliminateOne() {
    const T *x = candidate(0);
    T *l = &s_(0, k_);
    const T pivot = x[k_];
    l[k_] = pivot;
    subdiagonal_(k_) = 0;
    // Below a pivot of 0 there are only zeros.
    const T divisor = pivot == 0 ? 1 : pivot;
    for (Index i = k_ + 1; i < n_; ++i)
      l[i] = x[i] / divisor;
    return 1;
  }

  Index eliminateTwo() {
    const T *x = candidate(0);
    const T *y = candidate(1);
    T *left = &s_(0, k_);
    T *right = &s_(0, k_ + 1);
    left[k_] = x[k_];
    left[k_ + 1] = 0;
    right[k_ + 1] = y[k_ + 1];
    subdiagonal_(k_) = x[k_ + 1];
    subdiagonal_(k_ + 1) = 0;
    const auto [first, between, second] = invertPair(x[k_], x[k_ + 1], y[k_ + 1]);
    for (Index i = k_ + 2; i < n_; ++i) {
      left[i] = (first * x[i]) + (between * y[i]);
      right[i] = (between * x[i]) + (second * y[i]);
    }
    return 2;
  }

  View<T, 2> s_;
  RowNumbers swaps_;
  View<T, 1> subdiagonal_;
  Index n_;
  /// The panel's columns of L D. What lies right of the panel awaits the update with them.
  View<T, 2> w_;
  Index first_ = 0; ///< The panel's first column.
  Index k_ = 0;     ///< The next column to eliminate.
};

/// L is below the diagonal of `factors`, and D on it and in `subdiagonal`. `sizes` has the size of
/// the block of D in each row.
template <class T>
void checkFactors(View<const T, 2> factors, View<const T, 1> subdiagonal, View<const T, 1> sizes,
                  const char *subject) {
  const Index n = sizes.size();
  checkFinite(column(sizes), Part::All, subject);
  checkPivots(sizes, subject);
  Scratch scratch;
  // The diagonal of |L| |D| |L|'. The elements of a block count apart: where constraints have a far
  // larger scale than the rest, its large one meets only tiny multipliers.
  const auto terms = scratch.array<double>(n);
  std::fill_n(terms.data(), n, 0.0);
  for (Index p = 0; p < n; ++p) {
    const double own = std::abs(factors(p, p));
    const double between = std::abs(subdiagonal(p));
    for (Index k = p + 1; k < n; ++k)
      terms(k) += own * factors(k, p) * factors(k, p);
    for (Index k = p + 2; between != 0 && k < n; ++k)
      terms(k) += 2 * std::abs(between * factors(k, p) * factors(k, p + 1));
  }
  checkFinite<double>(column(terms), Part::All, subject);

  WeakestPivot<T> weakest;
  for (Index k = 0; k < n; ++k)
    weakest.consider(k, sizes(k), terms(k));
  const auto isNoise = [&](Index k) {
    const auto growth = segment(terms, 0, k + 1);
    errorGrowth(unitLower(diagonalBlock(factors, 0, k + 1)), growth);
    const double variance = sumOver({0, k + 1}, [&](Index p) {
      const double across = p < k ? 2 * std::sqrt(growth(p)) * std::sqrt(growth(p + 1)) : 0;
      const double error = growth(p) * (std::abs(factors(p, p)) / double{sizes(k)}) +
                           across * (std::abs(subdiagonal(p)) / double{sizes(k)});
      return error * error;
    });
    return !(noise<T> * std::sqrt(variance) < 1);
  };
  if (weakest.isSingular(n, isNoise))
    fail(subject, singular);
}

} // namespace

template <class T>
void ldl(View<T, 2> s, RowNumbers p, View<T, 2> inverseD, const char *subject) {
  const Index n = p.size();
  if (n == 0)
    return;
  // The search for a pivot assumes that any two elements can be compared.
  checkFinite<T>(s, Part::Lower, subject);
  Scratch scratch;
  const Staged matrix(scratch, s, Order::ByColumns, Part::Lower);
  const auto subdiagonal = scratch.array<T>(n);
  const auto swaps = scratch.array<std::int32_t>(n);
  RookFactorization<T>(scratch, matrix.view(), swaps, subdiagonal).run();

  const auto d = diagonal(matrix.view());
  const auto sizes = scratch.array<T>(n);
  scale(0, inverseD);
  for (Index k = 0; k < n; ++k) {
    if (subdiagonal(k) == 0) {
      sizes(k) = std::abs(d(k));
      inverseD(1, k) = 1 / d(k);
      continue;
    }
    sizes(k) = sizes(k + 1) = std::abs(subdiagonal(k));
    const auto [first, between, second] = invertPair(d(k), subdiagonal(k), d(k + 1));
    inverseD(1, k) = first;
    inverseD(2, k) = inverseD(0, k + 1) = between;
    inverseD(1, ++k) = second;
  }
  checkFactors<T>(matrix.view(), subdiagonal, sizes, subject);
  swapsToRowNumbers(swaps, p);
}

TEXC_INSTANTIATE(ldl);

} // namespace texc
