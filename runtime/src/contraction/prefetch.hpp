// Hardware prefetchers lose track of a box, which is many short runs far apart. So the kernels
// fetch the next box, line by line, while they work on the present one.
#pragma once

#include "contraction/tiling.hpp"

namespace texc::contraction {

/// The lines to fetch in each tensor.
template <class T>
using Lookaheads = std::array<Lookahead<T>, 3>;

/// Spreads the fetching of the next boxes evenly over the steps of the present one.
template <class T>
class Prefetcher {
public:
  Prefetcher(const Lookaheads<T> &ahead, Index steps) : ahead_(ahead) {
    for (const Tensor tensor : tensors)
      rate_[tensor] = ceilDiv(std::ssize(ahead[tensor].lines), steps);
  }

  [[gnu::always_inline]] void step() {
#pragma GCC unroll 3
    for (const Tensor tensor : tensors) {
      const Lookahead<T> share = ahead_[tensor].take(rate_[tensor]);
      for (const Index line : share.lines)
        simd::prefetchFar(share.origin + line);
    }
  }

private:
  Lookaheads<T> ahead_;
  Offsets rate_{};
};

/// Whether each contiguous run of `tensor` starts a cache line of `line` elements.
/// With a smaller `alignment`, they may all start at one multiple of that within their lines.
bool runsAreAligned(const void *data, const Axes &axes, Tensor tensor, Index line,
                    std::size_t alignment = lineBytes);

/// Sets `lines` to an offset in each cache line that `box` has in `tensor`, in the order of memory.
/// Lists none if there would be too many.
void listLines(Axes box, Tensor tensor, Index line, bool aligned, std::vector<Index> &lines);

/// Finds the cache lines of the boxes of one tensor.
template <class T>
class BoxLines {
public:
  BoxLines(const T *data, const Axes &axes, Tensor tensor)
      : data_(data), tensor_(tensor), aligned_(runsAreAligned(data, axes, tensor, lineLength<T>)) {}

  /// The box at `origin` that is the product of a box of `first` and a box of `second`.
  Lookahead<T> at(Index origin, const Tiling &first, const Tiling &second, ShapePair shape) {
    return {data_ + origin, lists_.get(shape, [&](std::vector<Index> &lines) {
              Axes box = first.axes(shape.first);
              const Axes rest = second.axes(shape.second);
              box.insert(box.end(), rest.begin(), rest.end());
              listLines(std::move(box), tensor_, lineLength<T>, aligned_, lines);
            })};
  }

  Lookahead<T> at(const Tiling &tiling, const Box &box) {
    return at(box.origin[tensor_], tiling, Tiling({}, tensor_), {box.shape, 0});
  }

private:
  const T *data_;
  Tensor tensor_;
  bool aligned_;
  ShapeCache<std::vector<Index>, ShapePair> lists_;
};

} // namespace texc::contraction
