// LU factorization with partial pivoting, with a vector along each row.
#pragma once

#include "texc/fixed/copies.hpp"
#include "texc/fixed/pivots.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// Brings up the row that has the largest element of column k. `rows(j, i)` is element (i, j).
template <bool IsUnrolled, class T, Index N, Index Width, class R>
TEXC_INLINE inline void choosePivot(Tile<T, N, N, Width> &rows, R (&numbers)[N], Index k) {
  const auto label = [](Index i) TEXC_INLINE {
    return R(static_cast<std::conditional_t<std::is_integral_v<R>, R, Number<T>>>(i));
  };
  T largest = magnitude(rows(k, k));
  R best = label(k);
  forRange<N, IsUnrolled>(k + 1, N, [&](Index i) TEXC_INLINE {
    const T candidate = magnitude(rows(k, i));
    best = select(candidate > largest, label(i), best);
    largest = select(candidate > largest, candidate, largest);
  });
  const auto exchange = [&](auto isChosen, Index i) TEXC_INLINE {
    const auto swap = [&](auto &a, auto &b) TEXC_INLINE {
      b = select(isChosen, std::exchange(a, select(isChosen, b, a)), b);
    };
    swap(numbers[k], numbers[i]);
    forEach<packsFor(N, Width)>([&](Index p)
                                    TEXC_INLINE { swap(rows.packs[k][p], rows.packs[i][p]); });
  };
  if constexpr (laneCount<T> == 1 && !IsUnrolled)
    exchange(true, best);
  else if (any(best != label(k)))
    forRange<N, IsUnrolled>(k + 1, N, [&](Index i) TEXC_INLINE { exchange(best == label(i), i); });
}

/// Clears column k below its pivot, and leaves the multipliers there.
template <bool IsUnrolled, class T, Index N, Index Width>
TEXC_INLINE inline void eliminateBelow(Tile<T, N, N, Width> &rows, Index k, auto multiplierOf) {
  constexpr Index height = packsFor(N, Width);
  const Index own = k / Width;
  const Index lane = k % Width;
  const auto head = rows.packs[k][own];
  forRange<N, IsUnrolled>(k + 1, N, [&](Index i) TEXC_INLINE {
    const T multiplier = multiplierOf(rows(k, i));
    auto &pack = rows.packs[i][own];
    pack = blend<Width>(lane + 1, Width, pack - (head * multiplier),
                        blend<Width>(lane, lane + 1, broadcast<Width>(multiplier), pack));
    forRange<height, IsUnrolled || Width != 1>(own + 1, height, [&](Index p) TEXC_INLINE {
      rows.packs[i][p] -= rows.packs[k][p] * multiplier;
    });
  });
}

/// Returns the factors, and sets the row numbers. A pivot of zero leaves its column as it is.
template <class R, class U, Form F>
TEXC_INLINE inline auto factorRows(Ref<U, F> a, R (&numbers)[F.rows]) {
  using T = std::remove_const_t<U>;
  constexpr Index n = F.rows;
  constexpr bool unrolled = n <= (laneCount<T> == 1 ? 8 : 4);
  auto rows = load<T, n <= 3 ? 1 : 0>(transposed(a));
  forEach<n>([&](Index i) TEXC_INLINE { numbers[i] = R(static_cast<Number<R>>(i)); });
  forEach<n - 1, unrolled>([&](Index k) TEXC_INLINE {
    choosePivot<unrolled>(rows, numbers, k);
    const T pivot = select(rows(k, k) == T(0), T(1), rows(k, k));
    // Equal rows must cancel exactly, so the multipliers are quotients.
    eliminateBelow<unrolled>(rows, k, [&](T element) TEXC_INLINE { return element / pivot; });
  });
  return rows;
}

/// What is wrong with the factors in `a`, if anything.
template <class T, Index N>
[[gnu::noinline]] const char *judgeLu(Matrix<T, N, N> a) {
  if (!isFinite(upper(a)))
    return notFinite;
  WeakestPivot<T> weakest;
  for (Index k = 0; k < N; ++k) {
    if (a(k, k) == 0)
      return singular;
    double terms = 0;
    for (Index p = 0; p < k; ++p)
      terms += std::abs(double{a(k, p)} * a(p, k));
    weakest.consider(k, std::abs(a(k, k)), terms);
  }
  const auto isNoise = [&](Index k) {
    const auto throughL = errorGrowth(unitLower(a), k);
    const auto throughU = errorGrowth(transposed(upper(a)), k);
    double variance = 0;
    for (Index p = 0; p <= k; ++p)
      variance += throughL[p] * throughU[p];
    return !(noise<T> * std::sqrt(variance) < 1);
  };
  return weakest.isSingular(N, isNoise) ? singular : nullptr;
}

} // namespace detail

/// A = P' L U, with a unit lower L and an upper U.
template <class T, Form F, class R, Form P>
TEXC_INLINE inline Status lu(Ref<T, F> a, Ref<R, P> p, const char *subject = "the matrix") {
  constexpr Index n = F.rows;
  return inlinedIf<(n <= 8)>([=]() TEXC_INLINE -> Status {
    R numbers[n];
    const auto rows = detail::factorRows(a, numbers);
    store(rows, transposed(a));
    auto isClear = T(0) == T(0);
    forEach<n, (n <= 8)>([&](Index k) TEXC_INLINE {
      p(k) = numbers[k];
      T terms = 0;
      forRange<n, (n <= 8)>(
          0, k, [&](Index i) TEXC_INLINE { terms += magnitude(rows(i, k) * rows(k, i)); });
      const T pivot = magnitude(rows(k, k));
      isClear =
          isClear && pivot > detail::weakRatio<Number<T>> * terms && detail::isOrdinary(pivot);
    });
    if (all(isClear)) [[likely]]
      return {};
    for (Index lane = 0; lane < laneCount<T>; ++lane)
      if (!holdsIn(isClear, lane)) {
        Array<Number<T>, n, n> one;
        detail::copyLane(a, one, lane);
        TEXC_TRY(detail::report<T>(detail::judgeLu<Number<T>, n>(one), subject, lane));
      }
    return {};
  });
}

/// As in texc/band.hpp, with the same factors and swaps. The test of singularity is that of `lu`.
template <class T, Form F, Form P>
Status bandLu(Ref<T, F> a, Ref<std::int32_t, P> swaps, const char *subject = "the matrix") {
  constexpr Index n = F.rows;
  Array<T, n, n> original;
  for (Index j = 0; j < n; ++j)
    for (Index i = std::max<Index>(j - F.above, 0); i < j - (F.above - F.below); ++i)
      a(i, j) = 0;
  copy(a, original);
  bool isClear = true;
  for (Index k = 0; k < n; ++k) {
    const Index bottom = std::min(n, k + F.below + 1);
    Index best = k;
    for (Index i = k; i < bottom; ++i)
      best = std::abs(a(i, k)) > std::abs(a(best, k)) ? i : best;
    swaps(k) = static_cast<std::int32_t>(best);
    for (Index j = k; j < std::min(n, k + F.above + 1); ++j)
      std::swap(a(k, j), a(best, j));
    T terms = 0;
    for (Index i = std::max<Index>(k - F.above, 0); i < k; ++i)
      terms += std::abs(a(i, k));
    isClear &= std::abs(a(k, k)) > detail::weakRatio<T> * terms && std::isfinite(a(k, k));
    for (Index i = k + 1; i < bottom; ++i) {
      a(i, k) /= a(k, k);
      for (Index j = k + 1; j < std::min(n, k + F.above + 1); ++j)
        a(i, j) -= a(i, k) * a(k, j);
    }
  }
  Array<std::int32_t, n> rows;
  return isClear ? Status() : lu(original, rows, subject);
}

} // namespace texc::TEXC_FIXED
