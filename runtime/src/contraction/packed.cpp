#include "contraction/packed.hpp"

#include "contraction/blocking.hpp"
#include "contraction/packing.hpp"
#include "contraction/prefetch.hpp"
#include "instantiate.hpp"

#include <utility>

namespace texc::contraction {
namespace {

/// A box of an input.
struct Block {
  Index origin;
  ShapePair shape;

  Block(Tensor tensor, const Box &batch, const Box &free, const Box &summed)
      : origin(batch.origin[tensor] + free.origin[tensor] + summed.origin[tensor]),
        shape(free.shape, summed.shape) {}

  bool operator==(const Block &) const = default;
};

/// An input, and the one block of it that is packed.
template <class T>
class PackedInput {
public:
  PackedInput(const Problem<T> &problem, Tensor tensor, const BlockPlan &plan, T *packed)
      : tensor_(tensor), data_(tensor == A ? problem.a : problem.b),
        free_(tensor == A ? plan.rows : plan.columns), summed_(plan.sums),
        joined_(tensor == A ? plan.joinedRows : plan.columns.axes(0).size()), packed_(packed),
        lines_(data_, problem.axes, tensor) {}

  /// Packs `block`, unless it is there already.
  const PackingPlan &pack(const Block &block) {
    const PackingPlan &plan = plans_.get(block.shape, [&](PackingPlan &fresh) {
      fresh.assign(free_.axes(block.shape.first), joined_, summed_.axes(block.shape.second),
                   tensor_, kernels_.geometry);
    });
    if (std::exchange(present_, block) != block)
      kernels_.packTensor({data_ + block.origin, plan.rows.map(), {plan.depth}, plan.contiguity},
                          {packed_, plan.stripStride});
    return plan;
  }

  /// The lines that packing `block` will read.
  Lookahead<T> lookAhead(const Block &block) {
    if (block == present_)
      return {};
    return lines_.at(block.origin, free_, summed_, block.shape);
  }

  T *packed() const { return packed_; }

private:
  Tensor tensor_;
  const T *data_;
  const Tiling &free_;
  const Tiling &summed_;
  std::size_t joined_;
  const gebp::Kernels<T> &kernels_ = gebp::selectKernels<T>();
  T *packed_;
  BoxLines<T> lines_;
  std::optional<Block> present_;
  ShapeCache<PackingPlan, ShapePair> plans_;
};

template <class T>
class PackedContraction {
public:
  PackedContraction(const Problem<T> &problem, const BlockPlan &plan, T *buffer)
      : problem_(problem), plan_(plan), a_(problem, A, plan, buffer),
        b_(problem, B, plan, buffer + plan.packedRowsSize) {}

  void run() {
    const Index count = plan_.batches.count() * plan_.columns.count() * plan_.sums.count();
    Panel panel = panelAt(0);
    for (Index number = 1; number <= count; ++number) {
      const Panel next = number < count ? panelAt(number) : panel;
      multiplyPanel(panel, next);
      panel = next;
    }
  }

private:
  /// One turn of the three outer loops: a block of B, which meets all the rows of A.
  struct Panel {
    Box batch;
    Box columns;
    Box summed;
    bool startsSum;

    Block blockOfA(const Box &rows) const { return {A, batch, rows, summed}; }
    Block blockOfB() const { return {B, batch, columns, summed}; }
  };

  Panel panelAt(Index number) const {
    const Index summed = number % plan_.sums.count();
    const Index outer = number / plan_.sums.count();
    return {plan_.batches[outer / plan_.columns.count()],
            plan_.columns[outer % plan_.columns.count()], plan_.sums[summed], summed == 0};
  }

  void multiplyPanel(const Panel &panel, const Panel &nextPanel) {
    b_.pack(panel.blockOfB());
    Lookahead<T> nextB = b_.lookAhead(nextPanel.blockOfB());
    const Index count = plan_.rows.count();
    const Index shareOfB = ceilDiv(std::ssize(nextB.lines), count);
    const Update<T> update{problem_.alpha, panel.startsSum ? problem_.beta : T{1}, plan_.streaming};

    Box rows = plan_.rows[0];
    for (Index number = 1; number <= count; ++number) {
      const Box nextRows = plan_.rows[number % count];
      const PackingPlan &packing = a_.pack(panel.blockOfA(rows));
      const Block nextA = (number < count ? panel : nextPanel).blockOfA(nextRows);

      T *c = problem_.c + panel.batch.origin[C] + panel.columns.origin[C] + rows.origin[C];
      kernels_.multiplyTensor(
          {.a = {a_.packed(), packing.stripStride},
           .b = {b_.packed(), packing.stripStride},
           .depth = std::ssize(packing.depth),
           .c = {c, rowsOfC(rows.shape).map(), {columnsOfC(panel.columns.shape)}, update}},
          a_.lookAhead(nextA), nextB.take(shareOfB));
      rows = nextRows;
    }
  }

  const Strips &rowsOfC(Shape shape) {
    return rowsOfC_.get(shape, [&](Strips &strips) {
      strips.assign(plan_.rows.axes(shape), plan_.joinedRows, C, kernels_.geometry.lanes);
    });
  }

  std::span<const Index> columnsOfC(Shape shape) {
    return columnsOfC_.get(shape, [&](std::vector<Index> &offsets) {
      listOffsets(plan_.columns.axes(shape), C, offsets);
    });
  }

  const Problem<T> &problem_;
  const BlockPlan &plan_;
  const gebp::Kernels<T> &kernels_ = gebp::selectKernels<T>();
  PackedInput<T> a_;
  PackedInput<T> b_;
  ShapeCache<Strips> rowsOfC_;
  ShapeCache<std::vector<Index>> columnsOfC_;
};

} // namespace

template <class T>
void contractPacked(const Problem<T> &problem, const Blocking &blocking, std::span<T> buffer) {
  const Geometry &geometry = gebp::selectKernels<T>().geometry;
  const bool streaming = problem.streaming && runsAreAligned(problem.c, problem.axes, C,
                                                             lineLength<T>, simd::streamAlignment);
  const BlockPlan plan =
      planBlocks(problem.axes, blocking, geometry, buffer.size_bytes(), streaming);
  PackedContraction<T>(problem, plan, buffer.data()).run();
}

TEXC_INSTANTIATE(contractPacked);

} // namespace texc::contraction
