// A loop for each kind of row group.
//
// Loads bound these loops, and not arithmetic. Vectors of four suit every target: wider ones would
// save few loads, and leave more of a short row over.

#include "sparse/row_sums-inl.hpp"
#include "texc/loops.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::detail::HWY_NAMESPACE {

/// Each length has a loop with no branch in it.
template <Index Length = 0, class Window>
HWY_INLINE void multiplyShort(Window &window, std::span<const RowStart> starts, Index length) {
  if constexpr (Length < longestShort)
    if (length != Length)
      return multiplyShort<Length + 1>(window, starts, length);
#pragma GCC unroll 1
  for (const RowStart &start : starts)
    window.sums[start.row] =
        RowSums<1, Window>(window, start.position, 0).template sum<Length>()[0];
}

/// A very long row in float is cut into pieces, which are added in double.
template <Index Rows, class Window>
HWY_NOINLINE void multiplyInPieces(Window window, RowStart start, Index length, Index piece) {
  std::array<double, Rows> totals{};
  for (Index at = 0; at < length; at += piece) {
    const auto sums =
        RowSums<Rows, Window>(window, start.position, length).sum(at, std::min(at + piece, length));
    for (Index row = 0; row < Rows; ++row)
      totals[row] += sums[row];
  }
  for (Index row = 0; row < Rows; ++row)
    window.sums[start.row + row] = static_cast<float>(totals[row]);
}

/// For sets of `Rows` consecutive rows with the same indices.
template <Index Rows, class Window>
HWY_INLINE void multiplySets(Window &window, std::span<const RowStart> starts) {
  constexpr Index piece = 4 * longestSingleSum;
  for (const RowStart &start : starts) {
    const Index length = window.offsets[start.row + 1] - window.offsets[start.row];
    if constexpr (std::is_same_v<typename Window::Value, float>) {
      if (length > piece) {
        multiplyInPieces<Rows>(window, start, length, piece);
        window.fetched += Rows * length;
        continue;
      }
    }
    const auto sums = RowSums<Rows, Window>(window, start.position, length).sum(0, length);
    TEXC_UNROLL
    for (Index row = 0; row < Rows; ++row)
      window.sums[start.row + row] = sums[row];
  }
}

/// Adds two diagonals of four rows, whose values lie `stride` apart, times x.
template <class T>
HWY_INLINE void addDiagonals(Quad<T> (&sums)[2], const T *values, Index stride, const T *firstX,
                             const T *secondX) {
  Pair<T> rows[shiftedRows];
  TEXC_UNROLL
  for (Index row = 0; row < shiftedRows; ++row)
    load(rows[row], values + (row * stride));
  const Quad<T> even = __builtin_shufflevector(rows[0], rows[2], 0, 1, 2, 3);
  const Quad<T> odd = __builtin_shufflevector(rows[1], rows[3], 0, 1, 2, 3);
  Quad<T> x[2];
  load(x[0], firstX);
  load(x[1], secondX);
  sums[0] += __builtin_shufflevector(even, odd, 0, 4, 2, 6) * x[0];
  sums[1] += __builtin_shufflevector(even, odd, 1, 5, 3, 7) * x[1];
}

/// Each lane is a row, so x is read by vectors, and only the first row's indices are read at all.
template <class Window, class I>
HWY_INLINE void multiplyLanes(Window &window, RowStart start, Index count, const I *columns,
                              Index length) {
  using T = Window::Value;
  const T *values = window.values + start.position;
  for (Index row = 0; row < count; row += shiftedRows, values += shiftedRows * length) {
    const T *const x = window.x + row;
    Quad<T> sums[2] = {};
    Index at = 0;
    for (; at + 2 <= length; at += 2) {
      window.fetchValues(2 * shiftedRows);
      addDiagonals(sums, values + at, length, x + columns[at], x + columns[at + 1]);
    }
    if (at < length) {
      window.fetchValues(shiftedRows);
      const T *last = values + at;
      Quad<T> lanes;
      load(lanes, x + columns[at]);
      sums[0] += Quad<T>{last[0], last[length], last[2 * length], last[3 * length]} * lanes;
    }
    sums[0] += sums[1];
    std::memcpy(window.sums + start.row + row, &sums[0], sizeof(sums[0]));
  }
}

/// The indices of a short row stay in registers.
template <Index Length = 1, class Window>
HWY_INLINE void multiplyShifted(Window &window, RowStart start, Index count, Index length) {
  const auto *const indices = window.indices + start.position;
  constexpr Index registers = 9;
  if constexpr (Length > registers) {
    multiplyLanes(window, start, count, indices, length);
  } else if (length == Length) {
    Index columns[Length];
    std::copy_n(indices, Length, columns);
    multiplyLanes(window, start, count, columns, Length);
  } else {
    multiplyShifted<Length + 1>(window, start, count, length);
  }
}

/// `window` is a copy, which no store can change.
template <class Window>
HWY_NOINLINE void multiplyGroups(Window window, const RowWindow &rows) {
  using Kind = RowGroup::Kind;
  const RowStart *next = rows.starts.data();
  for (const RowGroup group : rows.groups) {
    const std::span starts(next, group.kind == Kind::Shifted ? 1 : group.count);
    next += starts.size();
    switch (group.kind) {
    case Kind::Short:
      multiplyShort(window, starts, group.length);
      break;
    case Kind::Long:
      multiplySets<1>(window, starts);
      break;
    case Kind::Twins:
      multiplySets<2>(window, starts);
      break;
    case Kind::Triplets:
      multiplySets<3>(window, starts);
      break;
    case Kind::Shifted:
      multiplyShifted(window, starts.front(), group.count, group.length);
      break;
    }
  }
}

/// Fetches what the loops of the two windows after `window` read first and do not fetch themselves.
template <class T, class I>
HWY_INLINE void fetchAfter(const Compressed<T, I> &a, const RowWindow *window) {
  const RowWindow &later = window[2];
  hwy::Prefetch(later.groups.data());
  for (Index line = 0; line < 6; ++line) {
    prefetchAt(later.starts.data(), line * simd::lineLength<RowStart>);
    prefetchAt(a.offsets, later.rows.begin + (line * simd::lineLength<I>));
  }
  // With few starts, most rows are shifted ones.
  const RowWindow &next = window[1];
  if (next.starts.size() <= 64)
    for (const RowStart start : next.starts)
      for (Index line = 0; line < 3; ++line)
        prefetchAt(a.indices, next.position + start.position + (line * simd::lineLength<I>));
}

template <class T, class I>
void multiplyWindows(const RowProduct<T, I> &product, std::span<const RowWindow> windows) {
  const auto [a, x, y, update, isLarge] = product;
  const bool isPlain = update.alpha == 1 && update.beta == 0;
  T buffer[windowWeight];
  for (const RowWindow &window : windows) {
    const auto [first, end] = window.rows;
    const I *offsets = a.offsets + first;
    const I *indices = a.indices + window.position;
    const T *values = a.values + window.position;
    T *sums = isPlain ? y + first : buffer;
    if (isLarge && &windows.back() - &window >= 2)
      fetchAfter(a, &window);
    if (isLarge)
      multiplyGroups(Window<T, I, true>{offsets, indices, values, x, sums}, window);
    else
      multiplyGroups(Window<T, I, false>{offsets, indices, values, x, sums}, window);
    if (!isPlain)
      for (Index row = first; row < end; ++row)
        simd::HWY_NAMESPACE::updateScalar(buffer[row - first], y + row, update);
  }
}

} // namespace texc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
