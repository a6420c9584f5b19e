// Cholesky factorizations of definite and semidefinite matrices.
#pragma once

#include "texc/fixed/copies.hpp"
#include "texc/fixed/pivots.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// Takes from the `Count` columns of `l` from `first` on what the columns before them account for.
template <Index Count, Index N, bool IsUnrolled, class Factor>
TEXC_INLINE inline void updatePanel(Factor &l, Index first) {
  forRange<Factor::height, IsUnrolled>(
      first / Factor::width, Factor::height, [&](Index p) TEXC_INLINE {
        typename Factor::Part sums[Count];
        forEach<Count>([&](Index j) TEXC_INLINE { sums[j] = l.packs[first + j][p]; });
        forRange<N, IsUnrolled>(0, first, [&](Index k) TEXC_INLINE {
          forEach<Count>([&](Index j) TEXC_INLINE { sums[j] -= l.packs[k][p] * l(first + j, k); });
        });
        forEach<Count>([&](Index j) TEXC_INLINE { l.packs[first + j][p] = sums[j]; });
      });
}

/// Factors such a panel. The next pivot waits only for a division, and the root is taken meanwhile.
template <Index Count, bool IsUnrolled, class T, Index N, Index Width>
TEXC_INLINE inline void factorPanel(Tile<T, N, N, Width> &l, Index first, const auto &onPivot) {
  constexpr Index height = packsFor(N, Width);
  // The block on the diagonal is factored first, as scalars.
  T corner[Count][Count];
  T ratios[Count][Count];
  T scales[Count];
  forEach<Count * Count>([&](Index n) TEXC_INLINE {
    corner[n / Count][n % Count] = l(first + (n % Count), first + (n / Count));
  });
  forEach<Count>([&](Index k) TEXC_INLINE {
    const T pivot = corner[k][k];
    onPivot(first + k, pivot);
    const T reciprocal = T(1) / pivot;
    corner[k][k] = squareRoot(pivot);
    scales[k] = corner[k][k] * reciprocal;
    forRange<Count>(k + 1, Count, [&](Index j) TEXC_INLINE {
      ratios[k][j] = corner[k][j] * reciprocal;
      forRange<Count>(j, Count,
                      [&](Index i) TEXC_INLINE { corner[j][i] -= corner[k][i] * ratios[k][j]; });
    });
  });
  forRange<height, IsUnrolled>(first / Width, height, [&](Index p) TEXC_INLINE {
    Pack<T, Width> columns[Count];
    forEach<Count>([&](Index j) TEXC_INLINE {
      columns[j] = l.packs[first + j][p];
      forRange<Count>(0, j, [&](Index k) TEXC_INLINE { columns[j] -= columns[k] * ratios[k][j]; });
      const Index lane = first + j - (p * Width);
      l.packs[first + j][p] =
          blend<Width>(lane, lane + 1, broadcast<Width>(corner[j][j]), columns[j] * scales[j]);
    });
  });
}

/// Takes column k out of what is left of a symmetric matrix.
template <class T, Index N>
void eliminateColumn(Matrix<T, N, N> s, Index k) {
  s(k, k) = std::sqrt(s(k, k));
  for (Index i = k + 1; i < N; ++i)
    s(i, k) /= s(k, k);
  for (Index j = k + 1; j < N; ++j)
    for (Index i = j; i < N; ++i)
      s(i, j) -= s(i, k) * s(j, k);
}

/// The factorization for a matrix that is nearly singular, or near the end of the range.
template <class T, Index N>
[[gnu::cold, gnu::noinline]] const char *factorCarefully(Matrix<T, N, N> s) {
  if (!isFinite(lower(s)))
    return notFinite;
  Array<T, N> original;
  copy(diagonal(s), original);
  WeakestPivot<T> weakest;
  for (Index k = 0; k < N; ++k) {
    if (!(s(k, k) > 0))
      return notPositiveDefinite;
    weakest.consider(k, s(k, k), original(k));
    eliminateColumn<T, N>(s, k);
  }
  const auto isNoise = [&](Index k) { return !(noise<T> * totalErrorGrowth(lower(s), k) < 1); };
  return weakest.isSingular(N, isNoise) ? notPositiveDefinite : nullptr;
}

/// Factors with diagonal pivoting, and tells whether what that leaves out is within `tolerance` of
/// the largest element.
template <class T, Index N>
bool factorSemidefinite(Matrix<T, N, N> s, Vector<std::int32_t, N> p, T tolerance) {
  T largest = 0;
  for (std::int32_t i = 0; i < N; ++i) {
    largest = std::max(largest, s(i, i));
    p(i) = i;
  }
  const T negligible = 4 * std::sqrt(T{N}) * std::numeric_limits<T>::epsilon() * largest;
  Index rank = 0;
  for (; rank < N; ++rank) {
    Index best = rank;
    for (Index i = rank; i < N; ++i)
      best = s(i, i) > s(best, best) ? i : best;
    if (!(s(best, best) > negligible))
      break;
    const auto at = [&](Index i, Index j) -> T & { return s(std::max(i, j), std::min(i, j)); };
    for (Index i = 0; i < N; ++i)
      if (i != rank && i != best)
        std::swap(at(i, rank), at(i, best));
    std::swap(s(rank, rank), s(best, best));
    std::swap(p(rank), p(best));
    eliminateColumn<T, N>(s, rank);
  }
  bool isNegligible = true;
  for (Index j = rank; j < N; ++j)
    for (Index i = j; i < N; ++i)
      isNegligible &= std::abs(std::exchange(s(i, j), 0)) <= tolerance * largest;
  return isNegligible;
}

/// First with the diagonal scaled to about 1, by powers of two, so that small variances count as
/// much as large ones.
template <class T, Index N>
[[gnu::noinline]] const char *factorWithPivots(Matrix<T, N, N> s, Vector<std::int32_t, N> p) {
  using Limits = std::numeric_limits<T>;
  if (!isFinite(lower(s)))
    return notFinite;
  Array<T, N> roots;
  Array<T, N, N> scaled;
  for (Index i = 0; i < N; ++i) {
    roots(i) = std::ldexp(T{1}, std::ilogb(std::sqrt(std::max(s(i, i), Limits::min()))));
    for (Index j = 0; j <= i; ++j)
      scaled(i, j) = s(i, j) / roots(i) / roots(j);
  }
  if (!factorSemidefinite<T, N>(scaled, p, static_cast<T>(noise<T>) * std::sqrt(T{N})))
    return factorSemidefinite<T, N>(s, p, std::sqrt(Limits::epsilon()))
               ? nullptr
               : "$ is not positive semidefinite";
  for (Index i = 0; i < N; ++i)
    for (Index j = 0; j <= i; ++j)
      s(i, j) = scaled(i, j) * roots(p(i));
  return nullptr;
}

} // namespace detail

/// S = L L', with L in the lower triangle. S stays as it is if that fails.
template <class T, Form F>
TEXC_INLINE inline Status cholesky(Ref<T, F> s, const char *subject = "the matrix") {
  constexpr Index n = F.rows;
  constexpr Index width = n <= 6 ? 1 : widthFor<T>(n);
  constexpr bool unrolled = Tile<T, n, n, width>::isSmall;
  return inlinedIf<unrolled>([=]() TEXC_INLINE -> Status {
    auto l = load<T, width>(lower(s));
    auto isClear = T(0) == T(0);
    forBlocks<n, 4, unrolled>([&]<Index Count>(Index first) TEXC_INLINE {
      detail::updatePanel<Count, n, unrolled>(l, first);
      detail::factorPanel<Count, unrolled>(l, first, [&](Index k, T pivot) TEXC_INLINE {
        isClear =
            isClear && pivot > detail::weakRatio<Number<T>> * s(k, k) && detail::isOrdinary(pivot);
      });
    });
    if (all(isClear)) [[likely]] {
      store(l, lower(s));
      return {};
    }
    Array<T, n, n> mended;
    store(l, mended);
    for (Index lane = 0; lane < laneCount<T>; ++lane)
      if (!holdsIn(isClear, lane)) {
        Array<Number<T>, n, n> one;
        detail::copyLane(lower(s), one, lane);
        TEXC_TRY(detail::report<T>(detail::factorCarefully<Number<T>, n>(one), subject, lane));
        detail::copyLane(one, mended, lane);
      }
    copy(mended, lower(s));
    return {};
  });
}

TEXC_INLINE inline Status bandCholesky(const auto &s, const char *subject = "the matrix") {
  return cholesky(s, subject);
}

/// S = P' L L' P, for a semidefinite S. The columns of L past the rank are zero.
template <class T, Form F, Form P>
TEXC_INLINE inline Status pivotedCholesky(Ref<T, F> s, Ref<std::int32_t, P> p,
                                          const char *subject = "the matrix") {
  for (std::int32_t i = 0; i < F.rows; ++i)
    p(i) = i;
  if (cholesky(s, subject))
    return {};
  Array<T, F.rows, F.rows> factor;
  Array<std::int32_t, F.rows> rows;
  copy(lower(s), factor);
  TEXC_TRY(detail::report<T>(detail::factorWithPivots<T, F.rows>(factor, rows), subject));
  copy(factor, lower(s));
  copy(rows, p);
  return {};
}

} // namespace texc::TEXC_FIXED
