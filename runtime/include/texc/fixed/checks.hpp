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

/// The memory of a contiguous operand, or of a scalar output.
struct Bytes {
  template <class T, std::size_t Rank>
  TEXC_INLINE Bytes(const char *operand, const View<T, Rank> &view)
      : name(operand), first(view.data()), count(sizeof(T) * static_cast<std::size_t>(view.size())),
        isWritten(!std::is_const_v<T>) {}

  template <std::floating_point T>
  TEXC_INLINE Bytes(const char *operand, T &scalar) : Bytes(operand, columnMajor(&scalar, 1)) {}

  /// It asks only for the distance, which is a constant between the members of one object.
  TEXC_INLINE bool overlaps(const Bytes &other) const {
    const std::uintptr_t distance =
        reinterpret_cast<std::uintptr_t>(first) - reinterpret_cast<std::uintptr_t>(other.first);
    return count > 0 && other.count > 0 && distance + (count - 1) < count + other.count - 1;
  }

  const char *name;
  const void *first;
  std::size_t count;
  bool isWritten;
};

/// Fails if a writable operand shares memory with another operand.
template <std::size_t Count>
TEXC_INLINE inline Status testDisjoint(const Bytes (&operands)[Count]) {
  const char *output = nullptr;
  const char *other = nullptr;
  forEach<Count, (Count <= 24)>([&](Index i) TEXC_INLINE {
    forEach<Count, (Count <= 24)>([&](Index j) TEXC_INLINE {
      const bool isNewPair = operands[i].isWritten && (j > i || !operands[j].isWritten);
      if (!output && isNewPair && operands[i].overlaps(operands[j])) [[unlikely]] {
        output = operands[i].name;
        other = operands[j].name;
      }
    });
  });
  if (output) [[unlikely]]
    return {TEXC_BAD_OPERAND, "the output $ shares memory with $", {output, other}};
  return {};
}

} // namespace texc::TEXC_FIXED
