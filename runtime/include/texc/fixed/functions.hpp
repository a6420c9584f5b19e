// Functions of each element, as texc/functions.hpp has them, and of a whole matrix.
#pragma once

#include "texc/exponential.hpp"
#include "texc/fixed/products.hpp"
#include "texc/fixed/reductions.hpp"
#include "texc/fixed/triangular.hpp"

#include <numbers>

namespace texc::TEXC_FIXED {
namespace detail {

/// 2^k exp(x - k log 2), without a branch, so that a loop over it is vectorised.
template <class T>
TEXC_INLINE inline T exponential(T x) {
  constexpr bool isSingle = std::is_same_v<T, float>;
  using Bits = std::conditional_t<isSingle, std::uint32_t, std::uint64_t>;
  using Limits = std::numeric_limits<T>;
  constexpr int fractionBits = Limits::digits - 1;
  constexpr T bound = isSingle ? 110 : 750;
  // The first part of log 2 is so short that its multiples are exact.
  constexpr T logHigh = 0x1.62e4p-1;
  constexpr T logLow = static_cast<T>(0x1.7f7d1cf79abcap-20);
  x = x < -bound ? -bound : x;
  x = x > bound ? bound : x;
  // The sum's last bits are the nearest whole number.
  constexpr T shift = 3 * static_cast<T>(Bits{1} << (fractionBits - 1));
  const auto k = static_cast<std::int32_t>(
      std::bit_cast<Bits>((x * std::numbers::log2e_v<T>)+shift) - std::bit_cast<Bits>(shift));
  const T r = (x - (static_cast<T>(k) * logHigh)) - (static_cast<T>(k) * logLow);
  constexpr Index degree = isSingle ? 7 : 13;
  static constexpr auto coefficients = [] {
    std::array<T, degree + 1> all{1};
    double factorial = 1;
    for (Index n = 1; n <= degree; ++n)
      all[n] = static_cast<T>(1 / (factorial *= static_cast<double>(n)));
    return all;
  }();
  T sum = 0;
  forEach<degree + 1>([&](Index n) TEXC_INLINE { sum = (sum * r) + coefficients[degree - n]; });
  // Two factors reach the subnormal numbers, and infinity.
  const auto power = [](std::int32_t exponent) TEXC_INLINE {
    return std::bit_cast<T>((static_cast<Bits>(exponent) + Limits::max_exponent - 1)
                            << fractionBits);
  };
  return sum * power(k >> 1) * power(k - (k >> 1));
}

/// What `exponentiate` needs, on the stack.
template <Index N>
class ExponentialSpace {
public:
  View<double, 2> makeMatrix() { return columnMajor(take(N * N), N, N); }
  View<double, 1> makeVector() { return columnMajor(take(N), N); }

  [[gnu::noinline]] static void multiply(View<double, 2> a, View<double, 2> b, double beta,
                                         View<double, 2> c) {
    gemm(1, matrixAt<N, N>(a), matrixAt<N, N>(b), beta, matrixAt<N, N>(c));
  }

  static void solve(View<double, 2> a, View<double, 2> b) {
    const auto factors = matrixAt<N, N>(a);
    std::int32_t rows[N];
    store(factorRows(factors, rows), transposed(factors));
    Array<double, N, N> x;
    gatherRows(1, Vector<std::int32_t, N>{rows}, matrixAt<N, N>(b), x);
    trsm(1, unitLower(factors), x);
    trsm(1, upper(factors), x);
    copy(x, matrixAt<N, N>(b));
  }

private:
  double *take(Index count) { return elements + std::exchange(used, used + count); }

  double elements[(texc::detail::exponentialMatrices * N * N) +
                  (texc::detail::exponentialVectors * N)];
  Index used = 0;
};

} // namespace detail

/// Replaces each of `count` values with a function of it, and of its match in `others`.
template <class T>
TEXC_INLINE inline void apply(const auto &function, T *values, Index count, auto... others) {
  for (Index i = 0; i < count; ++i)
    values[i] = eachLane(function, values[i], others[i]...);
}

/// Off by about one unit in the last place.
inline constexpr auto exp = [](auto x) TEXC_INLINE {
  if constexpr (fullWidth<decltype(x)> > 1)
    return detail::exponential(x);
  else
    return std::exp(x);
};

/// B = exp(A), computed in double. It is NaN if an element of A is not finite.
template <class U, Form A, class T, Form B>
void expm(Ref<U, A> a, Ref<T, B> b) {
  detail::ExponentialSpace<A.rows> space;
  texc::detail::exponentiate<T>(space, a.matrix(), b.matrix());
}

} // namespace texc::TEXC_FIXED
