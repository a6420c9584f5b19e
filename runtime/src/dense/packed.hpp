// The runtime's own level-3 kernels: Goto's algorithm around the kernels of gemm/.
//
// OpenBLAS's gemmt, if it has one, is a gemv for each column. It solves triangles at about half the
// rate of its GEMM, and may not use the whole width of a processor that is newer than itself.
#pragma once

#include "dense/blocks.hpp"

namespace texc::dense {

/// Whether work of this shape should be done here, not by the BLAS. That needs wide vectors, a
/// BLAS that is OpenBLAS, and no TEXC_BLAS_ONLY in the environment.
bool prefersPacked(Index m, Index n, Index k);

/// The same for a product that fills all of C. With AVX2, OpenBLAS's assembly is a little faster,
/// unless it has fallen back on SSE.
bool prefersPackedGemm(Index m, Index n, Index k);

/// Recursive factorizations leave a matrix of up to this order to LAPACK.
constexpr Index smallOrder = 32;

/// One side of a product.
template <class T>
struct Factor {
  View<const T, 2> array;
  /// Whether the matrix is symmetric, and stored as the lower triangle of `array`.
  bool isSymmetric = false;
};

/// C = alpha A B' + beta C within `part`. No extent may be 0.
template <class T>
void multiplyPacked(T alpha, Factor<T> a, Factor<T> b, T beta, View<T, 2> c, Part part);

/// The greatest order that `applyTrianglePacked` is efficient for.
constexpr Index packedTriangleOrder = 264;

/// B = alpha T B, or B = alpha inv(T) B.
template <class T>
void applyTrianglePacked(T alpha, Triangle<const T> t, bool invert, View<T, 2> b);

} // namespace texc::dense
