// Numbers of about 32 digits, as the unevaluated sum of two doubles (Dekker, 1971). Operands must
// be far from overflow and underflow.
#pragma once

#include <cmath>

namespace texc::detail {

struct DoubleDouble {
  double high = 0;
  double low = 0;
};

inline DoubleDouble exactSum(double a, double b) {
  const double sum = a + b;
  const double share = sum - a;
  return {sum, (a - (sum - share)) + (b - share)};
}

inline DoubleDouble exactProduct(double a, double b) {
  const double product = a * b;
#if defined(FP_FAST_FMA) || defined(__FMA__)
  return {product, std::fma(a, b, -product)};
#else
  const auto split = [](double x) {
    const double shifted = (0x1p27 + 1) * x;
    const double high = shifted - (shifted - x);
    return DoubleDouble{high, x - high};
  };
  const DoubleDouble x = split(a);
  const DoubleDouble y = split(b);
  return {product,
          ((x.high * y.high) - product + (x.high * y.low) + (x.low * y.high)) + (x.low * y.low)};
#endif
}

/// The error is relative to the terms, not to the sum.
inline DoubleDouble operator+(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble sum = exactSum(a.high, b.high);
  const double low = sum.low + (a.low + b.low);
  const double high = sum.high + low;
  return {high, low - (high - sum.high)};
}

inline DoubleDouble &operator+=(DoubleDouble &a, DoubleDouble b) { return a = a + b; }

inline DoubleDouble operator-(DoubleDouble a) { return {-a.high, -a.low}; }

inline DoubleDouble operator*(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble product = exactProduct(a.high, b.high);
  return {product.high, product.low + ((a.high * b.low) + (a.low * b.high))};
}

inline DoubleDouble operator/(DoubleDouble a, DoubleDouble b) {
  const DoubleDouble rough{a.high / b.high};
  return rough + DoubleDouble{(a + -(rough * b)).high / b.high};
}

} // namespace texc::detail
