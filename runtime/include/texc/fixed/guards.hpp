// The tests of texc/guards.hpp, with the same limits. A failure is a status.
#pragma once

#include "texc/fixed/products.hpp"
#include "texc/fixed/reductions.hpp"
#include "texc/fixed/triangular.hpp"
#include "texc/probes.hpp"

namespace texc {

/// Counts a fallback for `texc::fallbacks`. It is null in a program without the library.
[[gnu::weak]] void recordFallback(const Status &cause);

namespace TEXC_FIXED {

inline void recordFallback(Status cause) {
  if (void (*const record)(const Status &) = texc::recordFallback)
    record(cause);
}

template <class T, Form F>
TEXC_INLINE inline void probe(Ref<T, F> p) {
  static constexpr auto values = [] {
    std::array<T, F.rows * F.columns> all{};
    for (Index n = 0; n < F.rows * F.columns; ++n)
      all[n] = static_cast<T>(texc::detail::probeElement(n % F.rows, n / F.rows));
    return all;
  }();
  copy(Matrix<const T, F.rows, F.columns>{values.data()}, p);
}

template <class U, Form A, class T, Form B>
void scramble(Ref<U, A> a, Ref<T, B> b) {
  for (Index j = 0; j < B.columns; ++j)
    for (Index i = 0; i < B.rows; ++i)
      b(i, j) = texc::detail::isFlipped(i, j) ? -a(i, j) : a(i, j);
}

template <class T, Form F>
Status expectClose(Ref<T, F> actual, const auto &expected, const auto &sensitivity,
                   const char *subject) {
  return texc::detail::testCloseness<Scalar<T>>(actual.matrix(), expected.matrix(),
                                                sensitivity.matrix(), norm(expected),
                                                norm(sensitivity), subject);
}

template <class T, Form F>
Status expectFullRank(Scalar<T> limit, Ref<T, F> once, const auto &twice, const auto &solvedOnce,
                      const auto &solvedTwice, const char *subject) {
  return texc::detail::testCondition<Scalar<T>>(double{norm(twice)} / norm(once) *
                                                    (double{norm(solvedTwice)} / norm(solvedOnce)),
                                                limit, F.rows, subject);
}

namespace detail {

/// With a unit diagonal, the least eigenvalue of L L' is at least its determinant over e. So from
/// this determinant on, a matrix is conditioned well enough, as most small ones are.
template <class T>
TEXC_INLINE inline T leastDeterminant() {
  return 3 * std::sqrt(std::numeric_limits<T>::epsilon());
}

/// One step of inverse iteration on L L', scaled to a unit diagonal.
template <class T, Index N>
[[gnu::noinline]] bool isConditioned(Matrix<T, N, N> l) {
  Array<T, N> lengths;
  Array<T, N> x;
  rowDots(1, lower(l), lower(l), lengths);
  probe(x);
  T shortest = std::numeric_limits<T>::infinity();
  for (Index i = 0; i < N; ++i) {
    lengths(i) = std::sqrt(lengths(i));
    shortest = std::min(shortest, lengths(i));
    x(i) *= lengths(i);
  }
  trsv(1, lower(l), x);
  const T half = norm(x);
  trsv(1, transposed(lower(l)), x);
  for (Index i = 0; i < N; ++i)
    x(i) *= lengths(i);
  return texc::detail::keepsHalfTheDigits<T>(shortest, half, norm(x));
}

} // namespace detail

template <class U, Form F>
TEXC_INLINE inline Status expectConditioned(Ref<U, F> l, const char *subject) {
  using T = Scalar<U>;
  using N = Number<U>;
  constexpr Index n = F.rows;
  T determinant = 1;
  auto isClear = determinant == determinant;
  forEach<n, (n <= 8)>([&](Index i) TEXC_INLINE {
    T squares = 0;
    forRange<n, (n <= 8)>(0, i + 1, [&](Index j) TEXC_INLINE { squares += l(i, j) * l(i, j); });
    isClear = isClear && detail::isModerate(squares);
    if (i > 0)
      determinant *= l(i, i) * l(i, i) / squares;
  });
  isClear = isClear && determinant >= detail::leastDeterminant<N>();
  if (all(isClear)) [[likely]]
    return {};
  for (Index lane = 0; lane < laneCount<T>; ++lane) {
    Array<N, n, n> one;
    detail::copyLane(l, one, lane);
    if (!holdsIn(isClear, lane) && !detail::isConditioned<N, n>(one))
      return texc::detail::expect(false, texc::detail::illConditioned, subject,
                                  laneCount<T> > 1 ? lane + 1 : 0);
  }
  return {};
}

template <class U, Form S>
Status expectFactor(Ref<U, S> s, const auto &l, const auto &p, const char *subject) {
  using T = Scalar<U>;
  constexpr Index n = S.rows;
  Array<T, n> weights;
  Array<T, n> x;
  Array<T, n> direct;
  Array<T, n> factored;
  probe(x);
  for (Index i = 0; i < n; ++i) {
    weights(i) = 1 / std::sqrt(std::max(s(i, i), std::numeric_limits<T>::min()));
    x(i) *= weights(i);
  }
  symv(1, s, x, 0, direct);
  gatherRows(1, p, x, factored);
  trmv(1, transposed(l), factored);
  trmv(1, l, factored);
  return texc::detail::testImages<T>(weights.vector(), direct.vector(), factored.vector(),
                                     p.vector(), subject);
}

/// Stands in for a safe plan that could not be made.
constexpr Status refuse(const char *message) { return {TEXC_FAILED, "$", {message}}; }

} // namespace TEXC_FIXED
} // namespace texc
