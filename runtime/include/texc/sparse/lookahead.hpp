// Prefetching for loops over CSR and CSC. It halves the time where a matrix's indices jump about
// in a large array, and doubles it where they do not, so each call looks at the matrix first.
#pragma once

#include "texc/sparse/loops.hpp"

namespace texc {

/// Whether the entries of `matrix` are likely to miss the cache when each selects one of `rows`
/// rows of `length` elements. It reads at most a few thousand indices.
template <class T, class I>
bool isScattered(const Compressed<T, I> &matrix, Index rows, Index length);

/// The same where each entry selects a row (or column) of `lines`.
template <class T, class I>
bool isScattered(const Compressed<T, I> &matrix, const Compressed<T, I> &lines) {
  return isScattered(matrix, lines.size, 1 + (lines.offsets[lines.size] / (lines.size + 1)));
}

/// Starts to load the first `length` elements of the row that an entry after `position` selects.
/// Rows begin `stride` apart.
template <class T, class I, class Element>
[[gnu::always_inline]] inline void prefetchRow(const Compressed<T, I> &matrix, Index position,
                                               const Element *rows, Index stride, Index length) {
  const Index distance = length * Index{sizeof(Element)} < 64 ? 64 : 16;
  const Index later = std::min<Index>(position + distance, matrix.offsets[matrix.size] - 1);
  prefetch(rows + (stride * matrix.indices[later]), length);
}

/// The same for a row (or column) of `lines`, whose offset has to arrive first.
template <class T, class I>
[[gnu::always_inline]] inline void prefetchLine(const Compressed<T, I> &matrix, Index position,
                                                const Compressed<T, I> &lines) {
  const Index last = matrix.offsets[matrix.size] - 1;
  __builtin_prefetch(lines.offsets + matrix.indices[std::min(position + 24, last)]);
  const I *const offset = lines.offsets + matrix.indices[std::min(position + 8, last)];
  __builtin_prefetch(lines.indices + offset[0]);
  __builtin_prefetch(lines.indices + offset[1]);
  __builtin_prefetch(lines.values + offset[0]);
  __builtin_prefetch(lines.values + offset[0] + ((offset[1] - offset[0]) / 2));
  __builtin_prefetch(lines.values + offset[1]);
}

} // namespace texc
