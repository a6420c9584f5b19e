#include "texc/array.hpp"

#include <fmt/ranges.h>

#include <cstring>
#include <utility>

namespace texc {
namespace {

/// In floating point, which cannot overflow before the result is judged.
double countElements(std::span<const Index> extents) {
  if (std::ranges::count(extents, 0) > 0)
    return 0;
  double count = 1;
  for (const Index extent : extents)
    count *= static_cast<double>(extent);
  return count;
}

/// Copies between the two layouts. The first and last dimensions are walked in tiles, because one
/// is contiguous in `from` and the other in `to`.
template <class From, class To>
void copyAcross(const Array &from, Array &to) {
  constexpr Index tile = 32;
  const std::vector<Index> read = from.strides();
  const std::vector<Index> write = to.strides();
  const Index rows = from.extents().front();
  const Index columns = from.extents().back();
  for (Index slice = 0; slice < from.size() / (rows * columns); ++slice) {
    const auto *source = static_cast<const From *>(from.data());
    auto *target = static_cast<To *>(to.data());
    Index rest = slice;
    for (std::size_t dimension = 1; dimension + 1 < from.rank(); ++dimension) {
      source += rest % from.extent(dimension) * read[dimension];
      target += rest % from.extent(dimension) * write[dimension];
      rest /= from.extent(dimension);
    }
    for (Index left = 0; left < columns; left += tile)
      for (Index top = 0; top < rows; top += tile)
        for (Index j = left; j < std::min(left + tile, columns); ++j)
          for (Index i = top; i < std::min(top + tile, rows); ++i)
            target[(i * write.front()) + (j * write.back())] =
                static_cast<To>(source[(i * read.front()) + (j * read.back())]);
  }
}

template <class From, class To>
void copyAs(const Array &from, Array &to) {
  if (from.layout() == to.layout() || from.rank() < 2 || from.size() == 0)
    std::copy_n(static_cast<const From *>(from.data()), from.size(), static_cast<To *>(to.data()));
  else
    copyAcross<From, To>(from, to);
}

} // namespace

std::string describeShape(std::span<const Index> extents) {
  return extents.empty() ? "a scalar" : fmt::format("{}", fmt::join(extents, " x "));
}

Array::Array(std::vector<Index> extents, ElementType type, Layout layout)
    : extents_(std::move(extents)), type_(type), layout_(layout),
      data_(memory_.view<double>(1).data()) {
  if (countElements(extents_) == 0)
    return;
  const Index each = elementBytes(type);
  size_ = static_cast<Index>(detail::checkedBytes(extents_, each)) / each;
  data_ = memory_.grow(extents_, each);
  std::memset(data_, 0, bytes());
}

Array Array::borrow(void *data, std::vector<Index> extents, ElementType type, Layout layout) {
  Array array({0}, type, layout);
  array.size_ = static_cast<Index>(countElements(extents));
  array.extents_ = std::move(extents);
  array.data_ = data;
  return array;
}

std::vector<Index> Array::strides() const {
  std::vector<Index> strides(rank());
  // The other extents of an empty array may have a product that overflows.
  Index stride = size_ == 0 ? 0 : 1;
  for (std::size_t step = 0; step < rank(); ++step) {
    const std::size_t dimension = layout_ == Layout::ColumnMajor ? step : rank() - 1 - step;
    strides[dimension] = stride;
    stride *= extents_[dimension];
  }
  return strides;
}

void Array::reshape(std::vector<Index> extents) {
  if (countElements(extents) != static_cast<double>(size_))
    throw Error(
        fmt::format("cannot reshape {} to {}", describeShape(extents_), describeShape(extents)));
  extents_ = std::move(extents);
}

Array Array::converted(ElementType type, Layout layout) const {
  Array result(extents_, type, layout);
  visitElement(type_, [&]<class From>(From) {
    visitElement(type, [&]<class To>(To) { copyAs<From, To>(*this, result); });
  });
  return result;
}

} // namespace texc
