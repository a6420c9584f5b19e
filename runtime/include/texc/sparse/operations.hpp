// Operations on whole sparse tensors, which are the same for every expression. A result must not be
// the same object as an operand.
#pragma once

#include "texc/sparse/parts.hpp"
#include "texc/sparse/tensor.hpp"

namespace texc {
namespace detail {

template <class T, class I>
SparseTensor<T, I> nonzerosOf(const T *data, std::span<const Index> extents,
                              std::span<const Index> strides);

} // namespace detail

/// result = alpha a + beta b, with an entry wherever either has one.
template <class T, class I>
void add(Scalar<T> alpha, const SparseTensor<T, I> &a, Scalar<T> beta, const SparseTensor<T, I> &b,
         SparseTensor<T, I> &result);

/// Ones on the main diagonal.
template <class T, class I>
void setIdentity(Index rows, Index columns, Sparse<T, 2, I> &result);

/// The square matrix whose element (i, j) is `bands(upper + i - j, j)`, as in LAPACK's band
/// storage.
template <class T, class I>
void setBands(std::type_identity_t<View<const T, 2>> bands, Index upper, Sparse<T, 2, I> &result);

/// The Kronecker product of two or more matrices, in CSR.
template <class T, class I>
void kron(std::initializer_list<std::type_identity_t<Sparse<T, 2, I>>> factors,
          Sparse<T, 2, I> &result);

/// The elements of `dense` that are not zero.
template <class T, std::size_t Rank, class I>
void compress(std::type_identity_t<View<const T, Rank>> dense, Sparse<T, Rank, I> &result) {
  result = detail::nonzerosOf<T, I>(dense.data(), dense.extents(), dense.strides());
}

/// The entries of `source`, in its format, with the values `function(value)`. A function of
/// `texc::each` is given many at once.
template <class T, class I, class Function>
void mapValues(const SparseTensor<T, I> &source, SparseTensor<T, I> &result,
               const Function &function) {
  const auto arrays = source.arrays(source.format());
  T *const values = result.assignPattern(source.shape(), source.format(), source, source.format());
  const Index count = arrays.levels.entries * arrays.levels.blockSize;
  const int parts = detail::partsFor(count / 4);
  detail::runParts(parts, [&](int part) {
    const Index begin = count * part / parts;
    const Index end = count * (part + 1) / parts;
    if constexpr (std::invocable<Function, T>) {
      std::transform(arrays.values + begin, arrays.values + end, values + begin, function);
    } else {
      constexpr Index run = 1024;
      for (Index first = begin; first < end; first += run) {
        std::copy_n(arrays.values + first, std::min(run, end - first), values + first);
        function(values + first, std::min(run, end - first));
      }
    }
  });
}

} // namespace texc
