// Tensors read as matrices, for float and double. Operands are contiguous.
#pragma once

#include "texc/view.hpp"

namespace texc {

/// Gives `b` the elements of `a`, in the order of memory.
template <class T, std::size_t RankB, class U, std::size_t RankA>
void reshape(View<U, RankA> a, View<T, RankB> b) {
  if (a.size() != b.size())
    throw Error("a tensor and its unfolding must have the same number of elements");
  std::copy_n(a.data(), a.size(), b.data());
}

/// The eigenvectors of the largest eigenvalues of the symmetric `s`, in descending order. The
/// largest element of each is positive.
template <class T>
void leadingEigenvectors(Input<T, 2> s, View<T, 2> u);

/// The leading left singular vectors of the matrix whose rows are the middle dimension of `y`.
template <class T>
void leadingVectorsOfMiddle(Input<T, 3> y, View<T, 2> u);

/// The norm of each slice of `y` along its middle dimension.
template <class T>
void normsOfMiddle(Input<T, 3> y, View<T, 1> norms);

namespace detail {

/// The column-major `y` with the dimensions on each side of `mode` merged.
template <class T, std::size_t Rank>
View<T, 3> aroundMode(View<T, Rank> y, std::size_t mode) {
  Index before = 1;
  Index after = 1;
  for (std::size_t dimension = 0; dimension < Rank; ++dimension)
    if (dimension != mode)
      (dimension < mode ? before : after) *= y.extent(dimension);
  return columnMajor(y.data(), before, y.extent(mode), after);
}

} // namespace detail

/// Fills the columns of `u` with the leading left singular vectors of the unfolding of the
/// column-major `y` along `mode`, which counts from 0, about as accurately as an SVD would. The
/// largest element of each is positive. Beyond the unfolding's rank they are merely orthonormal.
template <class T, class U, std::size_t Rank>
void leadingVectors(View<U, Rank> y, std::size_t mode, View<T, 2> u) {
  leadingVectorsOfMiddle<T>(detail::aroundMode(y, mode), u);
}

/// The norm of each slice of the column-major `y` along `mode`, free of undue overflow and
/// underflow. The columns of a matrix are those of mode 1.
template <class T, class U, std::size_t Rank>
void columnNorms(View<U, Rank> y, std::size_t mode, View<T, 1> norms) {
  normsOfMiddle<T>(detail::aroundMode(y, mode), norms);
}

} // namespace texc
