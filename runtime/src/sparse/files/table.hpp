// The body of a sparse file: lines of indices and a value.
#pragma once

#include "sparse/files/text_file.hpp"
#include "sparse/structure.hpp"

#include <limits>

namespace texc::detail {

inline constexpr Index noLine = std::numeric_limits<Index>::max();

/// What a header says about the lines after it. Nothing is allocated on its word.
struct TableLayout {
  std::size_t order = 0;
  /// Without values, whatever follows the indices on a line is skipped, as in SciPy.
  bool hasValues = true;
  std::optional<int> base;
  /// Empty if unknown.
  std::vector<Index> extents;
  Index extentsLine = 0;
  std::optional<Index> count;
  Index countLine = 0;
  /// For a skew-symmetric matrix.
  bool zeroDiagonal = false;
  /// Ends the message about a line of the wrong length or an index that is off by one.
  std::string advice;
};

/// Evidence of where indices start.
struct IndexRange {
  std::array<Index, maxOrder> largest{};
  Index firstLineWithZero = noLine;
  Index firstLineAtExtent = noLine;
};

/// The entries as they stand in the file.
template <class T, class I>
struct Table {
  Index count = 0;
  std::vector<Buffer<I>> indices;
  Buffer<T> values;
  IndexRange range;

  void reserve(Index capacity) {
    for (Buffer<I> &mode : indices)
      mode.grow(capacity, count);
    values.grow(capacity, count);
  }
};

/// Reads the rest of the file, with all threads.
template <class T, class I>
Table<T, I> readTable(TextFile &file, const TableLayout &layout);

/// Sorts the entries of a table whose indices start at `base`.
template <class T, class I>
SparseFile<T, I> toTensor(Table<T, I> table, Extents extents, int base, std::string description);

/// The numbers on a line of a header, of which there must be `count`, none negative. `meaning`
/// says what they are.
std::vector<Index> headerNumbers(const TextFile &file, const std::optional<Words> &line,
                                 Index count, std::string_view meaning,
                                 std::string_view advice = {});

} // namespace texc::detail
