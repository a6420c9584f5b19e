// The tables that say where the elements of a box lie, for packing it and for storing to it.
#pragma once

#include "contraction/axes.hpp"
#include "gemm/kernels.hpp"

namespace texc::contraction {

/// Where the rows of a box lie in one tensor.
struct Strips {
  /// Lists the points of `box`, starting a new strip after each pass over its first `joined` axes.
  void assign(const Axes &box, std::size_t joined, Tensor tensor, Index lanes);

  gebp::Scattered map() const { return {offsets, strips.data()}; }

  /// One for each lane of each strip.
  std::vector<Index> offsets;
  std::vector<gebp::Strip> strips;
};

/// The number of strips that `Strips::assign` makes.
Index countStrips(std::span<const Axis> box, std::size_t joined, Index lanes);

/// How to pack the boxes of one shape.
struct PackingPlan {
  void assign(const Axes &free, std::size_t joined, const Axes &summed, Tensor tensor,
              const Geometry &geometry);

  Strips rows;
  std::vector<Index> depth;
  Index stripStride = 0;
  gebp::Contiguity contiguity;
};

} // namespace texc::contraction
