// The sparse kernels of a GPU.
#pragma once

#include "texc/cuda/loops.cuh"
#include "texc/cuda/sparse.hpp"

namespace texc::cuda {

/// A sparse value that a function computes. Its pattern follows from those of the inputs, so the
/// host works it out in the first call, and later ones only compute the values. `number` tells a
/// function's intermediates apart.
template <class T, class I = std::int32_t>
class Intermediate {
public:
  /// An input as one, to be read only.
  Intermediate(Queue &gpu, const SparseTensor<T, I> &input);

  /// Each mode of the result is one of `source`, or is dense if that is -1. The entries are the
  /// segments of `source` that keep those modes, each with every subscript of the dense modes. Its
  /// values are undefined, and lie with the first dense mode fastest and the segment slowest.
  template <class Source>
  static Intermediate sample(Queue &gpu, int number, const Source &source,
                             std::initializer_list<int> modes,
                             std::initializer_list<Index> extents) {
    return {gpu, number, source.store(), modes, extents};
  }
  /// The entries of `source`, with undefined values in the order of `source.values()`.
  static Intermediate like(Queue &gpu, int number, const Intermediate &source);
  /// alpha a + beta b, with an entry wherever either has one.
  static Intermediate add(Queue &gpu, int number, Number<T> alpha, const Intermediate &a,
                          Number<T> beta, const Intermediate &b);
  static Intermediate identity(Queue &gpu, int number, Index rows, Index columns);
  /// As `texc::setBands`.
  static Intermediate bands(Queue &gpu, int number, View<const T, 2> storage, Index upper);

  View<T, 1> values() const;
  /// As those of an input. They queue a copy of the values unless those are in order.
  Csr<T, I> csr() const;
  Csr<T, I> csc() const;
  Fcoo<T, I> fcoo(Modes kept) const;

  /// For the runtime's own use.
  detail::SparseStore<double, I> &store() const { return *pattern_; }

private:
  Intermediate(Queue &gpu, int number, detail::Pattern<I> pattern, bool isSorted);
  template <class U>
  Intermediate(Queue &gpu, int number, detail::SparseStore<U, I> &source,
               std::span<const int> modes, std::span<const Index> extents);

  T *reserve(int which) const;
  const T *gather(const double *positions, bool isInOrder, int which) const;
  Csr<T, I> compressed(int mode) const;

  Queue *gpu_;
  int number_;
  detail::Pattern<I> pattern_;
  /// Whether the values lie in the order of their subscripts.
  bool isSorted_;
  T *values_;
};

/// y = alpha A x + beta y, by cuSPARSE. The vectors are contiguous.
template <class T, class I>
void spmv(Queue &gpu, Coefficient<T> alpha, Csr<T, I> a, Inputs<T, 1> x, Coefficient<T> beta,
          Views<T, 1> y);

/// C = alpha A B + beta C, by cuSPARSE. B and C are contiguous, each in either layout.
template <class T, class I>
void spmm(Queue &gpu, Coefficient<T> alpha, Csr<T, I> a, Inputs<T, 2> b, Coefficient<T> beta,
          Views<T, 2> c);

/// The entry at these subscripts, or -1, in a tensor that has no kept mode.
template <class T, class I, std::size_t Most>
__device__ Index find(const Fcoo<T, I> &tensor, const Index (&subscripts)[Most],
                      std::size_t rank = Most) {
  for (Index low = 0, high = tensor.entries; low < high;) {
    const Index middle = (low + high) / 2;
    Index order = 0;
    for (std::size_t mode = 0; mode < rank && order == 0; ++mode)
      order = tensor.indices[mode][middle] - subscripts[mode];
    if (order == 0)
      return middle;
    if (order < 0)
      low = middle + 1;
    else
      high = middle;
  }
  return -1;
}

namespace detail {

/// Each thread takes one stretch of entries for one column, however long the segments are.
template <class T, class I, std::size_t Rank, class Term>
__global__ void segmentKernel(Fcoo<T, I> tensor, Box<Rank> columns, Index tasks, Term term,
                              double *sums) {
  constexpr Index length = Fcoo<T, I>::stretch;
  for (Index task = threadNumber(); task < tasks; task += threadCount()) {
    const Index stretch = task / columns.size;
    const Index column = task % columns.size;
    const Point<Rank> point = columns.locate(column);
    const std::uint32_t flags = tensor.flags[stretch];
    const Index first = stretch * length;
    const Index end = first + length < tensor.entries ? first + length : tensor.entries;
    Index segment = tensor.segmentsBefore[stretch] - 1 + Index{flags & 1U};
    double sum = 0;
    for (Index entry = first; entry < end; ++entry) {
      if (entry > first && ((flags >> (entry - first)) & 1U) != 0) {
        atomicAdd(&sums[column + (columns.size * segment++)], sum);
        sum = 0;
      }
      sum += callAt(term, join(Point<2>{{segment, entry}}, point));
    }
    atomicAdd(&sums[column + (columns.size * segment)], sum);
  }
}

template <std::size_t Rank, class Store>
__global__ void storeSegmentsKernel(Box<Rank> columns, View<double, 2> sums, Store store) {
  for (Index place = threadNumber(); place < sums.size(); place += threadCount())
    callAt(store, join(Point<1>{{place / columns.size}}, columns.locate(place % columns.size)),
           sums[place]);
}

template <class T, class I, std::size_t Rank, class Term, class Store>
void sumSegments(Queue &gpu, const Fcoo<T, I> &tensor, Box<Rank> columns, Term term, Store store) {
  Scratch scratch(gpu);
  const View<double, 2> sums = scratch.array<double>(columns.size, tensor.segments).first();
  const Index tasks = (tensor.entries + tensor.stretch - 1) / tensor.stretch * columns.size;
  clear(gpu, sums);
  if (tasks > 0)
    launch(gpu, segmentKernel<T, I, Rank, Term>, blocksFor(tasks), blockThreads, tensor, columns,
           tasks, term, sums.data());
  if (sums.size() > 0)
    launch(gpu, storeSegmentsKernel<Rank, Store>, blocksFor(sums.size()), blockThreads, columns,
           sums, store);
}

} // namespace detail

/// Calls `store(segment, r, ..., the sum of term(segment, entry, r, ...) over its entries)` for
/// each of the `columns`. Stretches are added in double, in an order that varies.
template <class T, class I, std::size_t Rank, class Term, class Store>
void sumSegments(Queue &gpu, const Fcoo<T, I> &tensor, const Index (&columns)[Rank], Term term,
                 Store store) {
  detail::sumSegments(gpu, tensor, detail::Box<Rank>(columns), term, store);
}

template <class T, class I, class Term, class Store>
void sumSegments(Queue &gpu, const Fcoo<T, I> &tensor, Term term, Store store) {
  detail::sumSegments(gpu, tensor, detail::Box<0>(), term, store);
}

} // namespace texc::cuda
