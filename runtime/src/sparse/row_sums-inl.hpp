// The product of one sparse row with a vector, or of a few rows with the same indices.

#include "simd/vector-inl.hpp"
#include "sparse/row_product.hpp"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace texc::detail::HWY_NAMESPACE {

template <class T, Index Width>
struct VectorOf {
  // NOLINTNEXTLINE(modernize-use-using): GCC ignores the attribute on a dependent alias.
  typedef T Type __attribute__((vector_size(Width * sizeof(T))));
};

template <class T>
using Pair = VectorOf<T, 2>::Type;
template <class T>
using Quad = VectorOf<T, 4>::Type;

/// A vector is never returned, since not every target has registers for one.
template <class Vector, class T>
HWY_INLINE void load(Vector &vector, const T *source) {
  std::memcpy(&vector, source, sizeof(vector));
}

/// Two indices, with one load if they fit in a word.
template <class I>
HWY_INLINE std::array<Index, 2> loadTwo(const I *indices) {
  if constexpr (sizeof(I) == 4 && std::endian::native == std::endian::little) {
    std::uint64_t word = 0;
    load(word, indices);
    asm("" : "+r"(word)); // Or the compiler loads the halves apart.
    return {static_cast<std::uint32_t>(word), static_cast<Index>(word >> 32)};
  } else {
    return {indices[0], indices[1]};
  }
}

/// `position` may lie beyond the array.
template <class Element>
HWY_INLINE void prefetchAt(const Element *array, Index position) {
  const auto address = reinterpret_cast<std::uintptr_t>(array) + (position * sizeof(Element));
  hwy::Prefetch(reinterpret_cast<const char *>(address)); // NOLINT(performance-no-int-to-ptr)
}

/// One window of a product. Positions and rows count from its first.
///
/// Groups jump about within a window, which the processor's prefetcher cannot follow. So with
/// `Fetches` the loops fetch the next window's entries, in order, as fast as they use up their own.
template <class T, class I, bool Fetches>
struct Window {
  using Value = T;
  using Column = I;

  const I *offsets;
  const I *indices;
  const T *values;
  const T *x;
  T *sums;
  /// The position up to which entries have been asked for.
  Index fetched = windowWeight;

  /// For up to sixteen entries.
  HWY_INLINE void fetchValues(Index count) {
    if constexpr (Fetches) {
      prefetchAt(values, fetched);
      if (count > simd::lineLength<T>)
        prefetchAt(values, fetched + simd::lineLength<T>);
      fetched += count;
    }
  }

  HWY_INLINE void fetch(Index count) {
    if constexpr (Fetches)
      prefetchAt(indices, fetched);
    fetchValues(count);
  }
};

/// For `Rows` rows that have the same indices, and whose values lie `stride` apart.
template <Index Rows, class Window>
class RowSums {
public:
  using T = Window::Value;

  HWY_INLINE RowSums(Window &window, Index position, Index stride)
      : window_(window), indices_(window.indices + position), values_(window.values + position),
        stride_(stride) {}

  /// Over the entries from `at` up to `end`.
  HWY_INLINE std::array<T, Rows> sum(Index at, Index end) {
    // A single row needs two chains of additions to keep up with its loads.
    constexpr Index step = Rows == 1 ? 8 : 4;
    Quad<T> quads[2][Rows] = {};
#pragma GCC unroll 1
    for (; at + step <= end; at += step) {
      window_.fetch(step * Rows);
      addQuad(quads[0], at);
      if constexpr (step == 8)
        addQuad(quads[1], at + 4);
    }
    window_.fetch((end - at) * Rows);
    if (step == 8 && at + 4 <= end) {
      addQuad(quads[0], at);
      at += 4;
    }
    Pair<T> pairs[Rows];
    TEXC_UNROLL
    for (Index row = 0; row < Rows; ++row) {
      const Quad<T> all = step == 8 ? quads[0][row] + quads[1][row] : quads[0][row];
      pairs[row] =
          __builtin_shufflevector(all, all, 0, 1) + __builtin_shufflevector(all, all, 2, 3);
    }
    if (at + 2 <= end) {
      addPair(pairs, at);
      at += 2;
    }
    return finish(pairs, at, end);
  }

  /// Over the first `Count` entries, with no branch.
  template <Index Count>
  HWY_INLINE std::array<T, Rows> sum() {
    if constexpr (Count > 0)
      window_.fetch(Count * Rows);
    Pair<T> pairs[Rows] = {};
    TEXC_UNROLL
    for (Index at = 0; at + 2 <= Count; at += 2)
      addPair(pairs, at);
    return finish(pairs, Count - (Count % 2), Count);
  }

private:
  template <class Vector>
  HWY_INLINE void addProducts(Vector (&sums)[Rows], Index at, const Vector &gathered) const {
    TEXC_UNROLL
    for (Index row = 0; row < Rows; ++row) {
      Vector values;
      load(values, values_ + (row * stride_) + at);
      sums[row] += values * gathered;
    }
  }

  HWY_INLINE void addQuad(Quad<T> (&sums)[Rows], Index at) const {
    const auto [first, second] = loadTwo(indices_ + at);
    const auto [third, fourth] = loadTwo(indices_ + at + 2);
    const T *const x = window_.x;
    addProducts(sums, at, Quad<T>{x[first], x[second], x[third], x[fourth]});
  }

  HWY_INLINE void addPair(Pair<T> (&sums)[Rows], Index at) const {
    const auto [first, second] = loadTwo(indices_ + at);
    addProducts(sums, at, Pair<T>{window_.x[first], window_.x[second]});
  }

  /// At most one entry is left.
  HWY_INLINE std::array<T, Rows> finish(const Pair<T> (&pairs)[Rows], Index at, Index end) const {
    std::array<T, Rows> totals;
    TEXC_UNROLL
    for (Index row = 0; row < Rows; ++row)
      totals[row] = pairs[row][0] + pairs[row][1];
    if (at < end) {
      TEXC_UNROLL
      for (Index row = 0; row < Rows; ++row)
        totals[row] += values_[(row * stride_) + at] * window_.x[indices_[at]];
    }
    return totals;
  }

  Window &window_;
  const Window::Column *indices_;
  const T *values_;
  Index stride_;
};

} // namespace texc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
