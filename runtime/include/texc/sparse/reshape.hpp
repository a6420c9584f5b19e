// A sparse tensor in another shape, such as an unfolding or a Kronecker product.
#pragma once

#include "texc/sparse/tensor.hpp"

namespace texc {
namespace detail {

template <class T, class I>
SparseTensor<T, I> reshaped(const SparseTensor<T, I> &source, std::span<const Index> extents);

} // namespace detail

/// The entries of `source`, with the first index running fastest in both shapes.
template <class T, std::size_t Rank, class I>
void reshape(const SparseTensor<T, I> &source, const typename Sparse<T, Rank, I>::Shape &extents,
             Sparse<T, Rank, I> &result) {
  result = detail::reshaped(source, extents);
}

} // namespace texc
