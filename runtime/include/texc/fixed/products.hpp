// The products of texc/blas.hpp and texc/band.hpp, with the same meanings.
#pragma once

#include "texc/fixed/multiply.hpp"

namespace texc::TEXC_FIXED {

TEXC_INLINE inline void gemm(auto alpha, const auto &a, const auto &b, auto beta, const auto &c) {
  detail::multiply(alpha, a, b, beta, c);
}

TEXC_INLINE inline void gemv(auto alpha, const auto &a, const auto &x, auto beta, const auto &y) {
  gemm(alpha, a, x, beta, y);
}

TEXC_INLINE inline void gbmm(auto alpha, const auto &a, const auto &b, auto beta, const auto &c) {
  gemm(alpha, a, b, beta, c);
}

TEXC_INLINE inline void bandProduct(auto alpha, const auto &a, const auto &b, const auto &c) {
  gemm(alpha, a, b, 0, c);
}

/// The product is its own transpose, so either may be taken.
template <class U, Form A, class V, Form B, class T, Form S>
TEXC_INLINE inline void gemmt(Scalar<T> alpha, Ref<U, A> a, Ref<V, B> b, Scalar<T> beta,
                              Ref<T, S> s) {
  // In a tie an input is on the right, since numbers are broadcast from memory at no cost.
  constexpr Index direct = detail::countInstructions<T>(A, B, S);
  constexpr Index swapped = detail::countInstructions<T>(B.transposed(), A.transposed(), S);
  if constexpr (swapped < direct ||
                (swapped == direct && std::is_const_v<U> && !std::is_const_v<V>))
    gemm(alpha, transposed(b), transposed(a), beta, lower(s));
  else
    gemm(alpha, a, b, beta, lower(s));
}

TEXC_INLINE inline void symm(auto alpha, const auto &s, const auto &b, auto beta, const auto &c) {
  gemm(alpha, symmetric(s), b, beta, c);
}

TEXC_INLINE inline void symv(auto alpha, const auto &s, const auto &x, auto beta, const auto &y) {
  symm(alpha, s, x, beta, y);
}

TEXC_INLINE inline void syrk(auto alpha, const auto &a, auto beta, const auto &s) {
  gemmt(alpha, a, transposed(a), beta, s);
}

TEXC_INLINE inline void syr(auto alpha, const auto &x, auto beta, const auto &s) {
  syrk(alpha, x, beta, s);
}

TEXC_INLINE inline void syr2k(auto alpha, const auto &a, const auto &b, auto beta, const auto &s) {
  gemm(alpha, a, transposed(b), beta, lower(s));
  gemm(alpha, b, transposed(a), 1, lower(s));
}

TEXC_INLINE inline void syr2(auto alpha, const auto &x, const auto &y, auto beta, const auto &s) {
  syr2k(alpha, x, y, beta, s);
}

TEXC_INLINE inline void ger(auto alpha, const auto &x, const auto &y, auto beta, const auto &a) {
  gemm(alpha, x, transposed(y), beta, a);
}

TEXC_INLINE inline void tzmm(auto alpha, const auto &t, const auto &b, const auto &c) {
  gemm(alpha, t, b, 0, c);
}

TEXC_INLINE inline void trmm(auto alpha, const auto &t, const auto &b) { tzmm(alpha, t, b, b); }
TEXC_INLINE inline void trmv(auto alpha, const auto &t, const auto &x) { trmm(alpha, t, x); }

TEXC_INLINE inline void lauum(const auto &l) { gemmt(1, transposed(lower(l)), lower(l), 0, l); }

template <class U, Form D, class V, Form B, class T, Form C>
TEXC_INLINE inline void dgmm(Scalar<T> alpha, Ref<U, D> d, Ref<V, B> b, Ref<T, C> c) {
  for (Index j = 0; j < C.columns; ++j)
    for (Index i = 0; i < C.rows; ++i)
      c(i, j) = i < D.columns ? alpha * d(i, i) * b(i, j) : T(0);
}

/// y = alpha diag(A B').
template <class U, Form A, class V, Form B, class T, Form Y>
TEXC_INLINE inline void rowDots(Scalar<T> alpha, Ref<U, A> a, Ref<V, B> b, Ref<T, Y> y) {
  if constexpr (isLongSum<T>(A.columns)) {
    for (Index i = 0; i < A.rows; ++i)
      gemm(alpha, block<1, A.columns>(a, i, 0), transposed(block<1, A.columns>(b, i, 0)), 0,
           block<1, 1>(y, i, 0));
    return;
  }
  const auto left = load<T>(a);
  const auto right = load<T>(b);
  Tile<T, A.rows, 1> sums{};
  sums.forEachPack([&](auto &sum, Index top, Index) TEXC_INLINE {
    const Index p = top / sums.width;
    forEach<A.columns, decltype(left)::isSmall>(
        [&](Index j) TEXC_INLINE { sum += left.packs[j][p] * right.packs[j][p]; });
  });
  accumulate(alpha, sums, 0, y);
}

} // namespace texc::TEXC_FIXED
