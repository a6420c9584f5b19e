// A dense array, for programs that learn shapes and types at run time.
#pragma once

#include "texc/checks.hpp"
#include "texc/workspace.hpp"

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace texc {

enum class ElementType : std::uint8_t { F32, F64 };

/// Calls `visitor` with a zero of the C++ type. Code tells element types apart only through
/// exhaustive switches such as these two, so that it cannot take a new one for an old one.
template <class Visitor>
constexpr auto visitElement(ElementType type, const Visitor &visitor) {
  switch (type) {
  case ElementType::F32:
    return visitor(float{});
  case ElementType::F64:
    return visitor(double{});
  }
  throw std::invalid_argument("unknown element type");
}

template <class T>
constexpr T byPrecision(ElementType type, T ifSingle, T ifDouble) {
  switch (type) {
  case ElementType::F32:
    return ifSingle;
  case ElementType::F64:
    return ifDouble;
  }
  throw std::invalid_argument("unknown element type");
}

constexpr ElementType elementTypeOf(float) { return ElementType::F32; }
constexpr ElementType elementTypeOf(double) { return ElementType::F64; }

constexpr Index elementBytes(ElementType type) {
  return visitElement(type, [](auto zero) -> Index { return sizeof zero; });
}

/// "3 x 4", or "a scalar".
std::string describeShape(std::span<const Index> extents);

class Array {
public:
  /// An array of zeros. Throws if it cannot fit in this machine's memory.
  explicit Array(std::vector<Index> extents = {}, ElementType type = ElementType::F64,
                 Layout layout = Layout::ColumnMajor);

  /// The caller's contiguous elements, which must outlive it. Nothing is copied.
  static Array borrow(void *data, std::vector<Index> extents, ElementType type, Layout layout);
  bool isBorrowed() const { return data_ != memory_.memory_.get(); }

  const std::vector<Index> &extents() const { return extents_; }
  Index extent(std::size_t dimension) const { return extents_[dimension]; }
  std::size_t rank() const { return extents_.size(); }
  Index size() const { return size_; }
  ElementType type() const { return type_; }
  Layout layout() const { return layout_; }
  /// Strides count elements.
  std::vector<Index> strides() const;

  void *data() { return data_; }
  const void *data() const { return data_; }
  std::size_t bytes() const { return size_ * elementBytes(type_); }

  /// The element at a position in memory.
  double get(Index offset) const {
    return visitElement(
        type_, [&]<class T>(T) -> double { return static_cast<const T *>(data_)[offset]; });
  }
  void set(Index offset, double value) {
    visitElement(type_,
                 [&]<class T>(T) { static_cast<T *>(data_)[offset] = static_cast<T>(value); });
  }

  /// The position in memory of an element of a matrix.
  Index offset(Index row, Index column) const {
    return layout_ == Layout::ColumnMajor ? row + (column * extents_[0])
                                          : (row * extents_[1]) + column;
  }
  double operator()(Index row, Index column) const { return get(offset(row, column)); }

  /// Gives the same memory other extents. Throws unless they hold as many elements.
  void reshape(std::vector<Index> extents);

  /// The same values in a new array.
  Array converted(ElementType type, Layout layout) const;
  Array copy() const { return converted(type_, layout_); }

private:
  std::vector<Index> extents_;
  ElementType type_;
  Layout layout_;
  Index size_ = 0;
  Workspace memory_;
  void *data_;
};

} // namespace texc
