// From one format to another. The indices are converted once; what that teaches about the values
// is kept, so that new values on the same entries move without another sort.
#pragma once

#include "sparse/orderings.hpp"

namespace texc::detail {

template <class I>
struct Conversion {
  Structure<I> structure;
  /// The blocks that are moved, and the number of values in each.
  Index count = 0;
  Index blockSize = 1;
  /// Where the p-th block comes from; empty if from place p.
  Buffer<I> sources;
  /// Where the p-th block is added, if there are duplicates or gaps; otherwise empty.
  Buffer<Index> targets;

  /// Whether the new format can use the old array of values.
  bool keepsValues() const { return sources.empty() && targets.empty(); }

  template <class T>
  void moveValues(const T *from, Buffer<T> &to) const {
    to.resize(structure.valueCount());
    T *const target = to.data();
    const I *const source = sources.data();
    if (!targets.empty()) {
      std::ranges::fill(to, T{0});
      for (Index first = 0, end = 0; first < count; first = end) {
        while (end < count && targets[end] == targets[first])
          ++end;
        for (Index k = 0; k < blockSize; ++k) {
          double sum = 0;
          for (Index p = first; p < end; ++p)
            sum += from[((source ? source[p] : p) * blockSize) + k];
          target[(targets[first] * blockSize) + k] += static_cast<T>(sum);
        }
      }
    } else if (blockSize == 1) {
      forEach(count, [=](Index p) { target[p] = from[source[p]]; });
    } else {
      forEach(count, [=, size = blockSize](Index p) {
        std::copy_n(from + (source[p] * size), size, target + (p * size));
      });
    }
  }
};

/// `numbering` is that of the ordering of `to`.
template <class I>
Conversion<I> convert(const Structure<I> &from, const Format &to, Extents extents,
                      const Numbering<I> &numbering = {});

/// The distinct entries of the outermost levels of `from`, in arrays that are not borrowed.
template <class I>
Structure<I> project(const Structure<I> &from, const Format &to, Extents extents);

} // namespace texc::detail
