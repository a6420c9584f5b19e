// What a `SparseTensor` and its copies refer to: a pattern, and the values in each of its formats.
#pragma once

#include "sparse/pattern.hpp"
#include "texc/sparse/tensor.hpp"

#include <chrono>

namespace texc::detail {

template <class T, class I>
struct Assembly;

template <class T, class I>
class Store {
public:
  using Arrays = SparseTensor<T, I>::Arrays;

  const std::shared_ptr<const Pattern<I>> &pattern() const { return pattern_; }
  /// In the pattern's original format.
  const T *values() const { return values_; }

  /// The values are the caller's, or lie in `ownValues`.
  void assign(std::shared_ptr<const Pattern<I>> pattern, const T *values);
  void valuesChanged();
  Arrays arrays(const Format &format) const;

  /// Appends the arrays that something else may be writing to, and, if this store is about to be
  /// `overwritten`, those that it will reuse or free.
  void listArrays(const Footprint &operand, bool overwritten, std::vector<Footprint> &arrays) const;

  double conversionSeconds() const { return seconds_; }
  void addConversionTime(std::chrono::steady_clock::time_point start) const {
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  }

  /// Memory that a result keeps from one assignment to the next.
  Buffer<T> ownValues;
  std::shared_ptr<Assembly<T, I>> assembly;

private:
  struct Converted {
    const Conversion<I> *conversion;
    Buffer<T> values;
    bool current = false;
  };

  std::shared_ptr<const Pattern<I>> pattern_;
  const T *values_ = nullptr;

  mutable std::mutex mutex_;
  mutable std::list<Converted> converted_;
  mutable std::atomic<double> seconds_ = 0;
};

/// The modes in the order in which the tensor's own format has them, which needs no sorting.
template <class T, class I>
Modes storedModes(const SparseTensor<T, I> &tensor) {
  const Format own = tensor.format();
  Modes modes = own.sparse;
  for (const int mode : own.dense)
    modes.append(mode);
  return modes;
}

/// A tensor that borrows its values.
template <class T, class I>
SparseTensor<T, I> withValues(Extents extents, Structure<I> structure, const T *values) {
  auto store = std::make_shared<Store<T, I>>();
  store->assign(std::make_shared<Pattern<I>>(extents, std::move(structure)), values);
  return SparseTensor<T, I>(std::move(store));
}

/// A tensor that owns its arrays. `entries` has the levels of `format`, may be in any order, and
/// must lie within the extents. Duplicates are summed in order.
template <class T, class I>
SparseTensor<T, I> fromEntries(Extents extents, const Format &format, Entries<I> entries,
                               Buffer<T> values);

/// The same for COO with the modes in ascending order.
template <class T, class I>
SparseTensor<T, I> fromEntries(Extents extents, Entries<I> entries, Buffer<T> values) {
  checkExtents<I>(extents);
  return fromEntries(extents, Format::coo(Modes::ascending(extents.size())), std::move(entries),
                     std::move(values));
}

} // namespace texc::detail
