// Updates of short rows whose length is a constant. Given a nest of such loops, a compiler unrolls
// the inner one and may then vectorise the outer one with gathers, which is many times slower.
#pragma once

#include "texc/view.hpp"

#include <bit>
#include <cstring>

namespace texc {
namespace detail {

#if defined(__AVX512F__)
inline constexpr std::size_t widestVectorBytes = 64;
#elif defined(__AVX__)
inline constexpr std::size_t widestVectorBytes = 32;
#else
inline constexpr std::size_t widestVectorBytes = 16;
#endif

template <class T, std::size_t Width>
struct Piece {
  // NOLINTNEXTLINE(modernize-use-using): GCC drops the attribute from a dependent alias.
  typedef T Vector __attribute__((vector_size(Width * sizeof(T))));

  [[gnu::always_inline]] static Vector load(const T *row) {
    Vector piece;
    std::memcpy(&piece, row, sizeof piece);
    return piece;
  }
};

template <bool Adds, std::size_t Width, class Sum, class T, class... Rows>
[[gnu::always_inline]] inline void updatePiece(Sum *target, T scale, const Rows *...rows) {
  if constexpr (Width == 1) {
    *target = Adds ? *target + (scale * ... * *rows) : (scale * ... * *rows);
  } else {
    using Sums = Piece<Sum, Width>;
    typename Sums::Vector result;
    if constexpr (std::is_same_v<Sum, T>) {
      result = Adds ? Sums::load(target) + (scale * ... * Sums::load(rows))
                    : (scale * ... * Sums::load(rows));
    } else {
      result = __builtin_convertvector((scale * ... * Piece<T, Width>::load(rows)),
                                       typename Sums::Vector);
      result = Adds ? Sums::load(target) + result : result;
    }
    std::memcpy(target, &result, sizeof result);
  }
}

template <bool Adds, std::size_t Length, class Sum, class T, class... Rows>
[[gnu::always_inline]] inline void updateRow(Sum *target, T scale, const Rows *...rows) {
  constexpr std::size_t width = std::min(std::bit_floor(Length), widestVectorBytes / sizeof(Sum));
  constexpr std::size_t whole = Length / width * width;
  for (std::size_t first = 0; first < whole; first += width)
    updatePiece<Adds, width>(target + first, scale, (rows + first)...);
  if constexpr (whole < Length)
    updateRow<Adds, Length - whole>(target + whole, scale, (rows + whole)...);
}

} // namespace detail

/// target[i] += scale * the product of rows[i], for each i below `Length`. The target may be wider
/// than the rows.
template <std::size_t Length, class Sum, class... Rows>
[[gnu::always_inline]] inline void addRow(Sum *target, std::common_type_t<Rows...> scale,
                                          const Rows *...rows) {
  detail::updateRow<true, Length>(target, scale, rows...);
}

/// The same with `=`.
template <std::size_t Length, class T, class... Rows>
[[gnu::always_inline]] inline void setRow(T *target, Scalar<T> scale, const Rows *...rows) {
  detail::updateRow<false, Length>(target, scale, rows...);
}

} // namespace texc
