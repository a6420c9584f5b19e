// The kernels of texc/blas.hpp and texc/band.hpp that only move elements.
#pragma once

#include "texc/fixed/tile.hpp"
#include "texc/status.hpp"

namespace texc::TEXC_FIXED {

/// B = A, in the part that B stores. B may be the array of A.
template <class U, Form A, class T, Form B>
  requires(A.rows == B.rows && A.columns == B.columns)
TEXC_INLINE inline void copy(Ref<U, A> a, Ref<T, B> b) {
  if constexpr (detail::movesByRows<2>(B) || (B.rows == 1 && B.columns > 1))
    copy(transposed(a), transposed(b));
  else
    store(load<T>(a), b);
}

TEXC_INLINE inline void copyTriangle(const auto &t, const auto &b) { copy(t, b); }
TEXC_INLINE inline void reshape(const auto &a, const auto &b) { copy(a, b); }
TEXC_INLINE inline void packBand(const auto &a, const auto &b) { copy(a, b); }
TEXC_INLINE inline void unpackBand(const auto &a, const auto &b) { copy(a, b); }
TEXC_INLINE inline void symmetrize(const auto &s) { copy(symmetric(s), s); }

template <class U, Form A, class T, Form B>
TEXC_INLINE inline void bandAdd(Scalar<T> alpha, Ref<U, A> a, Scalar<T> beta, Ref<T, B> c) {
  auto tile = load<T>(a);
  accumulate(alpha, tile, beta, c);
}

template <class U, Form A, class T, Form B>
TEXC_INLINE inline void halve(Ref<U, A> s, Ref<T, B> t) {
  auto tile = load<T>(lower(s));
  tile.forEachPack([&](auto &pack, Index top, Index j) TEXC_INLINE {
    pack = blend<decltype(tile)::width>(j - top, j - top + 1, pack * T(0.5), pack);
  });
  store(tile, lower(t));
}

template <class T, Form F>
TEXC_INLINE inline void fill(Scalar<T> value, Ref<T, F> a) {
  for (Index j = 0; j < F.columns; ++j)
    for (Index i = 0; i < F.rows; ++i)
      a(i, j) = value;
}

/// x = 1, 2, 3, ...
template <class T, Form F>
TEXC_INLINE inline void positions(Ref<T, F> x) {
  for (Index i = 0; i < F.rows; ++i)
    x(i) = static_cast<Number<T>>(i + 1);
}

/// C = alpha P B. In a batch each problem has its own row numbers, which are then of type T.
template <class R, Form P, class U, Form B, class T, Form C>
TEXC_INLINE inline void gatherRows(Scalar<T> alpha, Ref<R, P> p, Ref<U, B> b, Ref<T, C> c) {
  for (Index j = 0; j < C.columns; ++j)
    for (Index i = 0; i < C.rows; ++i)
      if constexpr (std::is_integral_v<R>) {
        c(i, j) = alpha * b(p(i), j);
      } else {
        T chosen = b(0, j);
        for (Index row = 1; row < C.rows; ++row)
          chosen = select(p(i) == T(static_cast<Number<T>>(row)), b(row, j), chosen);
        c(i, j) = alpha * chosen;
      }
}

/// C = alpha P' B.
template <class R, Form P, class U, Form B, class T, Form C>
TEXC_INLINE inline void scatterRows(Scalar<T> alpha, Ref<R, P> p, Ref<U, B> b, Ref<T, C> c) {
  for (Index j = 0; j < C.columns; ++j)
    for (Index i = 0; i < C.rows; ++i)
      if constexpr (std::is_integral_v<R>) {
        c(p(i), j) = alpha * b(i, j);
      } else {
        T chosen = b(0, j);
        for (Index row = 1; row < C.rows; ++row)
          chosen = select(p(row) == T(static_cast<Number<T>>(i)), b(row, j), chosen);
        c(i, j) = alpha * chosen;
      }
}

template <class T, Form A, Form P>
Status findPermutation(Ref<T, A> a, Ref<std::int32_t, P> p, const char *subject = "the matrix") {
  std::array<bool, A.rows> isTaken{};
  for (Index i = 0; i < A.rows; ++i) {
    Index nonzeros = 0;
    for (std::int32_t j = 0; j < A.rows; ++j)
      if (a(i, j) != 0) {
        ++nonzeros;
        p(i) = j;
      }
    if (nonzeros != 1 || a(i, p(i)) != 1 || std::exchange(isTaken[p(i)], true))
      return {TEXC_FAILED, "$ is not a permutation matrix", {subject}};
  }
  return {};
}

} // namespace texc::TEXC_FIXED
