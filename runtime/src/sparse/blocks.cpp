// Results whose entries come in any order. Each thread lists its own, and sums the duplicates among
// them whenever its list is full, so memory follows the size of the result and not the work.
#include "sparse/instantiate.hpp"
#include "sparse/list.hpp"
#include "sparse/store.hpp"

namespace texc::detail {
namespace {

template <class T, class I>
SparseTensor<T, I> sumOf(std::span<const List<T, I>> lists, Extents extents, const Format &format) {
  const int parts = static_cast<int>(lists.size());
  const Index width = lists[0].width;
  const Index block = lists[0].blockSize;
  std::vector<Index> starts{0};
  for (const List<T, I> &list : lists)
    starts.push_back(starts.back() + list.size);

  std::vector<Buffer<I>> indices(width);
  for (Buffer<I> &level : indices)
    level.resize(starts.back());
  Buffer<T> values(starts.back() * block);
  runParts(parts, [&](int part) {
    const List<T, I> &list = lists[part];
    for (Index level = 0; level < width; ++level)
      for (Index p = 0; p < list.size; ++p)
        indices[level][starts[part] + p] = list.indices[(p * width) + level];
    std::copy_n(list.values, list.size * block, values.data() + (starts[part] * block));
  });

  Entries<I> entries{starts.back(), {}};
  for (Buffer<I> &level : indices)
    entries.indices.push_back(share(std::move(level)));
  return fromEntries(extents, format, std::move(entries), std::move(values));
}

template <class T, class I>
bool ascends(const Found<T, I> &found) {
  for (Index p = 1; p < found.size; ++p)
    if (const I *entry = found.indices + (p * found.width);
        !std::lexicographical_compare(entry - found.width, entry, entry, entry + found.width))
      return false;
  return true;
}

} // namespace

template <class T, class I>
void Found<T, I>::grow(Index needed) {
  auto &list = static_cast<List<T, I> &>(*this);
  const Index larger = std::max({needed, 2 * capacity, 4096 / std::max<Index>(blockSize, 1)});
  list.indexMemory.grow(larger * width, size * width);
  list.valueMemory.grow(larger * blockSize, size * blockSize);
  indices = list.indexMemory.data();
  values = list.valueMemory.data();
  capacity = larger;
}

template <class T, class I>
void Found<T, I>::compact() {
  if (!ascends(*this)) {
    const auto &list = static_cast<const List<T, I> &>(*this);
    const SparseTensor<T, I> sum = sumOf<T, I>({&list, 1}, list.extents, list.format);
    const auto arrays = sum.arrays(list.format);
    size = arrays.levels.entries;
    for (Index level = 0; level < width; ++level)
      for (Index p = 0; p < size; ++p)
        indices[(p * width) + level] = arrays.levels.indices[level][p];
    std::copy_n(arrays.values, size * blockSize, values);
  }
  // Each compaction rounds the sums once more, so in float they are made ever rarer, up to a point.
  constexpr Index mostValues = Index{1} << 20;
  const bool roundsOften =
      std::is_same_v<T, float> && ++compactions % 16 == 0 && capacity * blockSize < mostValues;
  if (2 * size >= capacity || roundsOften)
    grow(size + 1);
}

template <class T, class I>
void assembleBlocks(SparseTensor<T, I> &result, Extents extents, Format format, int parts,
                    const void *body, void (*run)(const void *, int, Found<T, I> &)) {
  checkExtents<I>(extents);
  checkResultFormat(format, extents.size());
  std::vector<List<T, I>> lists(parts);
  runParts(parts, [&](int part) {
    List<T, I> &list = lists[part];
    list.width = std::ssize(format.sparse);
    list.blockSize = blockSize(format, extents, 1);
    list.extents = extents;
    list.format = Format::modeGeneric(format.sparse, format.dense);
    run(body, part, list);
  });
  result = sumOf<T, I>(lists, extents, format);
}

#define INSTANTIATE(T, I)                                                                          \
  template struct Found<T, I>;                                                                     \
  template void assembleBlocks(SparseTensor<T, I> &, Extents, Format, int, const void *,           \
                               void (*)(const void *, int, Found<T, I> &));
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
