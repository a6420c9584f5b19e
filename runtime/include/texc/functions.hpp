// Functions of each element, in vector instructions.
#pragma once

#include "texc/view.hpp"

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

} // namespace texc::each
