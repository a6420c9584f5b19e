// Vectors of the width that this translation unit is compiled for, in the notation that GCC and
// Clang share. A processor without vectors gets plain numbers.
#pragma once

#include "texc/view.hpp"

#include <bit>
#include <utility>

// The inline namespace keeps apart the code of translation units with different widths.
#if defined(__AVX512F__)
#define TEXC_VECTOR_BYTES 64
#define TEXC_FIXED fixed::inline bytes64
#elif defined(__AVX__)
#define TEXC_VECTOR_BYTES 32
#define TEXC_FIXED fixed::inline bytes32
#elif defined(__SSE2__) || defined(__aarch64__)
#define TEXC_VECTOR_BYTES 16
#define TEXC_FIXED fixed::inline bytes16
#else
#define TEXC_VECTOR_BYTES 0
#define TEXC_FIXED fixed::inline scalar
#endif

#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__) && !defined(__SANITIZE_ADDRESS__)
#define TEXC_INLINE __attribute__((always_inline))
#define TEXC_UNROLL _Pragma("GCC unroll 64")
#else
#define TEXC_INLINE
#define TEXC_UNROLL
#endif

namespace texc::TEXC_FIXED {

/// How many elements a vector register holds. An element that is itself a vector fills one.
template <class T>
inline constexpr Index fullWidth =
    std::is_arithmetic_v<T> ? std::max<Index>(TEXC_VECTOR_BYTES / sizeof(T), 1) : 1;

/// The narrowest vector that holds `count` elements, or else the widest.
template <class T>
constexpr Index widthFor(Index count) {
  return std::min(fullWidth<T>, static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(count))));
}

constexpr Index packsFor(Index count, Index width) { return (count + width - 1) / width; }

namespace detail {

template <class T, Index Width>
struct PackOf {
  // GCC drops the attribute from an alias. NOLINTNEXTLINE(modernize-use-using)
  typedef T Type __attribute__((vector_size(Width * sizeof(T))));
};

template <class T>
struct PackOf<T, 1> {
  using Type = T;
};

} // namespace detail

/// `Width` elements in one register.
template <class T, Index Width>
using Pack = typename detail::PackOf<T, Width>::Type;

/// Calls `body` for each index in [begin, end), which lies within [0, Bound). Once a loop is
/// unrolled, what depends on its counter is settled at compile time.
template <Index Bound, bool IsUnrolled = true>
TEXC_INLINE inline void forRange(Index begin, Index end, const auto &body) {
  if constexpr (IsUnrolled) {
    TEXC_UNROLL
    for (Index i = 0; i < Bound; ++i)
      if (i >= begin && i < end)
        body(i);
  } else {
#pragma GCC unroll 1
    for (Index i = begin; i < end; ++i)
      body(i);
  }
}

template <Index Count, bool IsUnrolled = true>
TEXC_INLINE inline void forEach(const auto &body) {
  forRange<Count, IsUnrolled>(0, Count, body);
}

/// Covers [0, Count) with blocks of `Step`, and calls `body<Size>(first)` for each.
template <Index Count, Index Step, bool IsUnrolled = true>
TEXC_INLINE inline void forBlocks(const auto &body) {
  if constexpr (Count >= Step)
    forEach<Count / Step, IsUnrolled>(
        [&](Index block) TEXC_INLINE { body.template operator()<Step>(block * Step); });
  if constexpr (Count % Step > 0)
    body.template operator()<Count % Step>(Count - (Count % Step));
}

/// Small work joins its neighbours, with its values in registers. Other work is a function, which
/// steps of the same sizes share.
template <bool IsSmall>
TEXC_INLINE inline auto inlinedIf(const auto &work) {
  if constexpr (IsSmall)
    return work();
  else
    return [](auto own) __attribute__((noinline)) { return own(); }(work);
}

namespace detail {

template <class Half, std::size_t... Lane>
TEXC_INLINE inline auto join(Half low, Half high, std::index_sequence<Lane...>) {
  return __builtin_shufflevector(low, high, Lane...);
}

template <std::size_t First, class Whole, std::size_t... Lane>
TEXC_INLINE inline auto part(Whole whole, std::index_sequence<Lane...>) {
  return __builtin_shufflevector(whole, whole, (First + Lane)...);
}

/// Trades the odd runs of `Run` lanes in `a` for the even ones in `b`.
template <std::size_t Run, class Whole, std::size_t... Lane>
TEXC_INLINE inline void trade(Whole &a, Whole &b, std::index_sequence<Lane...>) {
  constexpr std::size_t width = sizeof...(Lane);
  const Whole low = __builtin_shufflevector(a, b, ((Lane & Run) ? width + Lane - Run : Lane)...);
  b = __builtin_shufflevector(a, b, ((Lane & Run) ? width + Lane : Lane + Run)...);
  a = low;
}

} // namespace detail

/// `Count` elements, followed by zeros. A short load is cut as `storePack` cuts it, so that each
/// piece can come straight from the store before it.
template <Index Width, Index Count = Width, class T>
TEXC_INLINE inline Pack<T, Width> loadPack(const T *from) {
  constexpr Index half = Width / 2;
  Pack<T, Width> pack{};
  if constexpr (Count >= Width)
    __builtin_memcpy(&pack, from, sizeof pack);
  else if constexpr (Count > 0 && Width == 2)
    pack[0] = *from;
  else if constexpr (Count > 0)
    pack = detail::join(loadPack<half, Count>(from),
                        loadPack<half, Count - half>(Count > half ? from + half : from),
                        std::make_index_sequence<Width>());
  return pack;
}

template <Index Width, Index Count = Width, class T>
TEXC_INLINE inline void storePack(Pack<T, Width> pack, T *to) {
  constexpr Index half = Width / 2;
  if constexpr (Count >= Width) {
    __builtin_memcpy(to, &pack, sizeof pack);
  } else if constexpr (Width == 2) {
    *to = pack[0];
  } else {
    storePack<half, Count>(detail::part<0>(pack, std::make_index_sequence<half>()), to);
    if constexpr (Count > half)
      storePack<half, Count - half>(detail::part<half>(pack, std::make_index_sequence<half>()),
                                    to + half);
  }
}

template <Index Width, std::size_t Run = 1, class Whole>
TEXC_INLINE inline void transposeSquare(Whole (&packs)[Width]) {
  if constexpr (Run < Width) {
    forEach<Width>([&](Index i) TEXC_INLINE {
      if ((i & Run) == 0)
        detail::trade<Run>(packs[i], packs[i + Run], std::make_index_sequence<Width>());
    });
    transposeSquare<Width, 2 * Run>(packs);
  }
}

/// The lanes [begin, end) of `inside`, and the others of `outside`.
template <Index Width, class Whole>
TEXC_INLINE inline Whole blend(Index begin, Index end, Whole inside, Whole outside) {
  if constexpr (Width == 1) {
    return begin <= 0 && end > 0 ? inside : outside;
  } else {
    return [&]<std::size_t... Lane>(std::index_sequence<Lane...>) TEXC_INLINE {
      using Number = std::conditional_t<sizeof(Whole) == 8 * Width, std::int64_t, std::int32_t>;
      constexpr Pack<Number, Width> lanes{static_cast<Number>(Lane)...};
      const auto isInside =
          (lanes >= static_cast<Number>(begin)) & (lanes < static_cast<Number>(end));
      return isInside ? inside : outside;
    }(std::make_index_sequence<Width>());
  }
}

template <Index Width, class T>
TEXC_INLINE inline Pack<T, Width> broadcast(T value) {
  if constexpr (Width == 1)
    return value;
  else
    return value - Pack<T, Width>{};
}

template <Index Width, class Whole>
TEXC_INLINE inline auto sumLanes(Whole pack) {
  if constexpr (Width == 1) {
    return pack;
  } else if constexpr (Width == 2) {
    return pack[0] + pack[1];
  } else {
    constexpr auto half = std::make_index_sequence<Width / 2>();
    return sumLanes<Width / 2>(detail::part<0>(pack, half) + detail::part<Width / 2>(pack, half));
  }
}

} // namespace texc::TEXC_FIXED
