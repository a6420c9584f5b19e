// Functions of each element, in vector instructions.
#pragma once

#include "texc/view.hpp"

#include <algorithm>
#include <array>

/// Each replaces `count` contiguous values. It is off by up to about 4 units in the last place, and
/// has the C library's infinities, NaNs and signed zeros. A result does not depend on its
/// neighbours.
namespace texc::each {

template <class T>
void exp(T *values, Index count);
template <class T>
void expm1(T *values, Index count);
template <class T>
void log(T *values, Index count);
template <class T>
void log1p(T *values, Index count);
template <class T>
void sin(T *values, Index count);
template <class T>
void cos(T *values, Index count);
template <class T>
void tan(T *values, Index count);
template <class T>
void tanh(T *values, Index count);
template <class T>
void erf(T *values, Index count);

/// `others` has the second argument for each value. A whole power or a square root of a number with
/// few digits is exact if it can be.
template <class T>
void pow(T *values, Index count, const T *others);
template <class T>
void atan2(T *values, Index count, const T *others);

/// A function like those of one argument, which raises each value to `exponent`.
template <class T>
auto powersTo(T exponent) {
  return [exponent](T *values, Index count) {
    constexpr Index run = 256;
    std::array<T, run> exponents;
    exponents.fill(exponent);
    for (Index done = 0; done < count; done += run)
      pow(values + done, std::min(count - done, run), exponents.data());
  };
}

} // namespace texc::each
