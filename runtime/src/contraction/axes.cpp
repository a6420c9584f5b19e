#include "contraction/axes.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <iterator>
#include <tuple>

namespace texc::contraction {

std::vector<std::string_view> splitNames(std::string_view text, std::size_t rank) {
  std::vector<std::string_view> names;
  names.reserve(rank);
  if (text.find(',') != std::string_view::npos || (rank == 1 && !text.empty())) {
    for (std::size_t begin = 0; begin <= text.size(); begin += names.back().size() + 1)
      names.push_back(text.substr(begin, text.find(',', begin) - begin));
  } else {
    for (std::size_t position = 0; position < text.size(); ++position)
      names.push_back(text.substr(position, 1));
  }
  if (names.size() != rank)
    throw Error(
        fmt::format("\"{}\" names {} indices, but its tensor has {}", text, names.size(), rank));
  return names;
}

namespace {

bool continues(const Axis &inner, const Axis &outer) {
  return std::ranges::all_of(tensors, [&](Tensor tensor) {
    return outer.stride[tensor] == inner.stride[tensor] * inner.extent;
  });
}

template <class Predicate>
Axes select(const Axes &axes, Predicate keep) {
  Axes selected;
  std::ranges::copy_if(axes, std::back_inserter(selected), keep);
  return selected;
}

template <class Predicate>
Index volumeIf(std::span<const Axis> axes, Predicate counts) {
  Index product = 1;
  for (const Axis &axis : axes)
    product *= counts(axis) ? axis.extent : 1;
  return product;
}

} // namespace

Axes matchIndices(const Signature &a, const Signature &b, const Signature &c) {
  const std::array<const Signature *, 3> operands{&a, &b, &c};
  std::vector<std::string_view> known;
  Axes axes;
  for (const Tensor tensor : tensors) {
    const Signature &operand = *operands[tensor];
    const std::vector<std::string_view> names = splitNames(operand.names, operand.extents.size());
    for (std::size_t dimension = 0; dimension < names.size(); ++dimension) {
      const Index extent = operand.extents[dimension];
      const std::size_t position = std::ranges::find(known, names[dimension]) - known.begin();
      if (position == known.size()) {
        known.push_back(names[dimension]);
        axes.push_back({.extent = extent});
      }
      Axis &axis = axes[position];
      if (axis.extent != extent)
        throw Error(fmt::format("the index {} has extent {} in \"{}\", but {} before",
                                names[dimension], extent, operand.names, axis.extent));
      // An empty view may have zero strides, which would hide that the tensor has the index.
      axis.stride[tensor] += extent == 0 ? 1 : operand.strides[dimension];
    }
  }
  std::erase_if(axes, [](const Axis &axis) { return axis.extent == 1; });
  if (volume(axes) > 0)
    fuse(axes);
  return axes;
}

void fuse(Axes &axes) {
  for (Axis &inner : axes) {
    const auto follows = [&](const Axis &outer) {
      return &outer != &inner && outer.extent > 1 && continues(inner, outer);
    };
    while (inner.extent > 1) {
      const auto outer = std::ranges::find_if(axes, follows);
      if (outer == axes.end())
        break;
      inner.extent *= outer->extent;
      outer->extent = 1;
    }
  }
  std::erase_if(axes, [](const Axis &axis) { return axis.extent == 1; });
}

void sortByStride(Axes &axes, Tensor tensor) {
  std::ranges::sort(axes, {}, [&](const Axis &axis) {
    return std::tuple(axis.stride[tensor] == 0, std::abs(axis.stride[tensor]), axis.stride);
  });
}

Axes withRole(const Axes &axes, Role role) {
  return select(axes, [&](const Axis &axis) { return axis.role() == role; });
}

Axes withoutRole(const Axes &axes, Role role) {
  return select(axes, [&](const Axis &axis) { return axis.role() != role; });
}

Index volume(std::span<const Axis> axes) {
  return volumeIf(axes, [](const Axis &) { return true; });
}

Index volume(const Axes &axes, Role role) {
  return volumeIf(axes, [&](const Axis &axis) { return axis.role() == role; });
}

Index volume(const Axes &axes, Tensor tensor) {
  return volumeIf(axes, [&](const Axis &axis) { return axis.stride[tensor] != 0; });
}

const Axis *unitAxis(const Axes &axes, Tensor tensor) {
  const auto found =
      std::ranges::find_if(axes, [&](const Axis &axis) { return axis.stride[tensor] == 1; });
  return found == axes.end() ? nullptr : &*found;
}

void repeatOffsets(std::vector<Index> &offsets, Index extent, Index stride) {
  const Index inner = std::ssize(offsets);
  offsets.resize(inner * extent);
  for (Index step = 1; step < extent; ++step)
    for (Index i = 0; i < inner; ++i)
      offsets[(step * inner) + i] = offsets[i] + (step * stride);
}

void listOffsets(const Axes &axes, Tensor tensor, std::vector<Index> &offsets) {
  offsets.assign(1, 0);
  for (const Axis &axis : axes)
    repeatOffsets(offsets, axis.extent, axis.stride[tensor]);
}

} // namespace texc::contraction
