// The values of a literal evaluation: plain arrays in any precision.
#pragma once

#include "texc/array.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace texc::driver::literal {

/// The precision in which f64 programs get their reference.
using Wide = long double;
static_assert(std::numeric_limits<Wide>::digits >= 64);

/// Part of a column-major matrix.
template <class T>
struct Block {
  T *data;
  Index rows;
  Index columns;
  Index stride;

  T &operator()(Index row, Index column) const { return data[row + (column * stride)]; }
  Block top(Index count) const { return {data, count, columns, stride}; }
  Block below(Index count) const { return {data + count, rows - count, columns, stride}; }
  Block left(Index count) const { return {data, rows, count, stride}; }
  Block after(Index count) const {
    return {data + (count * stride), rows, columns - count, stride};
  }
  operator Block<const T>() const { return {data, rows, columns, stride}; }
};

/// Column-major. As a matrix, a scalar is 1 x 1 and a vector is a column.
template <class T>
struct Dense {
  /// Zeros. Throws if they cannot fit in memory.
  explicit Dense(std::vector<Index> shape = {})
      : extents(std::move(shape)), elements(detail::checkedBytes(extents, sizeof(T)) / sizeof(T)) {}

  template <class From>
  explicit Dense(const Dense<From> &other)
      : extents(other.extents), elements(other.elements.begin(), other.elements.end()) {}

  /// `array` is column-major.
  explicit Dense(const Array &array) : Dense(array.extents()) {
    for (Index i = 0; i < size(); ++i)
      elements[i] = static_cast<T>(array.get(i));
  }

  static Dense scalar(T value) {
    Dense result;
    result.elements[0] = value;
    return result;
  }

  Array toArray() const {
    Array array(extents);
    std::ranges::copy(elements, static_cast<double *>(array.data()));
    return array;
  }

  Index size() const { return std::ssize(elements); }
  Index rows() const { return extents.empty() ? 1 : extents[0]; }
  Index columns() const { return extents.size() > 1 ? extents[1] : 1; }

  T &operator()(Index row, Index column) { return elements[row + (column * rows())]; }
  T operator()(Index row, Index column) const { return elements[row + (column * rows())]; }
  Block<T> block() { return {elements.data(), rows(), columns(), rows()}; }
  Block<const T> block() const { return {elements.data(), rows(), columns(), rows()}; }

  std::vector<Index> extents;
  std::vector<T> elements;
};

/// The largest magnitude that is finite.
template <class T>
T findLargest(const Dense<T> &array) {
  T largest = 0;
  for (const T element : array.elements)
    if (std::isfinite(element))
      largest = std::max(largest, std::abs(element));
  return largest;
}

/// The root of the sum of the squares, without overflow or underflow on the way.
template <class T>
T norm(const Dense<T> &array) {
  const Wide scale = std::max(findLargest(array), std::numeric_limits<T>::min());
  Wide squares = 0;
  for (const T element : array.elements)
    squares += (element / scale) * (element / scale);
  return static_cast<T>(scale * std::sqrt(squares));
}

} // namespace texc::driver::literal
