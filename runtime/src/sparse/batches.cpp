#include "texc/sparse/batches.hpp"

#include "sparse/hicoo.hpp"
#include "sparse/instantiate.hpp"

#include <functional>

namespace texc::detail {
namespace {

/// Fills a batch from ranges of blocks, and hands it to `consume` whenever it is full.
template <class T, class I>
class Decoder {
public:
  using Consume = std::function<void(const Batch<T, I> &)>;

  Decoder(const Levels<I> &levels, const T *values, Consume consume)
      : levels_(levels), values_(values), consume_(std::move(consume)) {}

  void decode(std::span<const Range> ranges) {
    for (const Range &blocks : ranges) {
      Index block = blocks.begin;
      for (Index p = levels_.offsets[0][block], end = levels_.offsets[0][blocks.end]; p < end;) {
        const Index count = std::min(end - p, capacity - batch_.size);
        block = findOwners(block, p, count);
        append(p, count);
        p += count;
        if (batch_.size == capacity)
          flush();
      }
    }
    flush();
  }

private:
  static constexpr Index capacity = Batch<T, I>::capacity;

  /// Finds the block of each entry, from the given one on, and returns that of the last.
  Index findOwners(Index block, Index first, Index count) {
    std::fill_n(owners_.begin(), count, 0);
    for (const I *next = levels_.offsets[0] + block + 1; *next < first + count; ++next)
      owners_[*next - first] = 1;
    for (Index k = 0; k < count; ++k)
      owners_[k] = static_cast<I>(block += owners_[k]);
    return block;
  }

  void append(Index first, Index count) {
    const BlockArrays<I> &arrays = *levels_.blocks;
    const int bits = arrays.blockBits;
    for (std::size_t mode = 0; mode < arrays.order; ++mode) {
      const I *const high = levels_.indices[mode];
      const std::uint8_t *const low = arrays.elementIndices[mode].data() + first;
      I *const indices = batch_.indices[mode].data() + batch_.size;
      if (const I *const user = arrays.userIndices[mode].data())
        for (Index k = 0; k < count; ++k)
          indices[k] = user[(high[owners_[k]] << bits) + low[k]];
      else
        for (Index k = 0; k < count; ++k)
          indices[k] = (high[owners_[k]] << bits) + low[k];
    }
    std::copy_n(values_ + first, count, batch_.values.data() + batch_.size);
    batch_.size += count;
  }

  void flush() {
    if (batch_.size > 0)
      consume_(batch_);
    batch_.size = 0;
  }

  const Levels<I> &levels_;
  const T *values_;
  Consume consume_;
  std::array<I, capacity> owners_;
  Batch<T, I> batch_;
};

} // namespace

template <class T, class I, class Sum>
void sumBatches(const Levels<I> &levels, const T *values, int mode, Index cost, View<Sum, 1> result,
                const void *body, void (*run)(const void *, const Batch<T, I> &, Sum *)) {
  if (levels.entries == 0)
    return;
  const auto add = [&](std::span<const Range> ranges, Sum *sum) {
    Decoder<T, I>(levels, values, [=](const Batch<T, I> &batch) {
      run(body, batch, sum);
    }).decode(ranges);
  };
  if (mode >= 0) {
    const std::vector<SuperblockRow> &rows = levels.blocks->rows[mode];
    const int parts = partsFor(levels.entries * cost);
    // A thread is idle for at most as long as the largest row takes.
    const bool balances = rows.front().entries * 4 * parts <= levels.entries;
    const bool sumsCostMore = rows.front().entries * cost <= 2 * result.size();
    if (parts > 1 && (balances || sumsCostMore))
      return forEachTask(std::ssize(rows), parts,
                         [&](int, Index row) { add(rows[row].superblocks, result.data()); });
  }
  const Compressed<T, I> blocks{levels.sizes[0], levels.offsets[0], nullptr, nullptr};
  sumOverParts(blocks, cost, result, [&](Range part, Sum *sum) { add({&part, 1}, sum); });
}

#define INSTANTIATE(I)                                                                             \
  template decltype(sumBatches<float, I, float>) sumBatches<float, I, float>;                      \
  template decltype(sumBatches<float, I, double>) sumBatches<float, I, double>;                    \
  template decltype(sumBatches<double, I, double>) sumBatches<double, I, double>;
TEXC_FOR_INDEX_TYPES(INSTANTIATE)

} // namespace texc::detail
