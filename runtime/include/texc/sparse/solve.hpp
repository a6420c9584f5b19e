// Solves with a square sparse matrix, and its determinant.
//
// Factors are held in double, whatever the matrix. A triangle needs nothing but the runtime. For
// any other matrix, the runtime loads its module for MUMPS.
#pragma once

#include "texc/sparse/tensor.hpp"

namespace texc {

/// What is promised of a matrix. All but `General` have one triangle read, and the other ignored.
enum class MatrixKind : std::uint8_t { General, Symmetric, Definite, Lower, Upper };

namespace detail {

class Solver;

} // namespace detail

/// The factors of a matrix, for one thread at a time.
template <class T>
class SparseFactors {
public:
  SparseFactors();
  SparseFactors(SparseFactors &&) noexcept;
  SparseFactors &operator=(SparseFactors &&) noexcept;
  ~SparseFactors();

  /// Factors `a` in place of the last matrix. A `General` one is tested for the other kinds. A
  /// triangle is not copied, so arrays that it borrows must outlive the solves. Throws a
  /// `Breakdown` that names `subject` if `a` is singular to working precision, or breaks a promise
  /// to be definite.
  template <class I>
  void factor(MatrixKind kind, const SparseTensor<T, I> &a, const char *subject);

  /// Multiplies each fiber of `x` along `mode` by the inverse.
  template <std::size_t Rank>
  void solve(View<T, Rank> x, std::size_t mode = 0) {
    solveAlong(false, mode, x.data(), x.extents(), x.strides());
  }

  /// The same for the inverse of the transpose.
  template <std::size_t Rank>
  void solveTransposed(View<T, Rank> x, std::size_t mode = 0) {
    solveAlong(true, mode, x.data(), x.extents(), x.strides());
  }

  /// Either, for an array whose rank is known only at run time.
  void solveAlong(bool transposed, std::size_t mode, T *data, std::span<const Index> extents,
                  std::span<const Index> strides);

  /// The logarithm of the determinant's absolute value.
  T logdet() const;
  /// 1 or -1.
  T detSign() const;

private:
  detail::Solver &solver() const;

  std::unique_ptr<detail::Solver> solver_;
};

} // namespace texc
