// How the factorizations fail. Each has a quick test that most matrices pass, and looks at the
// others one at a time, in the way of texc/singularity.hpp.
#pragma once

#include "texc/fixed/matrix.hpp"
#include "texc/singularity.hpp"
#include "texc/status.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

using texc::detail::noise;
using texc::detail::WeakestPivot;
using texc::detail::weakRatio;

inline constexpr const char *singular = "$ is singular";
inline constexpr const char *notPositiveDefinite = "$ is not positive definite";
inline constexpr const char *notFinite = "$ has an element that is NaN or infinite";

/// `complaint` is the format of a failure, or null. T is the type of the elements.
template <class T>
constexpr Status report(const char *complaint, const char *subject, Index lane = 0) {
  if (!complaint)
    return {};
  return {TEXC_FAILED, complaint, {subject}, {}, laneCount<T> > 1 ? lane + 1 : 0};
}

/// Whether both a number and its reciprocal are positive and have all their digits.
template <class T>
TEXC_INLINE inline auto isOrdinary(T x) {
  constexpr Number<T> least = std::numeric_limits<Number<T>>::min();
  return x >= T(least) && x <= T(1 / least);
}

template <class T, Form F>
bool isFinite(Ref<T, F> a) {
  for (Index j = 0; j < F.columns; ++j)
    for (Index i = 0; i < F.rows; ++i)
      if (!std::isfinite(a.get(i, j)))
        return false;
  return true;
}

/// How far errors in each column of a lower triangle L carry into pivot k: element p is the sum
/// over i of (y(i) L(i, p))^2, where y' is row k of inv(L).
template <class T, Form F>
std::array<double, F.rows> errorGrowth(Ref<T, F> l, Index k) {
  std::array<double, F.rows> y{};
  std::array<double, F.rows> growth{};
  for (Index p = k; p >= 0; --p) {
    double rest = p == k ? 1 : 0;
    for (Index i = p + 1; i <= k; ++i) {
      const double term = y[i] * l.get(i, p);
      rest -= term;
      growth[p] += term * term;
    }
    y[p] = rest / l.get(p, p);
    growth[p] += rest * rest;
  }
  return growth;
}

template <class T, Form F>
double totalErrorGrowth(Ref<T, F> l, Index k) {
  double total = 0;
  for (const double part : errorGrowth(l, k))
    total += part;
  return total;
}

/// Moves one problem's elements, of those that `to` stores.
template <class U, Form A, class T, Form B>
TEXC_INLINE inline void copyLane(Ref<U, A> from, Ref<T, B> to, Index lane) {
  constexpr bool isSmall = B.rows * B.columns <= 64;
  forEach<B.columns, isSmall>([&](Index j) TEXC_INLINE {
    forEach<B.rows, isSmall>([&](Index i) TEXC_INLINE {
      if (B.isStored(i, j))
        setLane(to(i, j), lane, static_cast<Number<T>>(laneOf(from.get(i, j), lane)));
    });
  });
}

} // namespace detail

/// Fails if an element is zero or NaN.
template <class T, Form F>
TEXC_INLINE inline Status checkPivots(Ref<T, F> pivots, const char *subject = "the matrix") {
  for (Index i = 0; i < F.rows; ++i)
    if (const auto isGood = magnitude(pivots(i)) > Scalar<T>(0); !all(isGood)) [[unlikely]]
      for (Index lane = 0;; ++lane)
        if (!holdsIn(isGood, lane))
          return detail::report<Scalar<T>>(
              laneOf(pivots(i), lane) == 0 ? detail::singular : detail::notFinite, subject, lane);
  return {};
}

} // namespace texc::TEXC_FIXED
