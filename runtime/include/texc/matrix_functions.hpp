// Functions of square matrices, for float and double. The conventions of texc/lapack.hpp hold.
#pragma once

#include "texc/structure.hpp"

namespace texc {

/// The product of the elements. It overflows or underflows only if its value does.
float product(View<const float, 1> x);
double product(View<const double, 1> x);

/// The determinant, from an LU factorization. A singular matrix is no error.
float det(View<const float, 2> a);
double det(View<const double, 2> a);

/// B = exp(A), computed in double. It is NaN if an element of A is not finite.
template <class T>
void expm(Input<T, 2> a, View<T, 2> b);

/// B is the principal square root of A, computed in double. Fails if that is not real. Negative
/// eigenvalues of a symmetric A count as zero if they are only rounding errors.
template <class T>
void sqrtm(Input<T, 2> a, View<T, 2> b, const char *subject = "the matrix");

} // namespace texc
