// Where the entries of a tensor lie, in each format that has been asked for. Tensors with the same
// entries share one pattern, and with it the work of sorting.
#pragma once

#include "sparse/conversion.hpp"
#include "sparse/row_groups.hpp"

#include <list>
#include <map>
#include <mutex>
#include <optional>

namespace texc::detail {

template <class I>
class Pattern {
public:
  Pattern(Extents extents, Structure<I> structure, int generation = 0)
      : extents_(extents.begin(), extents.end()), original_(std::move(structure)),
        generation_(generation) {}

  Extents extents() const { return extents_; }
  const Structure<I> &original() const { return original_; }
  bool isStoredAs(const Format &format) const {
    return original_.canonical && original_.format == format;
  }

  /// From the original to another format.
  const Conversion<I> &conversion(const Format &format) const;

  /// Those made so far. No other thread may be using the pattern.
  const std::list<Conversion<I>> &conversions() const { return conversions_; }

  /// The new numbers under an ordering, which are found once.
  const Numbering<I> &numbering(Ordering ordering) const;

  /// The most entries that have one index in `mode`, which are counted once.
  Index fullestSlice(int mode) const;

  /// For CSR or CSC. They are found once.
  const RowGroups &rowGroups(const Format &format) const;

  /// The pattern of a result, as `SparseTensor::assignPattern` describes it.
  std::shared_ptr<const Pattern> projection(const Format &walked, const Format &format,
                                            Extents extents) const;

private:
  struct Projection {
    Format walked;
    std::shared_ptr<const Pattern> pattern;
  };

  std::vector<Index> extents_;
  Structure<I> original_;
  /// The number of projections that led to this pattern.
  int generation_;

  mutable std::recursive_mutex mutex_;
  mutable std::list<Conversion<I>> conversions_;
  mutable std::map<Ordering, Numbering<I>> numberings_;
  mutable std::map<int, Index> fullestSlices_;
  /// By the outer mode.
  mutable std::array<std::optional<RowGroups>, 2> rowGroups_;
  mutable std::list<Projection> projections_;
};

} // namespace texc::detail
