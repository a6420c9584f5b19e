// Matrix products in each precision, all at the speed of the BLAS.
#pragma once

#include "compiler/Driver/Checking/Dense.h"

namespace texc::driver::literal {

/// Throws if the BLAS cannot take `extent`.
int narrow(Index extent);

/// C += sign A B, where `sign` is 1 or -1.
void addProduct(int sign, Block<const float> a, Block<const float> b, Block<float> c);
void addProduct(int sign, Block<const double> a, Block<const double> b, Block<double> c);
/// Takes three products in f64. An element whose terms are all far smaller than the others of its
/// row and column has no more than the accuracy of f64.
void addProduct(int sign, Block<const Wide> a, Block<const Wide> b, Block<Wide> c);

} // namespace texc::driver::literal
