// Building blocks for the loops that are generated around contractions.
#pragma once

#include "texc/parallel.hpp"
#include "texc/workspace.hpp"

#include <cstdint>
#include <limits>
#include <vector>

namespace texc {

/// The matrix that starts `offset` elements into `tensor`.
template <class T, std::size_t Rank>
constexpr View<T, 2> matrixAt(const View<T, Rank> &tensor, Index offset,
                              const std::array<Index, 2> &extents,
                              const std::array<Index, 2> &strides) {
  return {tensor.size() == 0 ? tensor.data() : tensor.data() + offset, extents, strides};
}

/// The vector that starts `offset` elements into `tensor`.
template <class T, std::size_t Rank>
constexpr View<T, 1> vectorAt(const View<T, Rank> &tensor, Index offset, Index extent,
                              Index stride) {
  return {tensor.size() == 0 ? tensor.data() : tensor.data() + offset, {extent}, {stride}};
}

/// beta * element, but with a beta of 0 the element is not read.
template <class T>
constexpr T scaled(Scalar<T> beta, const T &element) {
  return beta == 0 ? T{0} : beta * element;
}

/// Multiplies each element by beta, as `scaled` does.
template <class T>
void rescale(Scalar<T> beta, const View<T, 1> &vector) {
  for (Index i = 0; i < vector.extent(0); ++i)
    vector(i) = scaled(beta, vector(i));
}

template <class T>
void rescale(Scalar<T> beta, const View<T, 2> &matrix) {
  const bool byColumns = matrix.stride(0) <= matrix.stride(1);
  const View<T, 2> lines = byColumns ? matrix : transposed(matrix);
  for (Index j = 0; j < lines.extent(1); ++j)
    rescale(beta, vectorAt(lines, j * lines.stride(1), lines.extent(0), lines.stride(0)));
}

/// The larger of two numbers, or NaN if either is.
template <class T>
constexpr T maximum(T left, T right) {
  return left > right || __builtin_isnan(left) ? left : right;
}

/// The most terms that are added one after another in float. Longer sums go on in double.
inline constexpr Index longestSingleSum = 256;

/// Keeps `Size` running sums in float accurate however long they get, by moving them to totals in
/// double every so often. Without a `Size`, the constructor takes it.
template <Index Size = 0>
class Carry {
public:
  explicit Carry(Index size = Size) : size_(size) {}

  /// Call this after adding a term to each of the sums.
  [[gnu::always_inline]] void count(float *sums) {
    if (--termsLeft_ != 0) [[likely]]
      return;
    termsLeft_ = longestSingleSum;
    hasTotals_ = true;
    if constexpr (Size == 0)
      totals_.resize(static_cast<std::size_t>(size_));
    for (Index i = 0; i < size(); ++i) {
      totals_.data()[i] += sums[i];
      sums[i] = 0;
    }
  }

  /// Gives the sums their totals back.
  [[gnu::always_inline]] void finish(float *sums) const {
    if (hasTotals_) [[unlikely]]
      for (Index i = 0; i < size(); ++i)
        sums[i] = static_cast<float>(totals_.data()[i] + sums[i]);
  }

private:
  Index size() const { return Size > 0 ? Size : size_; }

  Index size_;
  Index termsLeft_ = longestSingleSum;
  bool hasTotals_ = false;
  std::conditional_t<Size == 0, std::vector<double>, std::array<double, Size>> totals_{};
};

namespace detail {

/// `sum(begin, end)`, for a sum that is taken in `Lanes` independent parts. A long one in float is
/// cut into pieces, which are added in double.
template <Index Lanes, class Sum>
[[gnu::always_inline]] inline auto sumInPieces(Index begin, Index end, const Sum &sum) {
  constexpr Index piece = Lanes * longestSingleSum;
  if constexpr (std::is_same_v<decltype(sum(begin, end)), float>) {
    if (end - begin > piece) [[unlikely]] {
      double total = 0;
      for (Index first = begin; first < end; first += piece)
        total += sum(first, std::min(first + piece, end));
      return static_cast<float>(total);
    }
  }
  return sum(begin, end);
}

} // namespace detail

/// term(0) + ... + term(count - 1). A compiler may not reorder a sum, and so cannot vectorise one
/// unless it is written as here, in independent parts.
template <class Term>
auto sumOver(Index count, const Term &term) {
  using T = decltype(term(0));
  constexpr Index width = 128 / sizeof(T);
  return detail::sumInPieces<width>(0, count,
                                    [&](Index i, Index end) __attribute__((always_inline)) {
                                      T total = 0;
                                      if (end - i >= width) {
                                        std::array<T, width> parts{};
                                        for (; i + width <= end; i += width)
                                          for (Index lane = 0; lane < width; ++lane)
                                            parts[lane] += term(i + lane);
                                        for (Index half = width / 2; half > 0; half /= 2)
                                          for (Index lane = 0; lane < half; ++lane)
                                            parts[lane] += parts[lane + half];
                                        total = parts[0];
                                      }
                                      for (; i < end; ++i)
                                        total += term(i);
                                      return total;
                                    });
}

/// The largest of term(0), ..., term(count - 1), or NaN if any is; likewise in independent parts.
template <class Term>
auto maximumOver(Index count, const Term &term) {
  using T = decltype(term(0));
  constexpr Index width = 256 / sizeof(T);
  T largest = -std::numeric_limits<T>::infinity();
  Index i = 0;
  if (count >= width) {
    std::array<T, width> parts;
    parts.fill(largest);
    for (; i + width <= count; i += width)
      for (Index lane = 0; lane < width; ++lane)
        parts[lane] = maximum(parts[lane], term(i + lane));
    for (Index half = width / 2; half > 0; half /= 2)
      for (Index lane = 0; lane < half; ++lane)
        parts[lane] = maximum(parts[lane], parts[lane + half]);
    largest = parts[0];
  }
  for (; i < count; ++i)
    largest = maximum(largest, term(i));
  return largest;
}

namespace detail {

/// `reduce(count, term)`, in parts that do not depend on the number of threads.
template <class Reduce, class Term>
auto reduceInParts(Index count, Index work, const Reduce &reduce, const Term &term) {
  constexpr Index mostParts = 64;
  if (work < leastParallelWork)
    return reduce(count, term);
  const Index partCount = std::min(count, mostParts);
  std::array<decltype(term(0)), mostParts> parts{};
  parallelFor(partCount, [&](Index part) {
    const Index begin = count * part / partCount;
    const Index end = count * (part + 1) / partCount;
    parts[part] = reduce(end - begin, [&](Index i) { return term(begin + i); });
  });
  return reduce(partCount, [&](Index part) { return parts[part]; });
}

} // namespace detail

/// `sumOver` with threads, if the `work` repays them. The result does not depend on their number.
template <class Term>
auto parallelSumOver(Index count, Index work, const Term &term) {
  return detail::reduceInParts(
      count, work, [](Index size, const auto &each) { return sumOver(size, each); }, term);
}

template <class Term>
auto parallelSumOver(Index count, const Term &term) {
  return parallelSumOver(count, leastParallelWork, term);
}

/// The same for `maximumOver`.
template <class Term>
auto parallelMaximumOver(Index count, Index work, const Term &term) {
  return detail::reduceInParts(
      count, work, [](Index size, const auto &each) { return maximumOver(size, each); }, term);
}

template <class Term>
auto parallelMaximumOver(Index count, const Term &term) {
  return parallelMaximumOver(count, leastParallelWork, term);
}

/// Calls `body` with the smaller of `left` and `Length`. The latter comes as a constant, so that a
/// compiler can hold arrays of that length in registers.
template <Index Length, class Body>
void withRun(Index left, const Body &body) {
  if (left >= Length) [[likely]]
    body(std::integral_constant<Index, Length>());
  else
    body(left);
}

/// Keeps a compiler from vectorising the loop around it, which would gather from several short
/// rows. The work on each row is still vectorised.
[[gnu::always_inline]] inline void byRows() { __asm__ volatile(""); }

/// Starts to load `count` elements, from `ahead` after `element` on. They need not exist.
template <class T>
void fetch(const T *element, Index ahead, Index count) {
  constexpr Index line = 64 / sizeof(T);
  const auto address = reinterpret_cast<std::uintptr_t>(element);
  for (Index offset = 0; offset < count; offset += line)
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer may not be moved beyond its array.
    __builtin_prefetch(reinterpret_cast<const void *>(address + ((ahead + offset) * sizeof(T))));
}

/// Room for the elements that a loop has packed. It starts a cache line, and is not set.
template <class T>
class Panel {
public:
  explicit Panel(Index size) : values_(storage_.view<T>(size).data()) {}

  T &operator[](Index offset) const { return values_[offset]; }
  T *data() const { return values_; }

private:
  Workspace storage_;
  T *values_;
};

/// `matrixAt` for a local array or a panel.
template <class T>
constexpr View<T, 2> matrixAt(T *elements, Index offset, const std::array<Index, 2> &extents,
                              const std::array<Index, 2> &strides) {
  return {elements + offset, extents, strides};
}

template <class T>
View<T, 2> matrixAt(const Panel<T> &panel, Index offset, const std::array<Index, 2> &extents,
                    const std::array<Index, 2> &strides) {
  return matrixAt(panel.data(), offset, extents, strides);
}

} // namespace texc
