// The choice of GETT's sub-tensors.
#pragma once

#include "contraction/tiling.hpp"

namespace texc::contraction {

/// The least memory in which any contraction can be packed.
inline constexpr Index minimumPackingBytes = Index{640} << 10;

/// The boxes of the four loops around the macro-kernel.
struct BlockPlan {
  Tiling batches;
  Tiling columns;
  Tiling sums;
  Tiling rows;
  /// How many of the leading axes of `rows` share strips; see `Strips::assign`.
  std::size_t joinedRows = 0;
  /// The elements in a packed block of A. That of B follows it.
  Index packedRowsSize = 0;
  /// Whether C is written once, with stores that bypass the caches.
  bool streaming = false;
};

/// Plans blocks whose packed copies fit in `bytes`.
BlockPlan planBlocks(Axes axes, const Blocking &requested, const Geometry &geometry, Index bytes,
                     bool streaming);

} // namespace texc::contraction
