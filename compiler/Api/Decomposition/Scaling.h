// Powers of two that keep a decomposition far from overflow and underflow. They round nothing.
#pragma once

#include "compiler/Api/Operands/Bind.h"

namespace texc::api {

/// The largest absolute value of an element.
double findLargest(const InputValue &tensor);

/// By 2^exponent.
void multiply(Array &array, int exponent);

/// Divides a tensor of very large or small elements by a power of two, and returns the exponent.
int scaleTensor(InputValue &tensor, ElementType type);

/// Brings the largest element of a starting factor, or of each of its columns, near 1.
void scaleFactor(Array &factor, bool byColumns);

/// Multiplies the weights or the core by 2^exponent. Throws if they overflow.
void restoreScale(Array &array, int exponent, const std::string &name);

} // namespace texc::api
