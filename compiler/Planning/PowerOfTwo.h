// The factors that a planner may move freely, since multiplying by them rounds nothing.
#pragma once

#include <cmath>

namespace texc::planning {

/// Of either sign.
inline bool isPowerOfTwo(double number) {
  int exponent = 0;
  return std::abs(std::frexp(number, &exponent)) == 0.5;
}

} // namespace texc::planning
