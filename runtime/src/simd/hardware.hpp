// The processor's caches, and how kernels read and write through them.
#pragma once

#include "texc/view.hpp"

#include <span>

namespace texc::simd {

inline constexpr Index lineBytes = 64;

/// The elements in a cache line.
template <class T>
inline constexpr Index lineLength = lineBytes / sizeof(T);

/// An output above this size is unlikely to be in a cache when it is next read. The reported size
/// of the last level is no guide: it often counts slices that belong to other cores or guests.
inline constexpr Index streamingBytes = Index{16} << 20;

/// The bytes in one core's data caches.
struct Caches {
  Index level1;
  Index level2;
};

const Caches &caches();

/// Starts to fetch a line into the second cache. GCC drops a call to this that it has not inlined.
[[gnu::always_inline]] inline void prefetchFar(const void *address) {
  __builtin_prefetch(address, 0, 2);
}

/// Cache lines that will be needed soon.
template <class T>
struct Lookahead {
  const T *origin = nullptr;
  std::span<const Index> lines;

  /// Removes and returns up to `count` lines.
  Lookahead take(Index count) {
    const std::size_t taken = std::min<std::size_t>(count, lines.size());
    const Lookahead front{origin, lines.first(taken)};
    lines = lines.subspan(taken);
    return front;
  }
};

/// What a store that bypasses the caches needs, and what `malloc` and NumPy give.
inline constexpr std::size_t streamAlignment = 16;

/// How results reach memory: c = alpha * result + beta * c.
template <class T>
struct Update {
  T alpha;
  T beta;
  /// Whether whole cache lines may bypass the caches. Requires that beta is 0.
  bool streaming = false;
};

} // namespace texc::simd
