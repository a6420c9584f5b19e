// The entry checks of a function that needs only headers. They stand in an inline function, so
// those on shapes and strides vanish where the caller's are constants.
#pragma once

#include "texc/checks.hpp"
#include "texc/fixed/matrix.hpp"
#include "texc/status.hpp"

namespace texc::TEXC_FIXED {
namespace detail {

template <std::size_t Rank>
constexpr Status reportShape(const char *name, std::array<Index, Rank> actual,
                             std::array<Index, Rank> expected) {
  const auto number = [](Index extent) { return static_cast<double>(extent); };
  if constexpr (Rank == 2)
    return {TEXC_BAD_OPERAND,
            "$ is # x #, but must be # x #",
            {name},
            {number(actual[0]), number(actual[1]), number(expected[0]), number(expected[1])}};
  const auto [found, wanted] = std::mismatch(actual.begin(), actual.end(), expected.begin());
  return {TEXC_BAD_OPERAND,
          Rank == 1 ? "$ is #, but must be #" : "$ has the extent #, but must have #, in mode #",
          {name},
          {number(*found), number(*wanted), number(found - actual.begin() + 1)}};
}

} // namespace detail

/// Fails unless `view` has the given extents and is a contiguous array in the given layout.
template <class T, std::size_t Rank>
TEXC_INLINE inline Status testOperand(const char *name, const View<T, Rank> &view,
                                      typename View<T, Rank>::Shape extents,
                                      Layout layout = Layout::ColumnMajor) {
  const bool byColumns = layout == Layout::ColumnMajor;
  bool fits = true;
  bool isContiguous = true;
  Index size = 1;
  forEach<Rank>([&](std::size_t step) TEXC_INLINE {
    const std::size_t mode = byColumns ? step : Rank - 1 - step;
    fits = fits && view.extent(mode) == extents[mode];
    isContiguous = isContiguous && (view.stride(mode) == size || extents[mode] == 1);
    size = texc::detail::wrappingProduct(size, extents[mode]);
  });
  if (!fits) [[unlikely]]
    return detail::reportShape(name, view.extents(), extents);
  if (!texc::detail::isAddressable(extents, sizeof(T))) [[unlikely]]
    return {TEXC_BAD_OPERAND, "$ cannot have these extents", {name}};
  if (size > 0 && !view.data()) [[unlikely]]
    return {TEXC_BAD_OPERAND, "$ is a null pointer", {name}};
  if (size > 0 && !isContiguous) [[unlikely]]
    return {TEXC_BAD_OPERAND,
            "$ must be contiguous and $",
            {name, byColumns ? "column-major" : "row-major"}};
  return {};
}

/// Fails if a writable operand shares memory with another operand.
template <std::size_t Count>
TEXC_INLINE inline Status testDisjoint(const Footprint (&operands)[Count]) {
  constexpr bool isShort = Count <= 16;
  bool overlaps = false;
  forEach<Count, isShort>([&](Index i) TEXC_INLINE {
    forRange<Count, isShort>(0, i, [&](Index j) TEXC_INLINE {
      const Footprint &a = operands[i];
      const Footprint &b = operands[j];
      const std::uintptr_t first = a.end - a.begin;
      const std::uintptr_t second = b.end - b.begin;
      overlaps = overlaps || ((a.written || b.written) && first > 0 && second > 0 &&
                              a.end - 1 - b.begin < first + second - 1);
    });
  });
  Status status;
  if (overlaps) [[unlikely]]
    forEach<Count, isShort>([&](Index i) TEXC_INLINE {
      forEach<Count, isShort>([&](Index j) TEXC_INLINE {
        if (status && i != j && operands[i].overwrites(operands[j]))
          status = {TEXC_BAD_OPERAND,
                    "the output $ shares memory with $",
                    {operands[i].name, operands[j].name}};
      });
    });
  return status;
}

} // namespace texc::TEXC_FIXED
