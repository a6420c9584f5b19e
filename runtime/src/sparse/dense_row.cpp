// Turns the scattered row of a `RowAccumulator` into sorted entries.
#include "sparse/instantiate.hpp"
#include "texc/sparse/assembly.hpp"

#include <bit>
#include <cstring>
#include <utility>

namespace texc::detail {
namespace {

/// Each index goes to the place given by the number of smaller ones: quadratic, but vectorised and
/// free of branches.
template <class I>
void sortByRank(const I *list, Index count, I *sorted) {
  // NOLINTNEXTLINE(modernize-use-using): GCC ignores the attribute on a dependent alias.
  typedef I Vector __attribute__((vector_size(16)));
  constexpr Index vectors = 4;
  constexpr Index block = vectors * sizeof(Vector) / sizeof(I);
  static_assert(block <= DenseRow<float, I>::slack);
  for (Index first = 0; first < count; first += block) {
    Vector own[vectors];
    Vector smaller[vectors] = {};
    std::memcpy(own, list + first, sizeof(own));
    for (Index p = 0; p < count; ++p)
      for (Index k = 0; k < vectors; ++k)
        smaller[k] -= own[k] > list[p];
    std::array<I, block> ranks;
    std::memcpy(ranks.data(), smaller, sizeof(ranks));
    for (Index p = first; p < std::min(first + block, count); ++p)
      sorted[ranks[p - first]] = list[p];
  }
}

/// Sets a bit for each index, and a summary bit for each word of them, and reads them in order.
template <class I>
void sortByBits(const I *list, Index count, Index least, Index most, std::uint64_t *bits,
                std::uint64_t *summary, I *sorted) {
  for (Index p = 0; p < count; ++p) {
    const auto index = static_cast<std::uint64_t>(list[p]);
    bits[index / 64] |= std::uint64_t{1} << (index % 64);
    summary[index / 4096] |= std::uint64_t{1} << (index / 64 % 64);
  }
  for (Index group = least / 4096; group <= most / 4096; ++group)
    for (std::uint64_t words = std::exchange(summary[group], 0); words != 0; words &= words - 1) {
      const Index word = (group * 64) + std::countr_zero(words);
      for (std::uint64_t set = std::exchange(bits[word], 0); set != 0; set &= set - 1)
        *sorted++ = static_cast<I>((word * 64) + std::countr_zero(set));
    }
}

template <class T, class I>
void sortRow(const DenseRow<T, I> &row, Index count, I *sorted) {
  const I *const list = row.list;
  if (std::is_sorted(list, list + count)) {
    std::copy_n(list, count, sorted);
    return;
  }
  if (count <= 32)
    return sortByRank(list, count, sorted);
  I least = list[0];
  I most = list[0];
  for (Index p = 1; p < count; ++p) {
    least = std::min(least, list[p]);
    most = std::max(most, list[p]);
  }
  // Bits pay where many indices share a word, or where there are too many to rank.
  const Index range = most - least;
  if (count <= 128 && range > 64 * count)
    sortByRank(list, count, sorted);
  else if (range / 4096 <= 16 * count)
    sortByBits(list, count, least, most, row.bits, row.bits + (row.length / 64) + 1, sorted);
  else
    std::sort(sorted, std::copy_n(list, count, sorted));
}

} // namespace

template <class T, class I>
void DenseRow<T, I>::flush(Index count, Found<T, I> &found) const {
  if (count == 0)
    return;
  found.reserve(count);
  I *const indices = found.indices + found.size;
  T *const sums = found.values + found.size;
  found.size += count;

  sortRow(*this, count, indices);
  for (Index p = 0; p < count; ++p) {
    sums[p] = static_cast<T>(std::exchange(values[indices[p]], 0));
    touched[indices[p]] = 0;
  }
}

#define INSTANTIATE(T, I) template struct DenseRow<T, I>;
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
