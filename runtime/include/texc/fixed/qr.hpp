// Householder QR factorization, and products with its Q. The reflectors are stored as the library
// stores them.
#pragma once

#include "texc/fixed/reductions.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

/// Turns the elements of x from k on into a reflector, which takes them to x(k) and zeros. Returns
/// its scale. The reflector's first element is 1, and is not stored.
template <class T, Index M>
T makeReflector(Vector<T, M> x, Index k) {
  using Limits = std::numeric_limits<T>;
  Array<T, M> tail;
  for (Index i = 0; i < M; ++i)
    tail(i) = i > k ? x(i) : 0;
  T rest = norm(tail);
  if (rest == 0)
    return 0;
  // A subnormal length has too few digits for the reflector to be orthogonal.
  constexpr T least = Limits::min() / Limits::epsilon();
  const T unit = std::max(rest, std::abs(x(k))) < least ? least : 1;
  if (unit != 1) {
    for (Index i = 0; i < M; ++i)
      tail(i) /= unit;
    rest = norm(tail);
  }
  const T first = x(k) / unit;
  const T length = -std::copysign(std::hypot(first, rest), first);
  const T head = first - length;
  for (Index i = k + 1; i < M; ++i)
    x(i) = tail(i) / head;
  x(k) = length * unit;
  return -head / length;
}

/// Applies the reflector in column k of `reflectors` to the columns of C from `first` on.
template <class U, Form A, class T, Form C>
void reflect(Ref<U, A> reflectors, Index k, T scale, Ref<T, C> c, Index first = 0) {
  if (scale == 0)
    return;
  Array<T, C.rows> formed;
  for (Index i = 0; i < C.rows; ++i)
    formed(i) = i > k ? reflectors(i, k) : T(i == k ? 1 : 0);
  const auto v = load<T>(formed);
  for (Index j = first; j < C.columns; ++j) {
    const auto column = block<C.rows, 1>(c, 0, j);
    auto step = v;
    accumulate(-scale * dot(formed, column), step, 1, column);
  }
}

template <class T, Form R>
const char *judgeRank(Ref<T, R> r) {
  WeakestPivot<T> weakest;
  for (Index k = 0; k < R.rows; ++k) {
    const T length = norm(block<R.rows, 1>(r, 0, k));
    if (!std::isfinite(length))
      return notFinite;
    weakest.consider(k, std::abs(r(k, k)), length);
  }
  const auto isNoise = [&](Index k) {
    return r(k, k) == 0 || !(noise<T> * std::sqrt(totalErrorGrowth(transposed(upper(r)), k)) < 1);
  };
  return weakest.isSingular(R.rows, isNoise) ? "$ does not have full rank" : nullptr;
}

/// C = Q C, with the square Q.
template <class U, Form A, class T, Form C>
void reflectAll(Ref<U, A> reflectors, const auto &scales, Ref<T, C> c) {
  for (Index k = std::min(A.rows, A.columns) - 1; k >= 0; --k)
    reflect(reflectors, k, T{scales(k)}, c);
}

} // namespace detail

/// A = P' Q R. Dependent columns are an error only if there is a subject.
template <class T, Form A, Form P, Form S, Form R>
Status pivotedQr(Ref<T, A> a, Ref<std::int32_t, P> p, Ref<T, S> scales, Ref<T, R> r,
                 const char *subject = nullptr) {
  constexpr Index m = A.rows;
  constexpr Index n = A.columns;
  Array<T, m, n> work;
  copy(a, work);
  fill(0, scales);
  for (std::int32_t i = 0; i < m; ++i)
    p(i) = i;
  for (Index k = 0; k < std::min(m, n); ++k) {
    Index best = k;
    for (Index i = k; i < m; ++i)
      best = std::abs(work(i, k)) > std::abs(work(best, k)) ? i : best;
    std::swap(p(k), p(best));
    for (Index j = 0; j < n; ++j)
      std::swap(work(k, j), work(best, j));
    scales(k) = detail::makeReflector<T, m>({&work(0, k)}, k);
    detail::reflect(work, k, scales(k), work, k + 1);
  }
  copy(work, a);
  for (Index j = 0; j < n; ++j)
    for (Index i = 0; i < n; ++i)
      r(i, j) = i <= j && i < m ? work(i, j) : 0;
  return detail::report<T>(subject ? detail::judgeRank(r) : nullptr, subject);
}

/// C = alpha Q B, with the thin Q.
template <class U, Form A, class V, Form B, class T, Form C>
void applyQ(Scalar<T> alpha, Ref<U, A> reflectors, const auto &scales, Ref<V, B> b, Ref<T, C> c) {
  Array<T, C.rows, C.columns> work;
  for (Index j = 0; j < C.columns; ++j)
    for (Index i = 0; i < C.rows; ++i)
      work(i, j) = i < B.rows ? alpha * b(i, j) : 0;
  detail::reflectAll(reflectors, scales, work);
  copy(work, c);
}

/// C = alpha Q' B. The reflectors are transposed too.
template <class U, Form A, class V, Form B, class T, Form C>
void applyQTransposed(Scalar<T> alpha, Ref<U, A> reflectors, const auto &scales, Ref<V, B> b,
                      Ref<T, C> c) {
  Array<T, B.rows, B.columns> work;
  copy(b, work);
  for (Index k = 0; k < std::min(A.rows, A.columns); ++k)
    detail::reflect(transposed(reflectors), k, T{scales(k)}, work);
  for (Index j = 0; j < C.columns; ++j)
    for (Index i = 0; i < C.rows; ++i)
      c(i, j) = i < B.rows ? alpha * work(i, j) : 0;
}

/// [A; B] = Q R. `q` receives the rows of the thin Q that lie beside A.
template <class U, Form A, class V, Form B, class T, Form Q, Form R>
Status stackedQr(Ref<U, A> a, [[maybe_unused]] Ref<V, B> b, Ref<T, Q> q, Ref<T, R> r,
                 const char *subject = nullptr) {
  constexpr Index m = A.rows + B.rows;
  constexpr Index n = A.columns;
  Array<T, m, n> stacked;
  Array<std::int32_t, m> p;
  Array<T, n> scales;
  copy(a, block<A.rows, n>(stacked, 0, 0));
  if constexpr (B.rows > 0)
    copy(b, block<B.rows, n>(stacked, A.rows, 0));
  TEXC_TRY(pivotedQr(stacked, p, scales, r, subject));
  Array<T, m, n> thin;
  fill(0, thin);
  fill(1, diagonal(thin));
  detail::reflectAll(stacked, scales, thin);
  scatterRows(1, p, thin, stacked);
  copy(block<A.rows, n>(stacked, 0, 0), q);
  return {};
}

} // namespace texc::TEXC_FIXED
