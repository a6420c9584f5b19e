#include "contraction/permute.hpp"

#include "contraction/kernels.hpp"
#include "contraction/partition.hpp"
#include "contraction/tiling.hpp"
#include "instantiate.hpp"
#include "texc/parallel.hpp"

#include <utility>

namespace texc::contraction {
namespace {

/// The tables for the boxes of one shape.
struct BoxTables {
  /// `box` is in the order of the output.
  void assign(Axes box) {
    stored = box.front();
    box.erase(box.begin());
    loaded = {};
    if (const Axis *unit = unitAxis(box, A); unit && stored.stride[C] == 1) {
      loaded = *unit;
      box.erase(box.begin() + (unit - box.data()));
    }
    listOffsets(box, A, placesA);
    listOffsets(box, C, placesC);
  }

  Axis stored;
  Axis loaded;
  std::vector<Index> placesA;
  std::vector<Index> placesC;
};

template <class T>
void permuteSlice(Problem<T> problem) {
  constexpr Index line = lineLength<T>;
  Axes &axes = problem.axes;
  if (axes.empty())
    axes.push_back({.stride = {1, 0, 1}});
  sortByStride(axes, C);
  const bool streaming =
      problem.streaming && runsAreAligned(problem.c, axes, C, line, simd::streamAlignment);

  // Two boxes of each tensor, the present and the next, take half of the second cache.
  const Index budget = simd::caches().level2 / 8 / sizeof(T);
  chooseTiles(axes, {.budget = {budget}, .weight = {1, 0, streaming ? 0.5 : 1}, .line = line});
  const Tiling boxes(axes, streaming ? A : C);

  ShapeCache<BoxTables> boxTables;
  BoxLines<T> linesA(problem.a, axes, A);
  BoxLines<T> linesC(problem.c, axes, C);
  for (Index number = 0; number < boxes.count(); ++number) {
    const Box box = boxes[number];
    const BoxTables &tables =
        boxTables.get(box.shape, [&](BoxTables &fresh) { fresh.assign(boxes.axes(box.shape)); });

    Lookaheads<T> ahead{};
    if (number + 1 < boxes.count()) {
      const Box next = boxes[number + 1];
      ahead[A] = linesA.at(boxes, next);
      if (!streaming)
        ahead[C] = linesC.at(boxes, next);
    }
    selectKernels<T>().permute({.a = problem.a + box.origin[A],
                                .c = problem.c + box.origin[C],
                                .stored = tables.stored,
                                .loaded = tables.loaded,
                                .placesA = tables.placesA,
                                .placesC = tables.placesC,
                                .update = {problem.alpha, problem.beta, streaming},
                                .ahead = ahead});
  }
}

} // namespace

template <class T>
void permuteAxes(const Problem<T> &problem) {
  const Index parts = usefulThreads(problem.axes);
  parallelFor(parts, [&](Index part) {
    Problem<T> own = slice(problem, Cut::Output, part, parts, lineLength<T>);
    if (volume(own.axes) > 0)
      permuteSlice(std::move(own));
  });
}

TEXC_INSTANTIATE(permuteAxes);

} // namespace texc::contraction
