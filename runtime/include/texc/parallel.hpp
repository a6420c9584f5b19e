// Threads for generated loops. The runtime takes them from OpenMP's pool, so generated code needs
// no OpenMP flag of its own.
#pragma once

#include "texc/view.hpp"

namespace texc {

/// Sets the number of threads that later kernels called from this thread use, the BLAS included.
/// Throws unless it is positive. The host's own OpenMP and BLAS settings stay as they are.
void setThreads(int count);

/// The number of threads that a kernel called from here would ask for. It is 1 within a parallel
/// region, and never more than OpenMP's limits allow.
int threads();

/// With less work, waking the threads costs about as much as they save. The unit is an element of
/// a simple map.
inline constexpr Index leastParallelWork = Index{1} << 16;

namespace detail {

void parallelRanges(Index count, const void *body, void (*run)(const void *, Index, Index));

template <class Body>
void runRange(const void *erased, Index begin, Index end) {
  const Body local = *static_cast<const Body *>(erased);
  for (Index i = begin; i < end; ++i)
    local(i);
}

} // namespace detail

/// Calls `body(i)` for each i in [0, count), giving each thread one contiguous range. A kernel
/// called from `body` runs on its caller's thread. If ranges throw, the first one's exception is
/// thrown again when all threads have stopped.
template <class Body>
void parallelFor(Index count, const Body &body) {
  detail::parallelRanges(count, &body, detail::runRange<Body>);
}

/// The same, but on the calling thread alone unless the `work` of all calls repays the others.
template <class Body>
void parallelFor(Index count, Index work, const Body &body) {
  if (work < leastParallelWork)
    detail::runRange<Body>(&body, 0, count);
  else
    parallelFor(count, body);
}

/// Rows [top, bottom) of columns [left, right).
struct Tile {
  Index top;
  Index bottom;
  Index left;
  Index right;
};

/// Covers a matrix with tiles that fit in the first-level cache, for a loop that reads some
/// operands by rows and others by columns. Large matrices are shared among the threads.
template <class Body>
void forEachTile(Index rows, Index columns, const Body &body) {
  constexpr Index side = 32;
  const Index panels = (columns + side - 1) / side;
  const auto panel = [=](Index position) {
    // Panels are taken from both ends in turn, so that threads get equal parts of a triangle.
    const Index left = side * (position % 2 == 0 ? position / 2 : panels - 1 - (position / 2));
    for (Index top = 0; top < rows; top += side)
      body(Tile{top, std::min(top + side, rows), left, std::min(left + side, columns)});
  };
  parallelFor(panels, rows * columns, panel);
}

} // namespace texc
