// The choice between packing and reading in place, and of the axis along which vectors lie.
#pragma once

#include "contraction/axes.hpp"

namespace texc::contraction {

struct Method {
  enum class Kind : std::uint8_t { Packed, PackedSwapped, Direct };

  Kind kind;
  /// For Direct, the position of the vector's axis.
  std::size_t vector = 0;
};

/// The method with the fewest estimated cycles. There must be an axis.
Method chooseMethod(const Axes &axes, const Geometry &geometry);

} // namespace texc::contraction
