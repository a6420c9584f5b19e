#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"

#include <fmt/core.h>

namespace texc {

using namespace detail;

namespace {

template <class I>
void checkIndices(const I *indices, Index count, std::size_t mode, Index extent) {
  using Unsigned = std::make_unsigned_t<I>;
  const auto isOutside = [indices, end = static_cast<Unsigned>(extent)](Index p) {
    return static_cast<Unsigned>(indices[p]) >= end;
  };
  if (countIf(count, isOutside) == 0)
    return;
  const Index bad = findFirst(count, isOutside);
  throw Error(fmt::format("entry {} has the index {} in mode {}, whose extent is {}", bad,
                          indices[bad], mode, extent));
}

/// Whether the indices ascend within each row: wherever one fails to, a row starts.
template <class I>
bool ascendInRows(const I *offsets, Index size, const I *indices) {
  const auto falls = [=](Index p) { return indices[p + 1] <= indices[p]; };
  return countIf(std::max<Index>(offsets[size] - 1, 0), falls) == countIf(size, [=](Index i) {
           return offsets[i] > 0 && offsets[i] < offsets[i + 1] && falls(offsets[i] - 1);
         });
}

template <class I>
void checkOffsets(const I *offsets, Index size) {
  if (offsets[0] != 0)
    throw Error(fmt::format("the first offset is {}, but must be 0", offsets[0]));
  const Index bad = findFirst(size, [=](Index i) { return offsets[i + 1] < offsets[i]; });
  if (bad < size)
    throw Error(fmt::format("offset {} is smaller than the one before it", bad + 1));
}

template <class I>
Structure<I> noEntries(Extents extents) {
  checkExtents<I>(extents);
  return compress(Entries<I>{0, std::vector<Shared<I>>(extents.size())},
                  Format::coo(Modes::ascending(extents.size())), extents);
}

} // namespace

void detail::rejectOrder(std::size_t actual, std::size_t expected) {
  throw Error(
      fmt::format("a sparse tensor has order {}, but must have order {}", actual, expected));
}

template <class T, class I>
SparseTensor<T, I>::SparseTensor(Extents extents)
    : SparseTensor(withValues<T>(extents, noEntries<I>(extents), nullptr)) {}

template <class T, class I>
SparseTensor<T, I> SparseTensor<T, I>::borrowCompressed(Format format, Index rows, Index columns,
                                                        const I *offsets, const I *indices,
                                                        const T *values) {
  if (format != Format::csr() && format != Format::csc())
    throw Error("compressed arrays are either CSR or CSC");
  const std::array extents{rows, columns};
  checkExtents<I>(extents);
  const Index size = extents[format.sparse[0]];
  checkOffsets(offsets, size);
  checkIndices(indices, offsets[size], format.sparse[1], extents[format.sparse[1]]);

  Structure<I> structure = compressedStructure(format, extents, borrow(offsets), borrow(indices));
  structure.canonical = ascendInRows(offsets, size, indices);
  return withValues(extents, std::move(structure), values);
}

template <class T, class I>
SparseTensor<T, I> SparseTensor<T, I>::borrowCoordinates(Extents extents, Index count,
                                                         std::span<const I *const> indices,
                                                         const T *values) {
  checkExtents<I>(extents);
  checkCount<I>(count);
  if (indices.size() != extents.size())
    rejectOrder(indices.size(), extents.size());
  Entries<I> entries{count, {}};
  for (std::size_t mode = 0; mode < extents.size(); ++mode) {
    checkIndices(indices[mode], count, mode, extents[mode]);
    entries.indices.push_back(borrow(indices[mode]));
  }
  // A conversion notices if the entries are in its order already, and then shares their arrays.
  Structure<I> structure =
      compress(entries, Format::coo(Modes::ascending(extents.size())), extents);
  structure.canonical = false;
  return withValues(extents, std::move(structure), values);
}

template <class T, class I>
Extents SparseTensor<T, I>::shape() const {
  return store_->pattern()->extents();
}

template <class T, class I>
Index SparseTensor<T, I>::nonzeros() const {
  return store_->pattern()->original().valueCount();
}

template <class T, class I>
Format SparseTensor<T, I>::format() const {
  return store_->pattern()->original().format;
}

template <class T, class I>
void SparseTensor<T, I>::valuesChanged() {
  store_->valuesChanged();
}

template <class T, class I>
void SparseTensor<T, I>::ownArrays() {
  if (!store_->pattern()->original().borrows())
    return;
  const SparseTensor source = *this;
  const Format own = source.format();
  const auto [levels, values] = source.arrays(own);
  std::copy_n(values, levels.entries, assignPattern(source.shape(), own, source, own));
}

template <class T, class I>
double SparseTensor<T, I>::conversionSeconds() const {
  return store_->conversionSeconds();
}

template <class T, class I>
SparseTensor<T, I>::Arrays SparseTensor<T, I>::arrays(Format format) const {
  return store_->arrays(format);
}

template <class T, class I>
Store<T, I> &SparseTensor<T, I>::storeToOverwrite() {
  if (store_.use_count() > 1)
    *this = SparseTensor(shape());
  return *store_;
}

template <class T, class I>
void SparseTensor<T, I>::listArrays(const Footprint &operand,
                                    std::vector<Footprint> &arrays) const {
  // A store that a copy shares is left to the copy.
  store_->listArrays(operand, operand.written && store_.use_count() == 1, arrays);
}

template <class T, class I>
T *SparseTensor<T, I>::assignPattern(Extents extents, Format format, const SparseTensor &source,
                                     Format walked) {
  std::shared_ptr<const Pattern<I>> pattern = source.store_->pattern();
  if (format != walked || !pattern->isStoredAs(format) || pattern->original().borrows() ||
      !std::ranges::equal(extents, pattern->extents()))
    pattern = pattern->projection(walked, format, extents);

  Store<T, I> &store = storeToOverwrite();
  if (const Index count = pattern->original().valueCount(); count > store.ownValues.size())
    store.ownValues = Buffer<T>(count);
  store.assign(std::move(pattern), store.ownValues.data());
  return store.ownValues.data();
}

#define INSTANTIATE(T, I) template class SparseTensor<T, I>;
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
