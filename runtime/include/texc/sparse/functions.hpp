// The functions that take a sparse tensor to a dense result. Each is as its namesake for views.
#pragma once

#include "texc/fit.hpp"
#include "texc/sparse/tensor.hpp"

namespace texc {

template <class T, class I>
T norm(const SparseTensor<T, I> &tensor);

template <class T, class I>
void columnNorms(const SparseTensor<T, I> &tensor, std::size_t mode, View<T, 1> norms);

/// `gram` is the unfolding times its transpose. Where its eigenvectors would lose accuracy, it is
/// formed again in twice the precision of double. Memory is in proportion to it either way.
template <class T, class I>
void leadingVectors(const SparseTensor<T, I> &tensor, std::size_t mode, Input<T, 2> gram,
                    View<T, 2> u);

/// A sparse tensor with a name for each index.
template <class T, class I>
struct IndexedSparse {
  const SparseTensor<T, I> &tensor;
  const char *names;
};

template <class T, class I>
IndexedSparse<T, I> indexed(const SparseTensor<T, I> &tensor, const char *names) {
  return {tensor, names};
}

/// Where `square` will not do, it is computed again in twice the precision of double, with memory
/// in proportion to the factors.
template <class T, class I>
T fit(IndexedSparse<T, I> tensor, const std::vector<ModelTerm<T>> &model, T norm, T square);

} // namespace texc
