// Cholesky and LU factorizations of banded matrices. LAPACK calls the BLAS for every column, which
// costs more than a narrow band's arithmetic, so those are factored here.
#include "dense/band_pivots.hpp"
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "dense/sums.hpp"
#include "instantiate.hpp"
#include "texc/band.hpp"
#include "texc/blas.hpp"

#include <fmt/core.h>

namespace texc {
using namespace dense;
namespace {

/// Whether LAPACK can take the band as it is, and would be faster.
template <class T>
bool suitsLapack(const Band<T> &a) {
  return a.lower >= 32 && a.matrix.stride(0) == 1 && a.matrix.stride(1) >= a.lower + a.upper &&
         a.matrix.stride(1) < fortran::largestInteger && orderOf(a) > 0 &&
         orderOf(a) <= fortran::largestInteger;
}

/// Returns false at a pivot that is not positive.
template <class T>
bool factorCholesky(Band<T> s) {
  const View<T, 2> l = s.matrix;
  if (suitsLapack(s)) {
    fortran::Info info;
    fortran::pbtrf<T>('L', orderOf(s), s.lower, l.data(), l.stride(1) + 1, info, 1);
    return info.value == 0;
  }
  for (Index k = 0; k < orderOf(s); ++k) {
    if (l(k, k) <= 0)
      return false;
    // The update does not wait for the square root.
    const T reciprocal = 1 / l(k, k);
    const T root = std::sqrt(l(k, k));
    const Index end = bandRows(s, k).end;
    l(k, k) = root;
    for (Index j = k + 1; j < end; ++j) {
      const T factor = l(j, k) * reciprocal;
      for (Index i = j; i < end; ++i)
        l(i, j) -= l(i, k) * factor;
      l(j, k) *= root * reciprocal;
    }
  }
  return true;
}

/// Leaves the factors as LAPACK's gbtrf does, but with `swaps` counted from 0.
template <class T>
void factorLu(Band<T> band, RowNumbers swaps) {
  const View<T, 2> a = band.matrix;
  const Index n = orderOf(band);
  if (suitsLapack(band) && swaps.stride(0) == 1) {
    fortran::Info info; // It can only report a zero pivot, which the caller finds.
    fortran::gbtrf<T>(n, n, band.lower, band.upper - band.lower, a.data() - band.upper,
                      a.stride(1) + 1, swaps.data(), info);
    for (Index k = 0; k < n; ++k)
      --swaps(k);
    return;
  }
  for (Index k = 0; k < n; ++k) {
    const Index bottom = bandRows(band, k).end;
    Index pivot = k;
    for (Index i = k + 1; i < bottom; ++i)
      if (std::abs(a(i, k)) > std::abs(a(pivot, k)))
        pivot = i;
    swaps(k) = static_cast<std::int32_t>(pivot);
    std::swap(a(k, k), a(pivot, k));
    for (Index i = k + 1; i < bottom && a(k, k) != 0; ++i)
      a(i, k) /= a(k, k);
    for (Index j = k + 1; j < bandColumns(band, k).end; ++j) {
      std::swap(a(k, j), a(pivot, j));
      const T factor = a(k, j);
      for (Index i = k + 1; i < bottom; ++i)
        a(i, j) -= a(i, k) * factor;
    }
  }
}

/// The last row of the inverse of the leading `count` rows and columns of a lower band.
template <class T>
View<T, 1> lastRowOfInverse(Scratch &scratch, Band<const T> l, Index count) {
  const auto y = scratch.array<T>(count);
  std::fill_n(y.data(), count, T{0});
  y(count - 1) = 1;
  l.matrix = diagonalBlock(l.matrix, 0, count);
  tbsm(1, transposed(l), column(y));
  return y;
}

template <class T>
void checkLu(Band<const T> band, RowNumbersInput swaps, const char *subject) {
  const View<const T, 2> a = band.matrix;
  WeakestPivot<T> weakest;
  for (Index k = 0; k < orderOf(band); ++k) {
    const double terms = sumPivotTerms(band, swaps, k);
    if (!std::isfinite(terms + a(k, k)))
      fail(subject, notFinite);
    weakest.consider(k, std::abs(a(k, k)), terms);
  }
  const auto isNoise = [&](Index k) {
    Scratch scratch;
    return !(
        noise<T> * estimatePivotError(band, swaps, k, scratch.array<double>(orderOf(band), 2)) < 1);
  };
  if (weakest.isSingular(orderOf(band), isNoise))
    fail(subject, singular);
}

} // namespace

void dense::checkRowCount(Index rows, const char *subject) {
  if (rows > fortran::largestInteger)
    fail(subject, fmt::format("has {} rows, too many for 32-bit row numbers", rows).c_str());
}

template <class T>
void bandCholesky(Band<T> s, const char *subject) {
  Scratch scratch;
  const auto original = scratch.array<T>(orderOf(s));
  const auto pivots = diagonal(s);
  copy(pivots, original);
  const bool completed = factorCholesky(s);
  checkFinite<T>(column(pivots), Part::All, subject);
  if (!completed)
    fail(subject, notPositiveDefinite);

  WeakestPivot<T> weakest;
  for (Index k = 0; k < orderOf(s); ++k)
    weakest.consider(k, double{pivots(k)} * pivots(k), original(k));
  const auto isNoise = [&](Index k) {
    const auto y = lastRowOfInverse<T>(scratch, s, k + 1);
    const double growth =
        sumOver({0, y.size()}, [&](Index i) { return double{original(i)} * y(i) * y(i); });
    return !(noise<T> * growth < 1);
  };
  if (weakest.isSingular(orderOf(s), isNoise))
    fail(subject, notPositiveDefinite);
}

template <class T>
void bandLu(Band<T> a, RowNumbers swaps, const char *subject) {
  checkRowCount(orderOf(a), subject);
  for (Index j = 0; j < orderOf(a); ++j)
    for (Index i = bandRows(a, j).begin; i < j - (a.upper - a.lower); ++i)
      a.matrix(i, j) = 0;
  factorLu(a, swaps);
  checkLu<T>(a, swaps, subject);
}

TEXC_INSTANTIATE(bandCholesky);
TEXC_INSTANTIATE(bandLu);

} // namespace texc
