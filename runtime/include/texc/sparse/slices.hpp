// Parts of sparse tensors, and sparse matrices of blocks.
#pragma once

#include "texc/parts.hpp"
#include "texc/sparse/tensor.hpp"

namespace texc {
namespace detail {

template <class T, class I>
SparseTensor<T, I> extracted(const char *label, const SparseTensor<T, I> &whole,
                             std::span<const Span> spans);

template <class T, class I>
SparseTensor<T, I> viewed(const char *label, const SparseTensor<T, I> &whole,
                          std::span<const Span> spans);

template <class T, class I>
SparseTensor<T, I> inserted(const char *label, const SparseTensor<T, I> &part,
                            const SparseTensor<T, I> &whole, std::span<const Span> spans);

template <class T, class I>
SparseTensor<T, I> triangleOf(const SparseTensor<T, I> &matrix, bool isUpper, Index diagonal);

} // namespace detail

/// The entries up to a diagonal, or from it on. The main one is 0, and those above it are positive.
template <class T, class I>
void tril(const Sparse<T, 2, I> &matrix, Index diagonal, Sparse<T, 2, I> &result) {
  result = detail::triangleOf(matrix, /*isUpper=*/false, diagonal);
}

template <class T, class I>
void triu(const Sparse<T, 2, I> &matrix, Index diagonal, Sparse<T, 2, I> &result) {
  result = detail::triangleOf(matrix, /*isUpper=*/true, diagonal);
}

// There is a span for each mode of `whole`. A step of 0 selects one position, and the part lacks
// that mode. Both throw unless the part, called `label`, lies within the whole.

/// The entries of `whole` within the spans. Of a matrix it reads only those rows, or those columns.
///
/// Adjacent whole rows or columns are a view: `part` then borrows the indices and values of
/// `whole`, which must stay as it is until `part` has been read or has called `ownArrays`.
template <class T, std::size_t Rank, class I>
void extract(const char *label, const SparseTensor<T, I> &whole, std::initializer_list<Span> spans,
             Sparse<T, Rank, I> &part) {
  part = detail::viewed(label, whole, spans);
}

/// The entries of `part` within the spans, and those of `whole` elsewhere.
template <class T, std::size_t Rank, class I>
void insert(const char *label, const SparseTensor<T, I> &part, const SparseTensor<T, I> &whole,
            std::initializer_list<Span> spans, Sparse<T, Rank, I> &result) {
  result = detail::inserted(label, part, whole, spans);
}

template <class T, std::size_t Rank, class I>
void setZero(const typename Sparse<T, Rank, I>::Shape &extents, Sparse<T, Rank, I> &result) {
  result = Sparse<T, Rank, I>(extents);
}

} // namespace texc
