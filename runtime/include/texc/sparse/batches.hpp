// Loops over HiCOO. Its blocks are often tiny, so a loop over each would spend its time on
// mispredicted branches. They are decoded instead, some hundreds of entries at a time, into
// coordinates that stay in the first-level cache.
#pragma once

#include "texc/sparse/format.hpp"

namespace texc {
namespace detail {

template <class T, class I>
struct Batch {
  static constexpr Index capacity = 512;

  Index size = 0;
  std::array<std::array<I, capacity>, maxOrder> indices;
  std::array<T, capacity> values;
};

template <class T, class I, class Sum>
void sumBatches(const Levels<I> &levels, const T *values, int mode, Index cost, View<Sum, 1> result,
                const void *body, void (*run)(const void *, const Batch<T, I> &, Sum *));

} // namespace detail

/// Calls `body(const Coordinates &batch, Sum *sum)` for all entries, in parallel. The body adds to
/// `sum`, an array laid out like the contiguous `result`, which gains the sum of it all. `cost` is
/// about the number of multiply-adds for each entry.
///
/// Entries that differ in `mode` must add to different elements; threads then take whole rows of
/// superblocks, and write to `result` itself. If `mode` is -1, or one row holds much of the tensor,
/// they have sums of their own. Either way results repeat exactly at a given number of threads.
template <class T, std::size_t Order, class I, class Sum, std::size_t Rank, class Body>
void sumOverBatches(const Hicoo<T, Order, I> &hicoo, int mode, Index cost, View<Sum, Rank> result,
                    const Body &body) {
  detail::sumBatches<T, I, Sum>(
      *hicoo.levels, hicoo.values, mode, cost, columnMajor(result.data(), result.size()), &body,
      [](const void *erased, const detail::Batch<T, I> &batch, Sum *sum) {
        Coordinates<T, Order, I> entries{batch.size, {}, nullptr, 1, batch.values.data()};
        for (std::size_t level = 0; level < Order; ++level)
          entries.indices[level] = batch.indices[level].data();
        const Body local = *static_cast<const Body *>(erased);
        local(entries, sum);
      });
}

} // namespace texc
