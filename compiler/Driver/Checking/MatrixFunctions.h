// Functions of square matrices in a literal evaluation, by other methods than the runtime's.
#pragma once

#include "compiler/Driver/Checking/Dense.h"

namespace texc::driver::literal {

/// Zero if elimination meets a pivot that is.
template <class T>
T determinant(const Dense<T> &matrix);

/// By Taylor's series, with scaling and squaring.
template <class T>
Dense<T> exponential(const Dense<T> &matrix);

/// From the eigenvectors of a symmetric matrix, or else by the iteration of Denman and Beavers.
/// Throws `Error` if there is no real one.
template <class T>
Dense<T> squareRoot(const Dense<T> &matrix);

} // namespace texc::driver::literal
