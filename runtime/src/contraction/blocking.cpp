#include "contraction/blocking.hpp"

#include "contraction/packing.hpp"

#include <limits>

namespace texc::contraction {
namespace {

/// Bounds the tables of offsets, which are rebuilt whenever the shape of a box changes.
constexpr Index longestSide = 4096;

/// With vectors shorter than a line, the depth at which the work between two tiles is repaid. More
/// would only let the strips of A push those of B out of the first cache.
constexpr Index narrowDepth = 256;

/// Fills in the block sizes that the caller left open.
Blocking deriveBlocking(const Axes &axes, Blocking blocking, const Geometry &geometry) {
  const Index m = volume(axes, Row);
  const Index n = volume(axes, Column);
  const Index k = volume(axes, Sum);
  // The columns of one tile take a line for each summed point, and half of the first cache. A sum
  // that is a little longer stays whole, which saves a pass over C.
  if (blocking.kc <= 0) {
    const Index fitting = simd::caches().level1 / 2 / lineBytes;
    const Index best = geometry.lanes < geometry.line() ? std::min(fitting, narrowDepth) : fitting;
    blocking.kc = k <= fitting * 3 / 2 ? k : best;
  }
  blocking.kc = std::min({blocking.kc, k, longestSide});

  // A block that is used for long takes half of the second cache. One that is soon replaced
  // shares it with its source and with the source of the next.
  const Index level2 = simd::caches().level2 / geometry.scalarBytes / blocking.kc;
  const Index resident = level2 * 0.5;
  const Index passing = level2 * 0.4;
  if (blocking.mc <= 0)
    blocking.mc = n <= 128 ? passing : resident;
  if (blocking.nc <= 0)
    blocking.nc = m <= blocking.mc ? passing : longestSide;
  blocking.mc = std::clamp<Index>(blocking.mc, 1, longestSide);
  blocking.nc = std::clamp<Index>(blocking.nc, 1, longestSide);
  return blocking;
}

/// The elements of each tensor that pass between memory and the caches, weighted by how much
/// short runs slow them down.
std::array<double, 3> traffic(const Axes &axes, const Blocking &blocking, bool streaming) {
  const double passesOverA = ceilDiv(volume(axes, Column), blocking.nc);
  const double passesOverC = ceilDiv(volume(axes, Sum), blocking.kc);
  const double storeCost = streaming && passesOverC == 1 ? 0.5 : 2;
  return {passesOverA * volume(axes, A), static_cast<double>(volume(axes, B)),
          storeCost * passesOverC * volume(axes, C)};
}

/// Shares out a thin last box of a summed axis among the others. It would cost a whole pass over C,
/// with too little arithmetic to hide that.
void absorbSliver(Axis &axis) {
  const Index wholeBoxes = axis.extent / axis.tile;
  if (3 * (axis.extent % axis.tile) < axis.tile)
    axis.tile = ceilDiv(axis.extent, wholeBoxes);
}

/// The share of vectors that are not contiguous in `tensor`, if strips span the axes `joined`.
double brokenShare(std::span<const Axis> joined, Tensor tensor, Index lanes) {
  Index run = 1;
  for (const Axis &axis : joined) {
    if (axis.stride[tensor] != run)
      return run % lanes == 0 ? 0 : std::min(1.0, static_cast<double>(lanes) / run);
    run *= axis.extent;
  }
  return 0;
}

/// Chooses how many axes of a box of rows share strips. Few leave lanes empty; many leave vectors
/// that must be packed and stored lane by lane.
std::size_t chooseJoined(const Axes &rows, const Axes &sums, Index columns, Index lanes,
                         Index mostStrips) {
  const Axis *unit = unitAxis(rows, A);
  const double depth = volume(sums);
  std::size_t best = rows.size();
  double lowest = std::numeric_limits<double>::infinity();
  for (std::size_t joined = 1; joined <= rows.size(); ++joined) {
    const std::span<const Axis> prefix(rows.data(), joined);
    const bool transposed = unitAxis(sums, A) || (unit && unit > &prefix.back());
    const double gathered = transposed ? 0 : brokenShare(prefix, A, lanes);
    const double scattered = brokenShare(prefix, C, lanes);
    const Index strips = countStrips(rows, joined, lanes);
    const double cycles = strips * ((depth * columns / 2) + (depth * (2 + (gathered * lanes))) +
                                    (columns * scattered * 2 * lanes));
    if (strips <= mostStrips && cycles < lowest) {
      lowest = cycles;
      best = joined;
    }
  }
  return best;
}

Tiling tileRole(const Axes &axes, Role role, Tensor inner, Tensor outer) {
  Axes group = withRole(axes, role);
  sortByStride(group, inner);
  return {std::move(group), outer};
}

} // namespace

BlockPlan planBlocks(Axes axes, const Blocking &requested, const Geometry &geometry, Index bytes,
                     bool streaming) {
  const Index capacity = bytes / geometry.scalarBytes;
  Blocking blocking = deriveBlocking(axes, requested, geometry);
  for (;;) {
    const std::array<double, 3> weight = traffic(axes, blocking, streaming);
    const auto heavier = [&](Tensor x, Tensor y) { return weight[x] >= weight[y] ? x : y; };
    chooseTiles(axes, {.budget = {blocking.mc, blocking.nc, blocking.kc, 1},
                       .weight = weight,
                       .line = geometry.line()});
    for (Axis &axis : axes) {
      if (axis.role() == Batch)
        axis.tile = 1;
      if (axis.role() == Sum && weight[C] > weight[A] + weight[B])
        absorbSliver(axis);
    }

    // Rows are in the order of C, which is stored by vectors. Columns are stored one by one, so
    // they are in the order of B unless that has to be transposed anyway, or is small.
    const bool copyB = unitAxis(withRole(axes, Column), B) && weight[B] * 8 > weight[C];
    BlockPlan plan{.batches = tileRole(axes, Batch, C, C),
                   .columns = tileRole(axes, Column, copyB ? B : C, heavier(B, C)),
                   .sums = tileRole(axes, Sum, heavier(A, B), heavier(A, B)),
                   .rows = tileRole(axes, Row, C, heavier(A, C))};
    plan.streaming = streaming && plan.sums.count() == 1;

    const Axes rows = plan.rows.axes(0);
    const Axes sums = plan.sums.axes(0);
    const Index columns = volume(plan.columns.axes(0));
    const Index stride = geometry.stripStride(volume(sums));
    // The last tile of columns may reach past the last strip.
    const Index columnStrips = ceilDiv(columns + geometry.tileColumns, geometry.lanes);
    const Index mostStrips = (capacity / stride) - columnStrips;
    plan.joinedRows = chooseJoined(rows, sums, columns, geometry.lanes, mostStrips);
    const Index strips = countStrips(rows, plan.joinedRows, geometry.lanes);
    plan.packedRowsSize = strips * stride;
    if (strips <= mostStrips)
      return plan;

    Index &longest = blocking.nc >= std::max(blocking.mc, blocking.kc) ? blocking.nc
                     : blocking.mc >= blocking.kc                      ? blocking.mc
                                                                       : blocking.kc;
    longest = longest * 3 / 4;
  }
}

} // namespace texc::contraction
