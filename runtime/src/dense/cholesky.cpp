// Cholesky factorizations of definite and semidefinite matrices.
#include "dense/packed.hpp"
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

namespace texc {
using namespace dense;
namespace {

/// Returns false at a pivot that is not positive.
template <class T>
bool factor(View<T, 2> s) {
  const Index n = s.extent(0);
  if (n > smallOrder && prefersPacked(n, n, n)) {
    const Index cut = std::min(splitPoint(n), packedTriangleOrder);
    const auto below = block(s, cut, 0, n - cut, cut);
    if (!factor(diagonalBlock(s, 0, cut)))
      return false;
    trsm(1, lower(diagonalBlock(s, 0, cut)), transposed(below));
    syrk(-1, below, 1, diagonalBlock(s, cut, n - cut));
    return factor(diagonalBlock(s, cut, n - cut));
  }
  Scratch scratch;
  const Staged matrix(scratch, s, Order::Either, Part::Lower);
  fortran::Info info;
  fortran::potrf<T>(matrix.uplo(), s.extent(0), matrix.data(), matrix.ld(), info, 1);
  return info.value == 0;
}

/// Factors S, and tells whether it is positive definite to working precision.
template <class T>
bool factorDefinite(View<T, 2> s, const char *subject) {
  Scratch scratch;
  const auto original = scratch.array<T>(s.extent(0));
  copy(diagonal(s), original);
  const bool completed = factor(s);
  // A NaN anywhere in a row spreads to its pivot.
  checkFinite<T>(column(diagonal(s)), Part::All, subject);
  if (!completed)
    return false;
  WeakestPivot<T> weakest;
  for (Index k = 0; k < original.size(); ++k)
    weakest.consider(k, double{s(k, k)} * s(k, k), original(k));
  return !weakest.isSingular(original.size(), [&](Index k) {
    return !(noise<T> * totalErrorGrowth<T>(lower(diagonalBlock(s, 0, k + 1))) < 1);
  });
}

/// Whether the part of P S P' that the first `rank` columns of L leave out is within `tolerance`.
template <class T>
bool remainderIsNegligible(View<const T, 2> s, RowNumbersInput p, View<const T, 2> l, Index rank,
                           T tolerance) {
  const Index rest = p.size() - rank;
  Scratch scratch;
  const auto remainder = scratch.array<T>(rest, rest);
  forEachElement(remainder, Part::Lower, [=](Index i, Index j) {
    const auto [column, row] = std::minmax(p(rank + i), p(rank + j));
    remainder(i, j) = s(row, column);
  });
  syrk(-1, block(l, rank, 0, rest, rank), 1, remainder);
  for (Index j = 0; j < rest; ++j)
    for (Index i = j; i < rest; ++i)
      if (!(std::abs(remainder(i, j)) <= tolerance))
        return false;
  return true;
}

/// Factors `original` into `l` with diagonal pivoting, and tells whether what that leaves out is
/// within `tolerance` of the largest element.
template <class T>
bool factorSemidefinite(View<const T, 2> original, View<T, 2> l, RowNumbers p, T tolerance) {
  const Index n = p.size();
  T largest = 0;
  for (Index i = 0; i < n; ++i)
    largest = std::max(largest, original(i, i));
  Scratch scratch;
  const Staged factor(scratch, l, Order::ByColumns, Part::Lower, Use::Write);
  copyPart(original, factor.view(), Part::Lower);
  const auto pivots = scratch.array<std::int32_t>(n);
  std::int32_t rank = 0;
  fortran::Info info; // It only repeats that the rank is not full.
  fortran::pstrf<T>('L', n, factor.data(), factor.ld(), pivots.data(), rank,
                    static_cast<T>(negligiblePivot<T>(n) * largest), scratch.array<T>(2 * n).data(),
                    info, 1);
  for (Index i = 0; i < n; ++i)
    p(i) = pivots(i) - 1;
  scale(0, diagonalBlock(factor.view(), rank, n - rank), Part::Lower);
  // pstrf stops as soon as no positive pivot is left, whatever else is.
  return remainderIsNegligible<T>(original, p, factor.view(), rank, tolerance * largest);
}

/// The same with the diagonal scaled to about 1, so that small variances count as much as large
/// ones. The scales are powers of two, and so exact.
template <class T>
bool factorEquilibrated(View<const T, 2> original, View<T, 2> l, RowNumbers p) {
  const Index n = p.size();
  Scratch scratch;
  const auto roots = scratch.array<T>(n);
  const auto scaled = scratch.array<T>(n, n);
  for (Index i = 0; i < n; ++i)
    roots(i) = std::ldexp(
        T{1}, std::ilogb(std::sqrt(std::max(original(i, i), std::numeric_limits<T>::min()))));
  forEachElement(scaled, Part::Lower,
                 [=](Index i, Index j) { scaled(i, j) = original(i, j) / roots(i) / roots(j); });
  if (!factorSemidefinite<T>(scaled, l, p, noise<T> * std::sqrt(static_cast<T>(n))))
    return false;
  forEachElement(l, Part::Lower, [=](Index i, Index j) { l(i, j) *= roots(p(i)); });
  return true;
}

} // namespace

template <class T>
void cholesky(View<T, 2> s, const char *subject) {
  if (!factorDefinite(s, subject))
    fail(subject, notPositiveDefinite);
}

template <class T>
void pivotedCholesky(View<T, 2> s, RowNumbers p, const char *subject) {
  const Index n = p.size();
  Scratch scratch;
  const auto original = scratch.array<T>(n, n);
  copyPart(s, original, Part::Lower);
  // Pivoting is several times slower, and most matrices that may be singular are not.
  if (factorDefinite(s, subject)) {
    for (std::int32_t i = 0; i < n; ++i)
      p(i) = i;
    return;
  }
  checkFinite<T>(original, Part::Lower, subject);
  if (!factorEquilibrated<T>(original, s, p) &&
      !factorSemidefinite<T>(original, s, p, std::sqrt(std::numeric_limits<T>::epsilon())))
    fail(subject, notSemidefinite);
}

TEXC_INSTANTIATE(cholesky);
TEXC_INSTANTIATE(pivotedCholesky);

} // namespace texc
