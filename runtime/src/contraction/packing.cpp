#include "contraction/packing.hpp"

namespace texc::contraction {

void Strips::assign(const Axes &box, std::size_t joined, Tensor tensor, Index lanes) {
  offsets.assign(1, 0);
  for (const Axis &axis : std::span(box).first(joined))
    repeatOffsets(offsets, axis.extent, axis.stride[tensor]);

  const Index points = std::ssize(offsets);
  strips.clear();
  for (Index first = 0; first < points; first += lanes) {
    gebp::Strip strip{static_cast<std::int32_t>(std::min(lanes, points - first)), true};
    for (Index lane = 1; lane < strip.lanes; ++lane)
      strip.contiguous &= offsets[first + lane] == offsets[first] + lane;
    strips.push_back(strip);
  }
  offsets.resize(roundUp(points, lanes), offsets.back());

  for (const Axis &axis : std::span(box).subspan(joined))
    repeatOffsets(offsets, axis.extent, axis.stride[tensor]);
  const std::size_t period = strips.size();
  strips.resize(offsets.size() / lanes);
  for (std::size_t i = period; i < strips.size(); ++i)
    strips[i] = strips[i - period];
}

Index countStrips(std::span<const Axis> box, std::size_t joined, Index lanes) {
  const Index points = volume(box.first(joined));
  return ceilDiv(points, lanes) * (volume(box) / points);
}

void PackingPlan::assign(const Axes &free, std::size_t joined, const Axes &summed, Tensor tensor,
                         const Geometry &geometry) {
  rows.assign(free, joined, tensor, geometry.lanes);
  listOffsets(summed, tensor, depth);
  stripStride = geometry.stripStride(std::ssize(depth));

  using Along = gebp::Contiguity::Along;
  const auto isLong = [](const Axis *unit) {
    return unit && unit->extent >= gebp::shortestTransposedRun;
  };
  contiguity = {};
  if (const Axis *unit = unitAxis(summed, tensor); isLong(unit))
    contiguity = {Along::Depth, unit->extent, volume({summed.data(), unit})};
  if (const Axis *unit = unitAxis(free, tensor); isLong(unit) && unit >= free.data() + joined)
    contiguity = {Along::Strips, unit->extent,
                  countStrips({free.data(), unit}, joined, geometry.lanes)};
}

} // namespace texc::contraction
