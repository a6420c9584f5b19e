// Parts of arrays, and the checks on sizes and counts that can only be made at run time.
#pragma once

#include "texc/status.hpp"

namespace texc {

/// `count` positions along one dimension, from `first` on. Positions count from 0.
struct Span {
  Index first;
  Index count;
  Index step = 1;
};

/// Every position along one dimension.
inline constexpr struct All {
} all;

/// Fails unless the part called `label` lies within `extent`.
constexpr Status testSpan(const char *label, Span span, Index extent) {
  const auto number = [](Index value) { return static_cast<double>(value); };
  if (span.count < 0)
    return {TEXC_BAD_OPERAND, "$ would have # elements", {label}, {number(span.count)}};
  if (span.count == 0 || (span.first >= 0 && span.first < extent &&
                          span.count - 1 <= (extent - 1 - span.first) / span.step))
    return {};
  const Index position =
      span.first < 0 ? span.first : span.first + detail::wrappingProduct(span.count - 1, span.step);
  return {TEXC_BAD_OPERAND,
          "$ is out of range: it has the position #, where the extent is #",
          {label},
          {number(position + 1), number(extent)}};
}

/// Fails unless `value`, called `label`, is a whole number below 2^53 in magnitude.
constexpr Status testWholeNumber(const char *label, double value) {
  if (value > -0x1p53 && value < 0x1p53 &&
      value == static_cast<double>(static_cast<std::int64_t>(value)))
    return {};
  return {TEXC_BAD_OPERAND, "$ must be a whole number, but is #", {label}, {value}};
}

/// Fails with `message` unless the requirement `holds`.
constexpr Status require(bool holds, const char *message) {
  return holds ? Status() : Status{TEXC_BAD_OPERAND, "$", {message}};
}

namespace detail {

constexpr Span toSpan(Span span, Index) { return span; }
constexpr Span toSpan(All, Index extent) { return {0, extent}; }
constexpr Span toSpan(Index position, Index) { return {position, 1}; }

} // namespace detail

/// A view of a part that lies within `array`, with a subscript for each dimension: `all`, a `Span`,
/// or one position, which drops the dimension.
template <class T, std::size_t Rank, class... Subscripts>
  requires(sizeof...(Subscripts) == Rank)
auto part(const View<T, Rank> &array, Subscripts... subscripts) {
  constexpr std::size_t rank = (std::size_t{!std::integral<Subscripts>} + ...);
  std::array<Index, rank> extents{};
  std::array<Index, rank> strides{};
  Index offset = 0;
  std::size_t dimension = 0;
  std::size_t kept = 0;
  const auto apply = [&]<class Subscript>(Subscript subscript) {
    const Index extent = array.extent(dimension);
    const Index stride = array.stride(dimension++);
    const Span span = detail::toSpan(subscript, extent);
    offset += span.count > 0 ? span.first * stride : 0;
    if constexpr (!std::integral<Subscript>) {
      extents[kept] = span.count;
      strides[kept++] = stride * span.step;
    }
  };
  (apply(subscripts), ...);
  return View<T, rank>(array.size() == 0 ? array.data() : array.data() + offset, extents, strides);
}

#ifdef __cpp_exceptions
/// The same, but throws unless the part, called `label`, lies within the array.
template <class T, std::size_t Rank, class... Subscripts>
auto slice(const char *label, const View<T, Rank> &array, Subscripts... subscripts) {
  const Index *extent = array.extents().data();
  ((testSpan(label, detail::toSpan(subscripts, *extent), *extent).orThrow(), ++extent), ...);
  return part(array, subscripts...);
}
#endif

/// x = 1, 2, 3, ...
template <class T>
void positions(View<T, 1> x) {
  for (Index i = 0; i < x.size(); ++i)
    x(i) = static_cast<T>(i + 1);
}

} // namespace texc
