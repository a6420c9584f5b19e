// Powers of two that bring numbers into range without rounding them.
#pragma once

#include "texc/view.hpp"

#include <cmath>
#include <limits>

namespace texc::detail {

/// The exponent of a number, or 0 if it is zero or not finite.
inline int exponentOf(double number) {
  return number != 0 && std::isfinite(number) ? std::ilogb(number) : 0;
}

/// The largest absolute value, ignoring NaN.
template <class T>
double largestOf(const T *values, Index count) {
  T largest = 0;
  for (Index p = 0; p < count; ++p)
    largest = std::max(largest, std::abs(values[p]));
  return largest;
}

/// Whether a sum of squares in double has neither overflowed nor lost anything to underflow.
inline bool areSquaresInRange(double squares) {
  return squares > 0x1p-900 && std::isfinite(squares);
}

/// If it has, this factor brings the elements into range.
inline double factorForSquares(double squares) { return squares < 1 ? 0x1p600 : 0x1p-600; }

} // namespace texc::detail
