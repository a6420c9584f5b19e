// A sparse tensor's formats, which are made on the host and kept on the device.
#pragma once

#include "cuda/state.cuh"
#include "texc/cuda/sparse.hpp"

#include <numeric>
#include <optional>

namespace texc::cuda {

/// The order of modes in which F-COO sorts its entries.
inline Modes keptFirst(Modes kept, std::size_t order) {
  Modes all = kept;
  for (const int mode : Modes::ascending(order))
    if (std::ranges::count(kept, mode) == 0)
      all.append(mode);
  return all;
}

/// The entries of sorted coordinates at which an index in the first `kept` levels changes.
template <class I>
std::vector<Index> findSegments(const texc::detail::Levels<I> &levels, std::size_t kept) {
  std::vector<Index> starts;
  for (Index entry = 0; entry < levels.entries; ++entry) {
    const auto changes = [&](const I *level) { return level[entry] != level[entry - 1]; };
    if (entry == 0 || std::ranges::any_of(std::span(levels.indices).first(kept), changes))
      starts.push_back(entry);
  }
  return starts;
}

template <class T, class I>
class detail::SparseStore {
public:
  explicit SparseStore(const texc::SparseTensor<T, I> &tensor) : host_(tensor) {
    host_.ownArrays();
  }

  /// `arrays` are the caller's, of the transpose if `format` is CSC.
  SparseStore(Format format, Csr<T, I> arrays)
      : host_(std::array<Index, 2>{}), borrowed_(arrays), borrowedMode_(format.sparse[0]) {
    if (arrays.rows < 0 || arrays.columns < 0)
      texc::detail::rejectExtents("a sparse matrix", std::array{arrays.rows, arrays.columns});
    check(cudaDeviceSynchronize(), "running a kernel");
    offsets_ = download(arrays.offsets, arrays.rows + 1);
    borrowed_->entries = std::max<Index>(offsets_.back(), 0);
    indices_ = download(arrays.indices, borrowed_->entries);
    values_ = download(arrays.values, borrowed_->entries);
    const std::array extents{arrays.rows, arrays.columns};
    host_ = texc::SparseTensor<T, I>::borrowCompressed(format, extents[borrowedMode_],
                                                       extents[1 - borrowedMode_], offsets_.data(),
                                                       indices_.data(), values_.data());
  }

  const texc::SparseTensor<T, I> &host() const { return host_; }
  const std::optional<Csr<T, I>> &borrowed() const { return borrowed_; }

  void valuesChanged() {
    if (!borrowed_)
      return;
    check(cudaDeviceSynchronize(), "running a kernel");
    copyNow(values_.data(), borrowed_->values, values_.size() * sizeof(T));
    host_.valuesChanged();
    compressed_ = {};
    segmented_.clear();
    memory_.clear();
  }

  /// With `mode` as its rows.
  Csr<T, I> compressed(int mode) {
    const std::scoped_lock lock(mutex_);
    if (host_.order() != 2)
      texc::detail::rejectOrder(host_.order(), 2);
    if (!compressed_[mode])
      compressed_[mode] = makeCompressed(mode);
    return *compressed_[mode];
  }

  Fcoo<T, I> segmented(Modes kept) {
    const std::scoped_lock lock(mutex_);
    for (const auto &[modes, arrays] : segmented_)
      if (modes == kept)
        return arrays;
    return segmented_.emplace_back(kept, makeSegmented(kept)).second;
  }

  /// Where the patterns that follow from this one are kept. `make` runs if `key` is new, and what
  /// it gives is kept while `partner` lives.
  template <class Make>
  Pattern<I> derive(const std::vector<Index> &key, const Pattern<I> &partner, const Make &make) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(derived_,
                  [](const Derived &each) { return each.hasPartner && each.partner.expired(); });
    for (const Derived &each : derived_)
      if (each.key == key && each.partner.lock() == partner)
        return each.pattern;
    return derived_.emplace_back(Derived{key, partner != nullptr, partner, make()}).pattern;
  }

private:
  struct Derived {
    std::vector<Index> key;
    bool hasPartner;
    std::weak_ptr<SparseStore<double, I>> partner;
    Pattern<I> pattern;
  };

  template <class U>
  static std::vector<U> download(const U *array, Index count) {
    if (!array && count > 0)
      texc::detail::rejectNull("an array of a sparse matrix");
    std::vector<U> copy(count);
    copyNow(copy.data(), array, count * sizeof(U));
    return copy;
  }

  template <class U>
  const U *upload(const U *array, Index count) {
    void *const copy = memory_.emplace_back().reserve(count * sizeof(U));
    copyNow(copy, array, count * sizeof(U));
    return static_cast<const U *>(copy);
  }

  Csr<T, I> makeCompressed(int mode) {
    const auto [levels, values] = host_.arrays(mode == 0 ? Format::csr() : Format::csc());
    // The host walks the arrays that it was given only if they are sorted and have no duplicates.
    if (borrowed_ && mode == borrowedMode_ && values == values_.data())
      return *borrowed_;
    const Index rows = host_.extent(mode);
    const Index entries = levels.offsets[0][rows];
    return {rows,
            host_.extent(1 - mode),
            entries,
            upload(levels.offsets[0], rows + 1),
            upload(levels.indices[1], entries),
            upload(values, entries)};
  }

  Fcoo<T, I> makeSegmented(Modes kept) {
    const Modes order = keptFirst(kept, host_.order());
    const auto arrays = host_.arrays(Format::coo(order));
    const auto &indices = arrays.levels.indices;
    const Index entries = arrays.levels.entries;
    const std::vector<Index> starts = findSegments(arrays.levels, kept.size());
    constexpr Index stretch = Fcoo<T, I>::stretch;
    std::vector<std::uint32_t> flags((entries + stretch - 1) / stretch);
    for (const Index entry : starts)
      flags[entry / stretch] |= 1U << (entry % stretch);
    std::vector<I> segmentsBefore(flags.size());
    std::transform_exclusive_scan(flags.begin(), flags.end(), segmentsBefore.begin(), I{0},
                                  std::plus<>(),
                                  [](std::uint32_t bits) { return std::popcount(bits); });
    Fcoo<T, I> result{kept.size() > 0 ? std::ssize(starts) : 1,
                      entries,
                      {},
                      upload(flags.data(), std::ssize(flags)),
                      upload(segmentsBefore.data(), std::ssize(flags)),
                      upload(arrays.values, entries)};
    std::vector<I> bySegment(starts.size());
    for (std::size_t level = 0; level < kept.size(); ++level) {
      std::ranges::transform(starts, bySegment.begin(),
                             [&](Index entry) { return indices[level][entry]; });
      result.indices[order[level]] = upload(bySegment.data(), std::ssize(starts));
    }
    for (std::size_t level = kept.size(); level < order.size(); ++level)
      result.indices[order[level]] = upload(indices[level], entries);
    return result;
  }

  texc::SparseTensor<T, I> host_;
  std::optional<Csr<T, I>> borrowed_;
  int borrowedMode_ = 0;
  /// Copies of the borrowed arrays, which `host_` borrows in turn.
  std::vector<I> offsets_;
  std::vector<I> indices_;
  std::vector<T> values_;

  /// Guards the rest.
  std::mutex mutex_;
  std::vector<Memory> memory_;
  std::array<std::optional<Csr<T, I>>, 2> compressed_;
  std::vector<std::pair<Modes, Fcoo<T, I>>> segmented_;
  std::vector<Derived> derived_;
};

} // namespace texc::cuda
