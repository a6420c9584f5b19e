// Sparse results whose entries are found while they are computed. For a result that has the
// entries of an operand, see `SparseTensor::assignPattern`.
//
// The result must not be an operand that the loops read, unless they read it through a copy.
#pragma once

#include "texc/loops.hpp"
#include "texc/sparse/parts.hpp"
#include "texc/sparse/tensor.hpp"

namespace texc {
namespace detail {

/// The entries that one thread has found, each with `width` indices and `blockSize` values.
template <class T, class I>
struct Found {
  I *indices = nullptr;
  T *values = nullptr;
  Index size = 0;
  Index capacity = 0;
  Index width = 1;
  Index blockSize = 1;
  Index compactions = 0;

  /// Makes room for `count` more.
  void reserve(Index count) {
    if (size + count > capacity)
      grow(size + count);
  }
  void grow(Index needed);
  /// Makes room for one more, if it can by summing the entries that have the same indices.
  void compact();
};

/// A dense row, all zero between rows, and the list of the places that the current row has touched.
template <class T, class I>
struct DenseRow {
  double *values;
  std::uint16_t *touched; // Not a character type, whose stores could alias every other pointer.
  I *list;                ///< `flush` reads up to `slack` elements past those in use
  std::uint64_t *bits;    ///< for `flush` to sort with
  Index length;

  static constexpr Index slack = 16;

  /// Appends the first `count` of the list to `found` in ascending order, and clears them.
  void flush(Index count, Found<T, I> &found) const;
};

/// Computes the rows `range`, and stores the number of entries of row i in counts[i].
template <class T, class I>
using RowLoop = void (*)(const void *body, Range range, const DenseRow<T, I> &dense,
                         Found<T, I> &found, I *counts);

template <class T, class I>
void assembleRows(SparseTensor<T, I> &result, std::span<const Index> extents, Format format,
                  Index work, bool accumulates, const void *body, RowLoop<T, I> loop);

template <class T, class I>
void assembleBlocks(SparseTensor<T, I> &result, std::span<const Index> extents, Format format,
                    int parts, const void *body, void (*run)(const void *, int, Found<T, I> &));

} // namespace detail

/// Sums contributions to one row of a result, which may come in any order.
template <class T, class I = std::int32_t>
class RowAccumulator {
public:
  explicit RowAccumulator(const detail::DenseRow<T, I> &dense)
      : values_(dense.values), touched_(dense.touched), list_(dense.list) {}

  void add(Index index, T value) {
    if (touched_[index] == 0) {
      touched_[index] = 1;
      list_[size_++] = static_cast<I>(index);
    }
    values_[index] += value;
  }

  Index size() const { return size_; }

private:
  double *values_;
  std::uint16_t *touched_;
  I *list_;
  Index size_ = 0;
};

/// Takes the entries of one row of a result, whose indices must ascend strictly.
template <class T, class I = std::int32_t>
class RowWriter {
public:
  explicit RowWriter(detail::Found<T, I> &found) : found_(found) {}

  void push(Index index, T value) {
    found_.reserve(1);
    found_.indices[found_.size] = static_cast<I>(index);
    found_.values[found_.size++] = value;
  }

private:
  detail::Found<T, I> &found_;
};

/// Takes contributions to a result in any order; those to one entry are summed.
template <class T, class I = std::int32_t>
class BlockWriter {
public:
  explicit BlockWriter(detail::Found<T, I> &found) : found_(found) {}

  /// The values to add to for the given indices of the sparse modes, outermost first. They are
  /// valid until the next call.
  template <class Indices = std::initializer_list<Index>>
  T *block(const Indices &indices) {
    const Index width = std::ssize(indices);
    // A long run of terms in float is cut into several entries, which are later summed in double.
    const bool isFull = std::is_same_v<T, float> && ++terms_ > longestSingleSum;
    if (found_.size == 0 || isFull ||
        !std::equal(indices.begin(), indices.end(), found_.indices + ((found_.size - 1) * width))) {
      terms_ = 1;
      if (found_.size == found_.capacity)
        found_.compact();
      std::transform(indices.begin(), indices.end(), found_.indices + (found_.size * width),
                     [](Index index) { return static_cast<I>(index); });
      std::fill_n(found_.values + (found_.size++ * found_.blockSize), found_.blockSize, T{0});
    }
    return found_.values + ((found_.size - 1) * found_.blockSize);
  }

private:
  detail::Found<T, I> &found_;
  Index terms_ = 0;
};

/// Makes `result` a matrix in CSR (or CSC) by calling `body(i, RowAccumulator &)` once for each row
/// (or column), in parallel. `work` is about the number of multiply-adds in all.
template <class T, class I, class Body>
void accumulateRows(Sparse<T, 2, I> &result, const std::array<Index, 2> &extents, Format format,
                    Index work, const Body &body) {
  detail::assembleRows<T, I>(result, extents, format, work, true, &body,
                             [](const void *erased, Range rows, const detail::DenseRow<T, I> &dense,
                                detail::Found<T, I> &found, I *counts) {
                               const Body local = *static_cast<const Body *>(erased);
                               for (Index i = rows.begin; i < rows.end; ++i) {
                                 RowAccumulator<T, I> row(dense);
                                 local(i, row);
                                 counts[i] = static_cast<I>(row.size());
                                 dense.flush(row.size(), found);
                               }
                             });
}

/// The same with `body(i, RowWriter &)`, for loops that merge sorted rows.
template <class T, class I, class Body>
void writeRows(SparseTensor<T, I> &result, const std::array<Index, 2> &extents, Format format,
               Index work, const Body &body) {
  detail::assembleRows<T, I>(result, extents, format, work, false, &body,
                             [](const void *erased, Range rows, const detail::DenseRow<T, I> &,
                                detail::Found<T, I> &found, I *counts) {
                               const Body local = *static_cast<const Body *>(erased);
                               RowWriter<T, I> row(found);
                               for (Index i = rows.begin; i < rows.end; ++i) {
                                 const Index before = found.size;
                                 local(i, row);
                                 counts[i] = static_cast<I>(found.size - before);
                               }
                             });
}

/// Makes `result` a tensor in `format` by calling `body(Range, BlockWriter &)` for the parts of a
/// view, as `forEachPart` does. Nothing is sorted if the entries come in order.
template <class T, std::size_t Rank, class I, class Walk, class Body>
void collectBlocks(Sparse<T, Rank, I> &result, const typename Sparse<T, Rank, I>::Shape &extents,
                   Format format, const Walk &walk, Index cost, const Body &body) {
  const int parts = detail::partsFor((walk.entriesBefore(walk.size) + walk.size) * cost);
  const auto run = [&](int part, detail::Found<T, I> &found) {
    BlockWriter<T, I> blocks(found);
    body(Range{detail::sliceBegin(walk, detail::partBegin(walk, part, parts)),
               detail::sliceBegin(walk, detail::partBegin(walk, part + 1, parts))},
         blocks);
  };
  detail::assembleBlocks<T, I>(result, extents, format, parts, &run,
                               [](const void *erased, int part, detail::Found<T, I> &found) {
                                 (*static_cast<decltype(&run)>(erased))(part, found);
                               });
}

} // namespace texc
