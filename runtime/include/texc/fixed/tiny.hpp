// Definite matrices of the least orders, whose time is that of their divisions and roots. A
// factorization hands its reciprocals on to the steps that follow it, and the C++ compiler drops
// whatever they do not ask for: a whole solve takes no root.
#pragma once

#include "texc/fixed/cholesky.hpp"
#include "texc/fixed/guards.hpp"

namespace texc::TEXC_FIXED {

/// S = M D M', for a unit lower triangular M. As an operand it stands for L = M sqrt(D).
template <class T, Index N>
struct Pivots {
  TEXC_INLINE auto multipliers() const { return unitLower(Matrix<const T, N, N>{elements}); }

  T elements[N * N]{};
  /// Of D and of its root.
  T reciprocals[N]{};
  T rootReciprocals[N]{};
  /// The product of the diagonal of S, over its determinant.
  T growth{};
  /// log det L = logOffset - log(inverseDeterminant) / 2
  T inverseDeterminant{};
  T logOffset{};
};

namespace detail {

/// Fills in the pivots from a factor that the careful way has made.
template <class T, Index N>
TEXC_INLINE inline void readPivots(Matrix<T, N, N> l, Pivots<T, N> &pivots) {
  pivots.growth = std::numeric_limits<T>::infinity();
  pivots.inverseDeterminant = 1;
  pivots.logOffset = logProduct(diagonal(l));
  forEach<N>([&](Index k) TEXC_INLINE {
    pivots.rootReciprocals[k] = 1 / l(k, k);
    pivots.reciprocals[k] = pivots.rootReciprocals[k] / l(k, k);
    forRange<N>(k + 1, N,
                [&](Index i) TEXC_INLINE { pivots.elements[i + (N * k)] = l(i, k) / l(k, k); });
  });
}

/// Leaves `scales[k]` times column k of M D in each column. In double, rows are multiplied by each
/// pivot and not divided, so that no division waits for another. That is as accurate, but doubles
/// the exponents each time.
template <class T, Index N>
TEXC_INLINE inline void eliminate(Tile<T, N, N, 1> &s, T (&scales)[N]) {
  constexpr bool divides = std::is_same_v<T, float>;
  auto &u = s.packs;
  scales[0] = 1;
  forEach<N - 1>([&](Index k) TEXC_INLINE {
    const T pivot = divides ? 1 : u[k][k];
    scales[k + 1] = scales[k] * pivot;
    forRange<N>(k + 1, N, [&](Index j) TEXC_INLINE {
      const T ratio = divides ? u[k][j] * (1 / u[k][k]) : u[k][j];
      forRange<N>(j, N,
                  [&](Index i) TEXC_INLINE { u[j][i] = (pivot * u[j][i]) - (u[k][i] * ratio); });
    });
  });
}

/// Whether each element on the diagonal is between 2^-Bits and 2^Bits. One test serves for all.
template <int Bits, class T, Form F>
TEXC_INLINE inline bool hasModestDiagonal(Ref<T, F> s) {
  using Word = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
  using Limits = std::numeric_limits<T>;
  constexpr int shift = Limits::digits - 1;
  Word excess = 0;
  forEach<F.rows>([&](Index k) TEXC_INLINE {
    excess |= std::bit_cast<Word>(s(k, k)) - (Word{Limits::max_exponent - 1 - Bits} << shift);
  });
  return excess < (Word{2 * Bits} << shift);
}

} // namespace detail

/// `cholesky`, which also sets the pivots.
template <class T, Form F>
  requires(F.rows <= 4)
TEXC_INLINE inline Status cholesky(Ref<T, F> s, Pivots<T, F.rows> &pivots,
                                   const char *subject = "the matrix") {
  constexpr Index n = F.rows;
  constexpr int bits = std::is_same_v<T, float> ? 64 / std::bit_ceil(std::size_t{n}) : 1024 >> n;
  auto u = load<T, 1>(lower(s));
  T scales[n];
  detail::eliminate(u, scales);
  bool isClear = detail::hasModestDiagonal<bits>(s);
  forRange<n>(1, n, [&](Index k) TEXC_INLINE {
    isClear &= u(k, k) > detail::weakRatio<T> * s(k, k) * scales[k];
  });
  if (!isClear) [[unlikely]] {
    T elements[n * n];
    const Matrix<T, n, n> one{elements};
    detail::copyLane(lower(s), one, 0);
    TEXC_TRY(detail::report<T>(detail::factorCarefully<T, n>(one), subject));
    detail::readPivots<T, n>(one, pivots);
    detail::copyLane(one, lower(s), 0);
    return {};
  }
  pivots.growth = pivots.inverseDeterminant = 1;
  pivots.logOffset = 0;
  forEach<n>([&](Index k) TEXC_INLINE {
    const T quotient = 1 / u(k, k);
    pivots.reciprocals[k] = quotient * scales[k];
    pivots.rootReciprocals[k] = std::sqrt(pivots.reciprocals[k]);
    pivots.inverseDeterminant *= pivots.reciprocals[k];
    pivots.growth *= k > 0 ? pivots.reciprocals[k] * s(k, k) : 1;
    s(k, k) = std::sqrt(u(k, k) / scales[k]);
    forRange<n>(k + 1, n, [&](Index i) TEXC_INLINE {
      pivots.elements[i + (n * k)] = u(i, k) * quotient;
      s(i, k) = u(i, k) / (scales[k] * s(k, k));
    });
  });
  return {};
}

/// B = alpha inv(L) B.
template <class T, Index N, Form B>
TEXC_INLINE inline void trsm(Scalar<T> alpha, const Pivots<T, N> &l, Ref<T, B> b) {
  auto x = load<T>(transposed(b));
  detail::substitute(l.multipliers(), x);
  x.forEachPack([&](auto &pack, Index, Index k)
                    TEXC_INLINE { pack = roundedProduct(pack, l.rootReciprocals[k]); });
  accumulate(alpha, x, 0, transposed(b));
}

template <class T, Index N, Form B>
TEXC_INLINE inline void trsv(Scalar<T> alpha, const Pivots<T, N> &l, Ref<T, B> x) {
  trsm(alpha, l, x);
}

/// B = alpha inv(L L') B.
template <class T, Index N, Form B>
TEXC_INLINE inline void choleskySolve(Scalar<T> alpha, const Pivots<T, N> &l, Ref<T, B> b) {
  auto x = load<T>(transposed(b));
  detail::substitute(l.multipliers(), x);
  x.forEachPack([&](auto &pack, Index, Index k)
                    TEXC_INLINE { pack = roundedProduct(pack, l.reciprocals[k]); });
  detail::substitute(transposed(l.multipliers()), x);
  accumulate(alpha, x, 0, transposed(b));
}

/// The logarithm of the determinant of L.
template <class T, Index N>
TEXC_INLINE inline T logProduct(const Pivots<T, N> &l) {
  return l.logOffset - (std::log(l.inverseDeterminant) / 2);
}

template <class T, Index N>
TEXC_INLINE inline Status expectConditioned(const Pivots<T, N> &l, const char *subject) {
  if (l.growth * detail::leastDeterminant<T>() <= 1) [[likely]]
    return {};
  Array<T, N, N> factor;
  forEach<N * N>([&](Index n) TEXC_INLINE {
    factor[n] = l.multipliers().get(n % N, n / N) / std::sqrt(l.reciprocals[n / N]);
  });
  return texc::detail::expect(detail::isConditioned<T, N>(factor), texc::detail::illConditioned,
                              subject);
}

} // namespace texc::TEXC_FIXED
