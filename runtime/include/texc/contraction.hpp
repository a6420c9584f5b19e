// Tensor contraction and permutation in index notation:
//
//   // C[a,d,i,j] = 2 * A[i,k,a] * B[k,j,d]
//   texc::gett(2, texc::indexed(A, "ika"), texc::indexed(B, "kjd"), 0, texc::indexed(C, "adij"));
//
// An index that the output lacks is summed over, one that the inputs lack is broadcast, and one
// that a tensor repeats selects its diagonal. Views may have any strides, but the output must not
// overlap itself or an input. With beta = 0 the output is never read.
#pragma once

#include "texc/view.hpp"

namespace texc {

/// A view with a name for each index. It refers to the view, so make it in the call that uses it.
template <class T>
struct Indexed {
  T *data;
  std::size_t rank;
  const Index *extents;
  const Index *strides;
  const char *names;

  template <std::same_as<const T> U>
  operator Indexed<U>() const {
    return {data, rank, extents, strides, names};
  }
};

/// Names the indices of `view`: a letter each ("ika"), or words between commas ("occ,k,virt").
/// The whole text names a vector's one index.
template <class T, std::size_t Rank>
Indexed<T> indexed(const View<T, Rank> &view, const char *names) {
  return {view.data(), Rank, view.extents().data(), view.strides().data(), names};
}

/// The cache blocks of `gett`, in elements. A zero is derived from the shape and the cache sizes.
/// Others are targets, which are rounded to whole register tiles and capped.
struct Blocking {
  /// Along the free indices of the operand that is packed for the level-2 cache.
  Index mc = 0;
  /// Along the summed indices.
  Index kc = 0;
  /// Along the free indices of the other operand.
  Index nc = 0;
};

/// c = alpha * a * b + beta * c, without transposed copies of the operands. Throws if the names do
/// not match a rank, or if an index has two extents. T is float or double.
template <class T>
void gett(Scalar<T> alpha, Indexed<const Scalar<T>> a, Indexed<const Scalar<T>> b, Scalar<T> beta,
          Indexed<T> c, Blocking blocking = {});

/// b = alpha * a + beta * b. Throws as `gett` does.
template <class T>
void permute(Scalar<T> alpha, Indexed<const Scalar<T>> a, Scalar<T> beta, Indexed<T> b);

} // namespace texc
