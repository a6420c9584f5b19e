#include "contraction/partition.hpp"

#include "host/team.hpp"

#include <cmath>
#include <limits>

namespace texc::contraction {
namespace {

/// Where to cut `axis` so that about `share` of it comes first.
Index cutPoint(const Axis &axis, double share, Index line) {
  const bool contiguous = std::ranges::find(axis.stride, 1) != axis.stride.end();
  const Index unit = contiguous && axis.extent > line ? line : 1;
  const Index point = std::lround(share * axis.extent / unit) * unit;
  return std::clamp<Index>(point, unit, (axis.extent - 1) / unit * unit);
}

/// The time after a cut, relative to a perfect one.
double cutCost(const Axes &axes, const Axis &axis, double share, Index line) {
  const Index point = cutPoint(axis, share, line);
  const double first = static_cast<double>(point) / axis.extent;
  double cost = std::max(first / share, (1 - first) / (1 - share));

  // Reading an element from memory costs about as much as this many multiplications.
  constexpr double readCost = 16;
  double work = volume(axes);
  double extra = 0;
  for (const Tensor tensor : tensors) {
    const double traffic = readCost * volume(axes, tensor);
    work += traffic;
    // Both sides read all of a tensor that lacks the axis. Another is cut into shorter runs.
    const double run = std::abs(axis.stride[tensor]) * point;
    extra += run == 0 ? traffic : traffic * std::min(1.0, 8 * line / run);
  }
  return cost + (extra / work);
}

Axis *bestCut(Axes &axes, Cut cut, double share, Index line) {
  Axis *best = nullptr;
  double lowest = std::numeric_limits<double>::infinity();
  for (Axis &axis : axes) {
    if (axis.extent < 2 || (axis.role() == Sum) != (cut == Cut::Sum))
      continue;
    if (const double cost = cutCost(axes, axis, share, line); cost < lowest) {
      lowest = cost;
      best = &axis;
    }
  }
  return best;
}

} // namespace

Index usefulThreads(const Axes &axes) {
  constexpr Index cyclesPerThread = 12000;
  Index cycles = volume(axes) / 16;
  for (const Tensor tensor : tensors)
    cycles += volume(axes, tensor) / 4;
  return host::teamFor(static_cast<double>(cycles) / cyclesPerThread);
}

Offsets narrow(Axes &axes, Cut cut, Index part, Index parts, Index line) {
  Offsets origin{};
  while (parts > 1) {
    const Index firstParts = parts / 2;
    const double share = static_cast<double>(firstParts) / parts;
    Axis *axis = bestCut(axes, cut, share, line);
    if (!axis) {
      if (part > 0)
        axes.push_back({.extent = 0});
      break;
    }
    const Index point = cutPoint(*axis, share, line);
    if (part < firstParts) {
      axis->extent = point;
      parts = firstParts;
      continue;
    }
    for (const Tensor tensor : tensors)
      origin[tensor] += point * axis->stride[tensor];
    axis->extent -= point;
    part -= firstParts;
    parts -= firstParts;
  }
  std::erase_if(axes, [](const Axis &axis) { return axis.extent == 1; });
  return origin;
}

} // namespace texc::contraction
