// Functions of each element. Those here have no branch, so that a loop over one is vectorised, and
// are off by up to about 3 units in the last place. Without vectors they are the C library's.
#pragma once

#include "texc/fixed/lanes.hpp"

#include <limits>
#include <numbers>

namespace texc::TEXC_FIXED {
namespace detail {

template <class T>
struct Elementary {
  using Limits = std::numeric_limits<T>;
  static constexpr bool isSingle = std::is_same_v<T, float>;
  using Bits = std::conditional_t<isSingle, std::uint32_t, std::uint64_t>;
  static constexpr int fractionBits = Limits::digits - 1;
  /// The first part of log 2 is so short that its multiples are exact.
  static constexpr T logHigh = 0x1.62e4p-1;
  static constexpr T logLow = static_cast<T>(0x1.7f7d1cf79abcap-20);

  /// The sum of x^n / `Divisor(n)`, for n below `Terms`.
  template <Index Terms, auto Divisor>
  TEXC_INLINE static T series(T x) {
    static constexpr auto coefficients = [] {
      std::array<T, Terms> all{};
      for (Index n = 0; n < Terms; ++n)
        all[n] = static_cast<T>(1 / Divisor(n));
      return all;
    }();
    T sum = 0;
    forEach<Terms>([&](Index n) TEXC_INLINE { sum = (sum * x) + coefficients[Terms - 1 - n]; });
    return sum;
  }

  static constexpr double factorialAfterNext(Index n) {
    return n < 0 ? 1 : static_cast<double>(n + 2) * factorialAfterNext(n - 1);
  }
  static constexpr double oddAfterNext(Index n) { return static_cast<double>((2 * n) + 3); }

  TEXC_INLINE static T powerOfTwo(std::int32_t exponent) {
    return std::bit_cast<T>((static_cast<Bits>(exponent) + Limits::max_exponent - 1)
                            << fractionBits);
  }

  /// Returns exp(x - k log 2) - 1, and sets k to the whole number that makes it smallest.
  TEXC_INLINE static T reduce(T x, std::int32_t &k) {
    // The sum's last bits are the nearest whole number.
    constexpr T shift = 3 * static_cast<T>(Bits{1} << (fractionBits - 1));
    const T sum = (x * std::numbers::log2e_v<T>)+shift;
    k = static_cast<std::int32_t>(std::bit_cast<Bits>(sum) - std::bit_cast<Bits>(shift));
    const T r = (x - (static_cast<T>(k) * logHigh)) - (static_cast<T>(k) * logLow);
    return r + (r * r * series<(isSingle ? 6 : 12), factorialAfterNext>(r));
  }

  TEXC_INLINE static T exp(T x) {
    constexpr T bound = isSingle ? 110 : 750;
    x = x < -bound ? -bound : x;
    x = x > bound ? bound : x;
    std::int32_t k = 0;
    const T rest = 1 + reduce(x, k);
    // Two factors reach the subnormal numbers, and infinity.
    return rest * powerOfTwo(k >> 1) * powerOfTwo(k - (k >> 1));
  }

  TEXC_INLINE static T tanh(T x) {
    constexpr T flat = 20;
    const T size = std::abs(x);
    std::int32_t k = 0;
    const T rest = reduce(2 * (size > flat ? flat : size), k);
    const T excess = (powerOfTwo(k) * rest) + (powerOfTwo(k) - 1);
    return std::copysign(excess / (excess + 2), x);
  }

  /// With x = 2^k (1 + f) and s = f / (2 + f), the logarithm of 1 + f is 2 atanh s.
  TEXC_INLINE static T log(T x) {
    const bool isSubnormal = x < Limits::min();
    constexpr auto least = std::bit_cast<Bits>(std::numbers::sqrt2_v<T> / 2);
    const Bits bits = std::bit_cast<Bits>(x * (isSubnormal ? T(0x1p64) : T(1))) +
                      (std::bit_cast<Bits>(T{1}) - least);
    const T k = static_cast<T>(static_cast<std::int32_t>(bits >> fractionBits)) -
                T(isSubnormal ? Limits::max_exponent + 63 : Limits::max_exponent - 1);
    const T f = std::bit_cast<T>((bits & ((Bits{1} << fractionBits) - 1)) + least) - 1;
    const T s = f / (2 + f);
    const T tail = 2 * s * s * series<(isSingle ? 4 : 10), oddAfterNext>(s * s);
    const T value = (k * logHigh) + (f + ((k * logLow) - (s * (f - tail))));
    const T outside = x == 0 ? -Limits::infinity() : (x < 0 ? Limits::quiet_NaN() : x);
    return x > 0 && x <= Limits::max() ? value : outside;
  }
};

} // namespace detail

inline constexpr auto exp = []<class T>(T x) TEXC_INLINE {
  return fullWidth<T> > 1 ? detail::Elementary<T>::exp(x) : std::exp(x);
};

inline constexpr auto log = []<class T>(T x) TEXC_INLINE {
  return fullWidth<T> > 1 ? detail::Elementary<T>::log(x) : std::log(x);
};

inline constexpr auto tanh = []<class T>(T x) TEXC_INLINE {
  return fullWidth<T> > 1 ? detail::Elementary<T>::tanh(x) : std::tanh(x);
};

/// Replaces each of `count` values with a function of it, and of its match in `others`.
template <class T>
TEXC_INLINE inline void apply(const auto &function, T *values, Index count, auto... others) {
  for (Index i = 0; i < count; ++i)
    values[i] = eachLane(function, values[i], others[i]...);
}

} // namespace texc::TEXC_FIXED
