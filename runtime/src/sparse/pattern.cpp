#include "sparse/pattern.hpp"

#include "sparse/instantiate.hpp"

namespace texc::detail {

template <class I>
const Conversion<I> &Pattern<I>::conversion(const Format &format) const {
  const std::scoped_lock lock(mutex_);
  for (const Conversion<I> &known : conversions_)
    if (known.structure.format == format)
      return known;
  return conversions_.emplace_back(
      convert(original_, format, extents_, numbering(format.ordering)));
}

template <class I>
const Numbering<I> &Pattern<I>::numbering(Ordering ordering) const {
  const std::scoped_lock lock(mutex_);
  if (ordering != Ordering::None && !numberings_.contains(ordering)) {
    const Format coo = Format::coo(Modes::ascending(extents_.size()));
    numberings_[ordering] = findNumbering(expand(conversion(coo).structure), extents_, {ordering});
  }
  return numberings_[ordering];
}

template <class I>
Index Pattern<I>::fullestSlice(int mode) const {
  const Modes &modes = original_.format.sparse;
  const auto *level = std::ranges::find(modes, mode);
  if (level == modes.end() || original_.levels.entries == 0)
    return original_.levels.entries;
  const std::scoped_lock lock(mutex_);
  if (!fullestSlices_.contains(mode)) {
    const Shared<I> indices = expand(original_).indices[level - modes.begin()];
    const Buffer<I> counts(extents_[mode], 0);
    for (Index p = 0; p < original_.levels.entries; ++p)
      ++counts[indices.get()[p]];
    fullestSlices_[mode] = std::ranges::max(counts);
  }
  return fullestSlices_[mode];
}

template <class I>
const RowGroups &Pattern<I>::rowGroups(const Format &format) const {
  const std::scoped_lock lock(mutex_);
  std::optional<RowGroups> &groups = rowGroups_[format.sparse[0]];
  if (!groups) {
    const Levels<I> &levels =
        (isStoredAs(format) ? original_ : conversion(format).structure).levels;
    groups = groupRows(levels.sizes[0], levels.offsets[0], levels.indices[1]);
  }
  return *groups;
}

template <class I>
std::shared_ptr<const Pattern<I>> Pattern<I>::projection(const Format &walked, const Format &format,
                                                         Extents extents) const {
  const Structure<I> &source = isStoredAs(walked) ? original_ : conversion(walked).structure;
  const std::scoped_lock lock(mutex_);
  for (const auto &[knownWalk, known] : projections_)
    if (knownWalk == walked && known->isStoredAs(format) &&
        std::ranges::equal(known->extents(), extents))
      return known;

  checkExtents<I>(extents);
  checkResultFormat(format, extents.size());
  checkResultFormat(walked, extents_.size());
  for (std::size_t level = 0; level < format.sparse.size(); ++level)
    if (level >= walked.sparse.size() ||
        extents[format.sparse[level]] != extents_[walked.sparse[level]])
      throw Error("the sparse modes of a result do not match the outer modes of its source");
  auto result =
      std::make_shared<Pattern>(extents, project(source, format, extents), generation_ + 1);
  // An iteration that derives each tensor from the last must not keep them all alive.
  if (generation_ < static_cast<int>(maxOrder))
    projections_.push_back({walked, result});
  return result;
}

#define INSTANTIATE(I) template class Pattern<I>;
TEXC_FOR_INDEX_TYPES(INSTANTIATE)

} // namespace texc::detail
