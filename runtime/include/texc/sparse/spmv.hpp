// The product of a sparse matrix and a vector.
#pragma once

#include "texc/sparse/tensor.hpp"

namespace texc {

/// y = alpha A x + beta y if `walk` is CSR, and y = alpha A' x + beta y if it is CSC. The vectors
/// must be contiguous and apart. With beta = 0, y is not read.
///
/// The first call sorts the rows into groups that have a fast loop, and the matrix keeps those for
/// its pattern. No value is copied. The result does not depend on the number of threads.
template <class T, class I>
void spmv(Scalar<T> alpha, const SparseTensor<T, I> &a, Format walk, View<const Scalar<T>, 1> x,
          Scalar<T> beta, View<Scalar<T>, 1> y);

} // namespace texc
