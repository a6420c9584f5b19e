#include "contraction/prefetch.hpp"

namespace texc::contraction {

bool runsAreAligned(const void *data, const Axes &axes, Tensor tensor, Index line,
                    std::size_t alignment) {
  return reinterpret_cast<std::uintptr_t>(data) % alignment == 0 &&
         std::ranges::all_of(axes, [&](const Axis &axis) {
           return axis.stride[tensor] == 1 || axis.stride[tensor] % line == 0;
         });
}

void listLines(Axes box, Tensor tensor, Index line, bool aligned, std::vector<Index> &lines) {
  std::erase_if(box, [&](const Axis &axis) { return axis.stride[tensor] == 0; });
  sortByStride(box, tensor);
  auto axis = box.begin();
  Index run = 1;
  for (; axis != box.end() && axis->stride[tensor] == run; ++axis)
    run *= axis->extent;

  // The list should be much smaller than the box, and no cache would keep a huge box anyway.
  constexpr Index mostLines = Index{1} << 16;
  const Index points = volume(box);
  if (points / run * ceilDiv(run, line) > std::min(mostLines, 4096 + (points / 4)))
    return lines.clear();

  lines.assign(1, 0);
  repeatOffsets(lines, ceilDiv(run, line), line);
  if (!aligned && lines.back() != run - 1)
    lines.push_back(run - 1);
  for (; axis != box.end(); ++axis)
    repeatOffsets(lines, axis->extent, axis->stride[tensor]);
}

} // namespace texc::contraction
