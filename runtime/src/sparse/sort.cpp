// A most-significant-digit radix sort of 64-bit words, each a slice of an entry's key above its
// position. A key that is too long for one word is sorted slice by slice, and only the entries that
// tie on one slice look at the next.
#include "sparse/sort.hpp"

#include "sparse/instantiate.hpp"

namespace texc::detail {
namespace {

using Word = std::uint64_t;

constexpr int maxDigitBits = 11;
constexpr Index insertionLimit = 24;

constexpr Word lowBits(int count) { return (Word{1} << count) - 1; }

template <class I>
struct Slice {
  std::vector<KeyField<I>> fields;
  int bits = 0;

  Word operator()(Index position) const {
    Word key = 0;
    for (const KeyField<I> &field : fields)
      key = (key << field.bits) |
            (static_cast<Word>(field.indices[position] >> field.shift) & lowBits(field.bits));
    return key;
  }
};

template <class I>
std::vector<Slice<I>> cutIntoSlices(std::span<const KeyField<I>> key, int width) {
  std::vector<Slice<I>> slices(1);
  for (KeyField<I> field : key)
    while (field.bits > 0) {
      if (slices.back().bits == width)
        slices.emplace_back();
      const int taken = std::min(field.bits, width - slices.back().bits);
      field.bits -= taken;
      slices.back().fields.push_back({field.indices, taken, field.shift + field.bits});
      slices.back().bits += taken;
    }
  return slices;
}

void insertionSort(Word *words, Index count) {
  for (Index next = 1; next < count; ++next) {
    const Word word = words[next];
    Index place = next;
    for (; place > 0 && words[place - 1] > word; --place)
      words[place] = words[place - 1];
    words[place] = word;
  }
}

/// Sorts by the bits [low, high), given that the higher ones are equal and the lower ones ascend.
void radixSort(Word *words, Word *scratch, Index count, int low, int high) {
  if (high == low)
    return;
  if (count <= insertionLimit)
    return insertionSort(words, count);
  const int bits = std::min({high - low, bitsFor(count), maxDigitBits});
  const int shift = high - bits;
  const auto digit = [=](Word word) { return (word >> shift) & lowBits(bits); };
  const Index buckets = Index{1} << bits;

  std::array<Index, (1 << maxDigitBits) + 1> next;
  std::fill_n(next.begin(), buckets + 1, 0);
  for (Index p = 0; p < count; ++p)
    ++next[digit(words[p]) + 1];
  if (next[digit(words[0]) + 1] == count)
    return radixSort(words, scratch, count, low, shift);
  std::partial_sum(next.begin(), next.begin() + buckets, next.begin());
  for (Index p = 0; p < count; ++p)
    scratch[next[digit(words[p])]++] = words[p];
  std::copy_n(scratch, count, words);
  if (shift == low)
    return;

  // One pass of insertion finishes all the small buckets, with few mispredicted branches.
  for (Index bucket = 0, begin = 0; bucket < buckets; begin = next[bucket++])
    if (next[bucket] - begin > insertionLimit)
      radixSort(words + begin, scratch, next[bucket] - begin, low, shift);
  insertionSort(words, count);
}

template <class I>
class Sorter {
public:
  Sorter(std::span<const KeyField<I>> key, Index count)
      : count_(count), positionBits_(bitsFor(count)), parts_(partsFor(count)),
        slices_(cutIntoSlices(key, 63 - positionBits_)) {}

  bool isSorted() const {
    return findFirst(count_ - 1, [&](Index p) {
             for (const Slice<I> &slice : slices_)
               if (const Word left = slice(p), right = slice(p + 1); left != right)
                 return left > right;
             return false;
           }) == count_ - 1;
  }

  Buffer<I> sort() const {
    const int bits = std::min({slices_[0].bits, positionBits_, maxDigitBits});
    const int high = positionBits_ + slices_[0].bits - bits;
    const Buffer<Word> words(count_);
    const std::vector<Index> ends = distribute(words.data(), high, Index{1} << bits);

    Buffer<I> order(count_);
    std::vector<Buffer<Word>> scratch(parts_);
    forEachTask(std::ssize(ends), parts_, [&](int thread, Index bucket) {
      const Index begin = bucket == 0 ? 0 : ends[bucket - 1];
      const Index size = ends[bucket] - begin;
      scratch[thread].resize(size);
      finish(words.data() + begin, scratch[thread].data(), size, 0, high);
      for (Index p = begin; p < begin + size; ++p)
        order[p] = static_cast<I>(words[p] & lowBits(positionBits_));
    });
    return order;
  }

private:
  Word wordOf(std::size_t slice, Index position) const {
    return (slices_[slice](position) << positionBits_) | static_cast<Word>(position);
  }

  /// The first digit, with all threads. Returns where each bucket ends.
  std::vector<Index> distribute(Word *words, int shift, Index buckets) const {
    std::vector<std::vector<Index>> next(parts_, std::vector<Index>(buckets));
    runParts(parts_, [&](int part) {
      for (auto [p, end] = evenPart(count_, part, parts_); p < end; ++p)
        ++next[part][wordOf(0, p) >> shift];
    });
    Index total = 0;
    for (Index bucket = 0; bucket < buckets; ++bucket)
      for (std::vector<Index> &counts : next)
        total += std::exchange(counts[bucket], total);
    runParts(parts_, [&](int part) {
      for (auto [p, end] = evenPart(count_, part, parts_); p < end; ++p) {
        const Word word = wordOf(0, p);
        words[next[part][word >> shift]++] = word;
      }
    });
    return next.back();
  }

  /// Sorts words that agree from bit `high` up, and breaks ties with the later slices.
  void finish(Word *words, Word *scratch, Index count, std::size_t slice, int high) const {
    radixSort(words, scratch, count, positionBits_, high);
    if (++slice == slices_.size())
      return;
    for (Index begin = 0, end = 0; begin < count; begin = end) {
      while (end < count && (words[end] ^ words[begin]) >> positionBits_ == 0)
        ++end;
      if (end - begin == 1)
        continue;
      for (Index p = begin; p < end; ++p)
        words[p] = wordOf(slice, static_cast<Index>(words[p] & lowBits(positionBits_)));
      finish(words + begin, scratch, end - begin, slice, positionBits_ + slices_[slice].bits);
    }
  }

  Index count_;
  int positionBits_;
  int parts_;
  std::vector<Slice<I>> slices_;
};

} // namespace

template <class I>
Buffer<I> sortedOrder(std::span<const KeyField<I>> key, Index count) {
  if (count < 2)
    return {};
  const Sorter<I> sorter(key, count);
  return sorter.isSorted() ? Buffer<I>() : sorter.sort();
}

#define INSTANTIATE(I) template Buffer<I> sortedOrder(std::span<const KeyField<I>>, Index);
TEXC_FOR_INDEX_TYPES(INSTANTIATE)

} // namespace texc::detail
