// Small building blocks of the generated loops over sparse views.
#pragma once

#include "texc/parallel.hpp"
#include "texc/sparse/parts.hpp"
#include "texc/workspace.hpp"

#include <vector>

namespace texc {

/// `forEachPart` with `body(Range, T *result)`. As a restrict parameter, the result is known not to
/// overlap what the body reads, so its short inner loops become vector instructions.
template <class Walk, class T, class Body>
void forEachPart(const Walk &walk, Index cost, T *result, const Body &body) {
  forEachPart(walk, cost, [=](Range part) { body(part, result); });
}

/// Sets a contiguous array to zero.
template <class T, std::size_t Rank>
void clear(const View<T, Rank> &array) {
  constexpr Index chunk = Index{1} << 15;
  const Index size = array.size();
  parallelFor((size + chunk - 1) / chunk, [=](Index position) {
    std::fill_n(array.data() + (position * chunk), std::min(chunk, size - (position * chunk)),
                T{0});
  });
}

/// Sets to zero the slices along the last dimension of a contiguous array that `indices` lacks.
template <class T, std::size_t Rank, class I>
void clearOtherSlices(const View<T, Rank> &array, const I *indices, Index count) {
  const Index slices = array.extent(Rank - 1);
  if (count == slices)
    return;
  const Index length = array.size() / slices;
  const int parts = detail::partsFor((slices - count) * length / 4);
  detail::runParts(parts, [&](int part) {
    const Index begin = slices * part / parts;
    const Index end = slices * (part + 1) / parts;
    std::vector<std::uint8_t> isListed(static_cast<std::size_t>(end - begin));
    for (Index p = 0; p < count; ++p)
      if (indices[p] >= begin && indices[p] < end)
        isListed.data()[indices[p] - begin] = 1;
    for (Index slice = begin; slice < end; ++slice)
      if (!isListed.data()[slice - begin])
        std::fill_n(array.data() + (slice * length), length, T{0});
  });
}

/// Cuts [0, count) into strips, and calls `body<width>(first)` for each. A strip's width is a
/// constant, so that the body can keep a sum for each of its elements in vector registers.
template <class T, Index Width = 256 / sizeof(T), class Body>
[[gnu::always_inline]] inline void forEachStrip(Index count, const Body &body, Index first = 0) {
  for (; first + Width <= count; first += Width)
    body.template operator()<Width>(first);
  if constexpr (Width > 1)
    if (first < count)
      forEachStrip<T, Width / 2>(count, body, first);
}

/// The position of `index` among the ascending indices[begin, end), or -1.
template <class I>
Index find(const I *indices, Index begin, Index end, Index index) {
  const I *found = std::lower_bound(indices + begin, indices + end, index);
  return found != indices + end && *found == index ? found - indices : -1;
}

/// `find` for a sequence of indices that never descends. Each search gallops on from the last, so
/// an intersection costs about as much as its shorter side.
template <class I>
class Cursor {
public:
  Cursor(const I *indices, Index begin, Index end) : indices_(indices), next_(begin), end_(end) {}

  Index find(Index index) {
    Index step = 1;
    while (next_ + step <= end_ && indices_[next_ + step - 1] < index) {
      next_ += step;
      step *= 2;
    }
    next_ = std::lower_bound(indices_ + next_, indices_ + std::min(next_ + step - 1, end_), index) -
            indices_;
    return next_ < end_ && indices_[next_] == index ? next_ : -1;
  }

private:
  const I *indices_;
  Index next_;
  Index end_;
};

/// A thread's temporary whose size is not known at compile time, or is too large for the stack.
template <class T>
class Scratch {
public:
  explicit Scratch(Index size) : values_(detail::checkedBytes({&size, 1}, sizeof(T)) / sizeof(T)) {}

  T &operator[](Index offset) { return values_[static_cast<std::size_t>(offset)]; }
  T *data() { return values_.data(); }
  void clear() { std::fill(values_.begin(), values_.end(), T{0}); }

private:
  std::vector<T> values_;
};

/// The position whose rows are fetched while `position` is worked on; below `size`.
constexpr Index ahead(Index position, Index size) {
  constexpr Index distance = 16;
  return std::min(position + distance, size - 1);
}

/// Starts to load the first lines of a row. The hardware follows a longer one by itself.
template <class T>
void prefetch(const T *row, Index length) {
  constexpr Index line = 64 / sizeof(T);
  for (Index offset = 0; offset < std::min(length, 4 * line); offset += line)
    __builtin_prefetch(row + offset);
  // A row that is not aligned reaches into one more line.
  if (length > 1 && length <= 4 * line)
    __builtin_prefetch(row + length - 1);
}

} // namespace texc
