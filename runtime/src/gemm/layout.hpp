// Where the elements of a block lie: in a matrix or a tensor, and once it is packed.
#pragma once

#include "rounding.hpp"
#include "simd/hardware.hpp"

#include <cstdint>

namespace texc::gebp {

/// The registers of a SIMD target, for one scalar type.
struct Geometry {
  Index scalarBytes;
  /// The elements in a vector.
  Index lanes;
  /// The micro-kernel's tile of C is `tileVectors` vectors by `tileColumns` columns.
  Index tileVectors;
  Index tileColumns;

  Index line() const { return simd::lineBytes / scalarBytes; }
  Index tileRows() const { return tileVectors * lanes; }

  /// The elements from one packed strip to the next. The count of lines is odd, which spreads
  /// strips over all the sets of a cache.
  Index stripStride(Index depth) const { return (ceilDiv(depth * lanes, line()) | 1) * line(); }
};

/// A packed block of A or of B' is a series of strips. A strip holds one vector's worth of rows,
/// as one aligned vector for each summed point. The micro-kernel takes any few strips, so a ragged
/// edge or a diagonal wastes less than one vector. Lanes that are not in use may hold anything.
template <class T>
struct Packed {
  T *data;
  Index stripStride;

  T *strip(Index number) const { return data + (number * stripStride); }
};

/// The rows that make a strip, in an operand.
struct Strip {
  /// The lanes in use.
  std::int32_t lanes;
  bool contiguous;
};

// A map gives the offset of each row, column or summed point of a block. The kernels are templates
// over these two, so that a matrix needs no tables.

/// The map of a matrix.
struct Strided {
  Index count;
  Index stride;

  Index size() const { return count; }
  Index operator[](Index position) const { return position * stride; }
  /// The same, but the idle lanes of a strip repeat its last row.
  Index padded(Index position) const { return std::min(position, count - 1) * stride; }
  Strip strip(Index number, Index lanes) const {
    return {static_cast<std::int32_t>(std::min(lanes, count - (number * lanes))), stride == 1};
  }
};

/// The map of a box of a tensor: a scatter vector, as in TBLIS.
struct Scattered {
  /// For rows, one for each lane of each strip, with idle lanes repeating the last in use.
  std::span<const Index> offsets;
  /// Only rows have them.
  const Strip *strips = nullptr;

  Index size() const { return std::ssize(offsets); }
  Index operator[](Index position) const { return offsets[position]; }
  Index padded(Index position) const { return offsets[position]; }
  Strip strip(Index number, Index) const { return strips[number]; }
};

} // namespace texc::gebp
