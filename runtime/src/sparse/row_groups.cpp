#include "sparse/row_groups.hpp"

#include "rounding.hpp"
#include "sparse/for_each.hpp"
#include "sparse/instantiate.hpp"

#include <numeric>

namespace texc::detail {
namespace {

using Kind = RowGroup::Kind;

/// A shifted row is summed in order, which must stay accurate in float.
constexpr Index longestShifted = 255;
constexpr Index shortestTwin = 6;
/// Beyond this length, one misprediction is little beside a row's work.
constexpr Index longestSorted = 96;
/// Over a few products, a processor learns the lengths of up to about this many rows. Of those,
/// only the shortest are faster out of their order.
constexpr Index learnedRows = Index{1} << 15;

/// Groups the rows of one window after another.
template <class I>
class Grouper {
public:
  Grouper(const I *offsets, const I *indices, bool sortsLongRows)
      : offsets_(offsets), indices_(indices), sortsLongRows_(sortsLongRows) {}

  RowWindow group(Range rows) {
    RowWindow window{rows, offsets_[rows.begin], {}, {}};
    for (Index row = rows.begin; row < rows.end;)
      row += place(window, {row, rows.end});
    for (Index length = 0; length <= longestShort; ++length)
      flush(window, Kind::Short, length, short_[length]);
    for (List &list : long_)
      flush(window, Kind::Long, 0, list);
    flush(window, Kind::Twins, 0, twins_);
    flush(window, Kind::Triplets, 0, triplets_);
    return window;
  }

private:
  using List = std::vector<RowStart>;

  Index lengthOf(Index row) const { return offsets_[row + 1] - offsets_[row]; }

  List &listFor(Index length) {
    if (!sortsLongRows_)
      return length <= longestShort / 2 ? short_[length] : long_.front();
    return length <= longestShort ? short_[length] : long_[std::min(length, longestSorted) / 4];
  }

  /// How many of `rows`, from the first, each have the indices of the one before plus `shift`.
  Index countAlike(Range rows, I shift) const {
    const Index length = lengthOf(rows.begin);
    const auto follows = [=](I index, I above) { return index - above == shift; };
    Index row = rows.begin + 1;
    for (; row < rows.end && lengthOf(row) == length; ++row) {
      const I *own = indices_ + offsets_[row];
      if (!std::equal(own, own + length, own - length, follows))
        break;
    }
    return row - rows.begin;
  }

  /// Finds a group for the first of `rows`, and returns how many rows go into it.
  Index place(RowWindow &window, Range rows) {
    const Index length = lengthOf(rows.begin);
    const RowStart first{static_cast<std::uint16_t>(rows.begin - window.rows.begin),
                         static_cast<std::uint16_t>(offsets_[rows.begin] - window.position)};
    const Index shifted = length > 0 && length <= longestShifted ? countAlike(rows, 1) : 0;
    if (shifted >= shiftedRows) {
      const Index count = shifted - (shifted % shiftedRows);
      addGroup(window, Kind::Shifted, length, count);
      window.starts.push_back(first);
      return count;
    }
    // Four rows make two pairs.
    const Range next{rows.begin, std::min(rows.begin + 5, rows.end)};
    const Index same = length >= shortestTwin ? countAlike(next, 0) : 1;
    if (same == 1) {
      listFor(length).push_back(first);
      return 1;
    }
    (same % 2 == 0 ? twins_ : triplets_).push_back(first);
    return same % 2 == 0 ? 2 : 3;
  }

  static void addGroup(RowWindow &window, Kind kind, Index length, Index count) {
    window.groups.push_back(
        {kind, static_cast<std::uint8_t>(length), static_cast<std::uint16_t>(count)});
  }

  static void flush(RowWindow &window, Kind kind, Index length, List &list) {
    if (list.empty())
      return;
    addGroup(window, kind, length, std::ssize(list));
    window.starts.insert(window.starts.end(), list.begin(), list.end());
    list.clear();
  }

  const I *offsets_;
  const I *indices_;
  bool sortsLongRows_;
  std::array<List, longestShort + 1> short_;
  std::array<List, (longestSorted / 4) + 1> long_;
  List twins_;
  List triplets_;
};

/// The first row that has at least `weight` entries and rows before it, or `rows`.
template <class I>
Index findRow(Index rows, const I *offsets, Index weight) {
  const auto isBefore = [=](const I &offset) { return offset + (&offset - offsets) < weight; };
  return std::partition_point(offsets, offsets + rows, isBefore) - offsets;
}

Index countShifted(const RowWindow &window) {
  Index count = 0;
  for (const RowGroup &group : window.groups)
    if (group.kind == Kind::Shifted)
      count += Index{group.count} * (group.length + 1);
  return count;
}

} // namespace

template <class I>
RowGroups groupRows(Index rows, const I *offsets, const I *indices) {
  const Index weight = offsets[rows] + rows;
  // A few threads can share a multiple of eight evenly.
  const Index count = weight <= windowWeight ? 1 : roundUp(ceilDiv(weight, windowWeight), 8);
  const Index share = ceilDiv(weight, count);
  std::vector<RowWindow> windows(count);
  const int parts = partsFor(weight);
  runParts(parts, [&](int part) {
    Grouper<I> grouper(offsets, indices, rows > learnedRows);
    const auto [begin, end] = evenPart(count, part, parts);
    for (Index at = begin; at < end; ++at)
      windows[at] = grouper.group(
          {findRow(rows, offsets, at * share), findRow(rows, offsets, (at + 1) * share)});
  });
  const Index shifted =
      std::transform_reduce(windows.begin(), windows.end(), Index{0}, std::plus(), countShifted);
  return {std::move(windows), weight - (shifted / 2)};
}

#define INSTANTIATE(I) template RowGroups groupRows(Index, const I *, const I *);
TEXC_FOR_INDEX_TYPES(INSTANTIATE)

} // namespace texc::detail
