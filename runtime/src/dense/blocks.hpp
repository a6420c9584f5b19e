// Parts of matrices, and threaded loops over them.
#pragma once

#include "host/team.hpp"
#include "rounding.hpp"
#include "texc/structure.hpp"

#include <cstdlib>

namespace texc::dense {

/// The `rows` x `columns` block whose first element is (`top`, `left`).
template <class T>
View<T, 2> block(const View<T, 2> &a, Index top, Index left, Index rows, Index columns) {
  const Index offset = rows > 0 && columns > 0 ? (top * a.stride(0)) + (left * a.stride(1)) : 0;
  return {a.data() + offset, {rows, columns}, a.strides()};
}

template <class T>
View<T, 2> rowRange(const View<T, 2> &a, Index first, Index count) {
  return block(a, first, 0, count, a.extent(1));
}

template <class T>
View<T, 2> columnRange(const View<T, 2> &a, Index first, Index count) {
  return block(a, 0, first, a.extent(0), count);
}

template <class T>
View<T, 2> diagonalBlock(const View<T, 2> &a, Index first, Index count) {
  return block(a, first, first, count, count);
}

template <class T>
Triangle<T> diagonalBlock(const Triangle<T> &t, Index first, Index count) {
  return {diagonalBlock(t.array, first, count), t.isLower, t.isUnit};
}

template <class T>
View<T, 1> segment(const View<T, 1> &x, Index first, Index count) {
  return {x.data() + (count > 0 ? first * x.stride(0) : 0), {count}, x.strides()};
}

/// Whether a loop over `a` should have the column subscript innermost.
template <class T>
bool runsAlongRows(const View<T, 2> &a) {
  if (a.extent(0) == 1 || a.extent(1) == 1)
    return a.extent(1) != 1;
  return std::abs(a.stride(1)) < std::abs(a.stride(0));
}

/// The elements of a matrix that an operation covers.
enum class Part : std::uint8_t { All, Lower, Upper, StrictlyLower, StrictlyUpper };

constexpr Part transposed(Part part) {
  constexpr std::array opposite{Part::All, Part::Upper, Part::Lower, Part::StrictlyUpper,
                                Part::StrictlyLower};
  return opposite[static_cast<std::size_t>(part)];
}
using texc::transposed;

/// The elements of its array that a triangle stores.
template <class T>
Part storedPart(const Triangle<T> &t) {
  if (t.isLower)
    return t.isUnit ? Part::StrictlyLower : Part::Lower;
  return t.isUnit ? Part::StrictlyUpper : Part::Upper;
}

/// A half-open range of subscripts.
struct Range {
  Index begin;
  Index end;

  /// Negative if the ends have crossed.
  constexpr Index size() const { return end - begin; }

  /// The `index`th of `shares` nearly equal pieces, cut at multiples of `unit`.
  constexpr Range share(Index unit, Index index, Index shares) const {
    const Index units = ceilDiv(size(), unit);
    return {std::min(end, begin + (units * index / shares * unit)),
            std::min(end, begin + (units * (index + 1) / shares * unit))};
  }
};

/// Where a recursive kernel cuts a matrix of order `n` > 24, so that the first part is whole tiles.
constexpr Index splitPoint(Index n) { return (n + 24) / 48 * 24; }

/// Those of `rows` that belong to `part` in column `j`.
constexpr Range rowsIn(Part part, Index j, Range rows) {
  if (part == Part::Lower || part == Part::StrictlyLower)
    rows.begin = std::max(rows.begin, part == Part::Lower ? j : j + 1);
  else if (part != Part::All)
    rows.end = std::min(rows.end, part == Part::Upper ? j + 1 : j);
  return rows;
}

/// The threads for a pass over so many elements, which can be cut into at most `pieces`.
inline Index teamForElements(Index elements, Index pieces) {
  constexpr Index leastElements = Index{1} << 14;
  return host::teamFor(static_cast<double>(std::min(elements / leastElements, pieces)));
}

/// Calls `body(range)` for consecutive ranges of at most `step` that cover [0, count). Threads take
/// the ranges in turn, which balances triangles too.
template <class Body>
void forEachRange(Index count, Index step, Index elements, const Body &body) {
  const Index team = teamForElements(elements, ceilDiv(count, step));
  parallelFor(team, [&](Index thread) {
    const Body local = body; // Its captures can then stay in registers.
    for (Index begin = thread * step; begin < count; begin += team * step)
      local(Range{begin, std::min(begin + step, count)});
  });
}

/// Calls `body(i, j)` for each element in `part` of a matrix, down its columns.
template <class Body>
void forEachByColumns(Index rows, Index columns, Part part, const Body &body) {
  const Index step = std::max<Index>(1, 16384 / std::max<Index>(rows, 1));
  forEachRange(columns, step, rows * columns, [=](Range range) {
    for (Index j = range.begin; j < range.end; ++j) {
      const auto [begin, end] = rowsIn(part, j, {0, rows});
      for (Index i = begin; i < end; ++i)
        body(i, j);
    }
  });
}

/// Calls `body(i, j)` for each element in `part` of `a`, in the order of its memory. `body` should
/// capture by value.
template <class T, class Body>
void forEachElement(const View<T, 2> &a, Part part, const Body &body) {
  if (runsAlongRows(a))
    forEachByColumns(a.extent(1), a.extent(0), transposed(part),
                     [=](Index j, Index i) { body(i, j); });
  else
    forEachByColumns(a.extent(0), a.extent(1), part, body);
}

/// B = A within `part`.
template <class T>
void copyPart(Input<T, 2> a, View<T, 2> b, Part part);

/// A = beta A within `part`. A beta of 0 leaves A unread.
template <class T>
void scale(Scalar<T> beta, View<T, 2> a, Part part = Part::All);

/// Ones on the diagonal, and zeros elsewhere.
template <class T>
void setIdentity(View<T, 2> a) {
  scale(0, a);
  for (Index i = 0; i < std::min(a.extent(0), a.extent(1)); ++i)
    a(i, i) = 1;
}

} // namespace texc::dense
