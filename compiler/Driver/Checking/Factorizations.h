// The operations of a literal evaluation that factor a matrix. `T` is `float`, `double` or `Wide`.
#pragma once

#include "compiler/Driver/Checking/Dense.h"

namespace texc::driver::literal {

/// Gaussian elimination with partial pivoting.
template <class T>
class Lu {
public:
  /// Throws `Error` if a pivot is zero.
  explicit Lu(Dense<T> matrix);

  Dense<T> invert() const;
  T logAbsDeterminant() const;
  T signOfDeterminant() const;

private:
  Dense<T> factors;
  std::vector<Index> pivots;
};

/// The thin singular value decomposition, with the largest value first.
template <class T>
struct Svd {
  /// With more than `mostRefined` in rows * columns * the smaller of them, `Wide` has only the
  /// accuracy of f64. A matrix that is not finite gives NaNs.
  explicit Svd(const Dense<T> &matrix);
  static constexpr double mostRefined = 1e8;

  /// Takes as zero the singular values up to `cutoff`.
  Dense<T> pseudoinvert(T cutoff) const;

  Dense<T> u;
  std::vector<T> values;
  Dense<T> v;
};

/// The lower triangular factor, from the lower triangle. Throws `Error` if a pivot is not positive.
template <class T>
Dense<T> cholesky(const Dense<T> &matrix);

/// The thin Q and R of a matrix that is not wide, by Givens rotations.
template <class T>
std::vector<Dense<T>> qr(const Dense<T> &tall);

/// The ascending eigenvalues and the eigenvectors of the symmetric matrix with this lower triangle.
template <class T>
std::vector<Dense<T>> eigh(const Dense<T> &lower);

/// Of the unfolding whose rows are the dimension `mode`, each with its largest element positive.
template <class T>
Dense<T> leadingVectors(const Dense<T> &tensor, size_t mode, Index count);

/// Whether Cholesky's method succeeds on `matrix + shift I`.
bool isPositiveDefinite(Dense<double> matrix, double shift);
/// Whether a QR factorization has no pivot of magnitude `noise` or less.
bool hasFullRank(const Dense<double> &matrix, double noise);

} // namespace texc::driver::literal
