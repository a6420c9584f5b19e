#include "compiler/Driver/Support/ShowArray.h"

#include <fmt/ranges.h>

namespace texc::driver {
namespace {

constexpr Index mostShown = 8;
constexpr Index mostSlices = 4;
/// Stands for the positions that are left out.
constexpr Index gap = -1;

std::vector<Index> choosePositions(Index extent, Index most) {
  std::vector<Index> positions;
  const Index edge = (most - 1) / 2;
  for (Index i = 0; i < extent; ++i) {
    positions.push_back(extent > most && i == edge ? gap : i);
    if (positions.back() == gap)
      i = extent - edge - 1;
  }
  return positions;
}

/// The elements at `start + row * rowStride + column * columnStride`, in aligned columns.
std::string showMatrix(const Array &array, Index start, Index rows, Index rowStride, Index columns,
                       Index columnStride) {
  std::vector<std::vector<std::string>> cells;
  size_t width = 0;
  for (const Index row : choosePositions(rows, mostShown)) {
    cells.emplace_back();
    for (const Index column : choosePositions(columns, mostShown)) {
      cells.back().push_back(row == gap || column == gap
                                 ? "..."
                                 : fmt::format("{:.6g}", array.get(start + (row * rowStride) +
                                                                   (column * columnStride))));
      width = std::max(width, cells.back().back().size());
    }
  }
  std::string text;
  for (const std::vector<std::string> &row : cells) {
    text += "\n";
    for (const std::string &cell : row)
      text += fmt::format("  {:>{}}", cell, width);
  }
  return text;
}

Index countSlices(const Array &array) { return array.size() / array.extent(0) / array.extent(1); }

} // namespace

std::string showArray(const Array &array) {
  if (array.rank() == 0)
    return visitElement(
        array.type(), [&]<class T>(T) { return fmt::format(" {}", static_cast<T>(array.get(0))); });
  if (array.size() == 0)
    return " empty";
  if (array.rank() == 1)
    return showMatrix(array, 0, 1, 0, array.size(), 1);

  const std::vector<Index> strides = array.strides();
  std::string text;
  for (Index slice : choosePositions(countSlices(array), mostSlices)) {
    if (slice == gap) {
      text += "\n  ...";
      continue;
    }
    std::string label = "\n  [:, :";
    Index start = 0;
    for (size_t dimension = 2; dimension < array.rank(); ++dimension) {
      label += fmt::format(", {}", slice % array.extent(dimension));
      start += slice % array.extent(dimension) * strides[dimension];
      slice /= array.extent(dimension);
    }
    if (array.rank() > 2)
      text += label + "]";
    text += showMatrix(array, start, array.extent(0), strides[0], array.extent(1), strides[1]);
  }
  return text;
}

std::string showEntries(const SparseValue &value) {
  constexpr Index most = 2 * mostShown;
  std::string text;
  Index count = 0;
  value.forEach([&](std::span<const Index> subscripts, double element) {
    if (++count <= most)
      text += fmt::format("\n  [{}]  {:.6g}", fmt::join(subscripts, ", "), element);
  });
  return count == 0 ? " all zero" : text + (count > most ? "\n  ..." : "");
}

bool isShownWhole(const Array &array) {
  if (array.rank() < 2 || array.size() == 0)
    return array.size() <= mostShown;
  return array.extent(0) <= mostShown && array.extent(1) <= mostShown &&
         countSlices(array) <= mostSlices;
}

} // namespace texc::driver
