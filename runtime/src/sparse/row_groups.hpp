// The order in which a product with a vector takes the rows of CSR, or the columns of CSC.
//
// A plain loop over rows mispredicts the end of each short one, and loads an index and an element
// of the vector for every entry. Rows that are alike avoid both. They are sought within windows of
// consecutive rows, so that memory is still read nearly in order.
#pragma once

#include "texc/sparse/format.hpp"

#include <cstdint>
#include <vector>

namespace texc::detail {

/// The rows of a `Shifted` group that are multiplied at once.
inline constexpr Index shiftedRows = 4;
/// The most entries and rows, together, of a window that has no very long row.
inline constexpr Index windowWeight = 4096;
/// The longest rows that have a loop for their length.
inline constexpr Index longestShort = 16;

struct RowGroup {
  enum class Kind : std::uint8_t {
    /// Rows of one length, up to `longestShort`.
    Short,
    /// Longer rows. Where a matrix has many, each group has those of nearly one length.
    Long,
    /// Consecutive rows, each with the indices of the last plus one, as in a stencil or a band.
    /// Only the first is listed.
    Shifted,
    /// Two or three consecutive rows with the same indices, as for the unknowns of one node of a
    /// mesh. Only the first of each set is listed.
    Twins,
    Triplets
  };

  Kind kind;
  /// The entries in each row, for `Short` and `Shifted`.
  std::uint8_t length;
  /// The rows, or the sets of them.
  std::uint16_t count;
};

/// A row and its first entry, counting from those of its window.
struct RowStart {
  std::uint16_t row;
  std::uint16_t position;
};

struct RowWindow {
  Range rows;
  /// Of the first entry.
  Index position;
  std::vector<RowGroup> groups;
  /// The rows that the groups list, one group after another.
  std::vector<RowStart> starts;
};

struct RowGroups {
  /// They have equal shares of the entries and rows.
  std::vector<RowWindow> windows;
  /// As `partsFor` counts it.
  Index work = 0;
};

template <class I>
RowGroups groupRows(Index rows, const I *offsets, const I *indices);

} // namespace texc::detail
