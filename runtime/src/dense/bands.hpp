// Loops over banded matrices.
#pragma once

#include "dense/blocks.hpp"

namespace texc::dense {

template <class T>
constexpr Index orderOf(const Band<T> &a) {
  return a.matrix.extent(0);
}

/// The rows of column `j` that lie within the band.
template <class T>
constexpr Range bandRows(const Band<T> &a, Index j) {
  return {std::max<Index>(0, j - a.upper), std::min(orderOf(a), j + a.lower + 1)};
}

/// The columns of row `i` that lie within the band.
template <class T>
constexpr Range bandColumns(const Band<T> &a, Index i) {
  return {std::max<Index>(0, i - a.lower), std::min(orderOf(a), i + a.upper + 1)};
}

template <class T>
constexpr T elementOrZero(const Band<const T> &a, Index i, Index j) {
  return i - j <= a.lower && j - i <= a.upper ? a.matrix(i, j) : 0;
}

/// Calls `body(i, j)` for each element within the band.
template <class T, class Body>
void forEachInBand(const Band<T> &a, const Body &body) {
  const Index width = a.lower + a.upper + 1;
  forEachRange(orderOf(a), 1 + (8192 / width), orderOf(a) * width, [=](Range columns) {
    for (Index j = columns.begin; j < columns.end; ++j) {
      const auto [begin, end] = bandRows(a, j);
      for (Index i = begin; i < end; ++i)
        body(i, j);
    }
  });
}

} // namespace texc::dense
