// Parts of arrays, and the checks on sizes and counts that can only be made at run time.
#pragma once

#include "texc/view.hpp"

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

namespace detail {

[[noreturn]] void rejectSpan(const char *label, Span span, Index extent);

inline void checkSpan(const char *label, Span span, Index extent) {
  if (span.count < 0 ||
      (span.count > 0 && (span.first < 0 || span.first >= extent ||
                          span.count - 1 > (extent - 1 - span.first) / span.step)))
    rejectSpan(label, span, extent);
}

constexpr Span toSpan(Span span, Index) { return span; }
constexpr Span toSpan(All, Index extent) { return {0, extent}; }
constexpr Span toSpan(Index position, Index) { return {position, 1}; }

} // namespace detail

/// A view of a part of `array`, with a subscript for each dimension: `all`, a `Span`, or one
/// position, which drops the dimension. Throws unless the part, called `label`, lies within it.
template <class T, std::size_t Rank, class... Subscripts>
  requires(sizeof...(Subscripts) == Rank)
auto slice(const char *label, const View<T, Rank> &array, Subscripts... subscripts) {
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
    detail::checkSpan(label, span, extent);
    offset += span.count > 0 ? span.first * stride : 0;
    if constexpr (!std::integral<Subscript>) {
      extents[kept] = span.count;
      strides[kept++] = stride * span.step;
    }
  };
  (apply(subscripts), ...);
  return View<T, rank>(array.size() == 0 ? array.data() : array.data() + offset, extents, strides);
}

/// x = 1, 2, 3, ...
template <class T>
void positions(View<T, 1> x) {
  for (Index i = 0; i < x.size(); ++i)
    x(i) = static_cast<T>(i + 1);
}

/// Throws unless `value`, called `label`, is a whole number below 2^53 in magnitude.
Index wholeNumber(const char *label, double value);

/// Throws `message` unless the requirement `holds`.
void require(bool holds, const char *message);

} // namespace texc
