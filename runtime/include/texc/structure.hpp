// Ways to read an array as a matrix: a triangle of it, band storage, a diagonal, a column.
// None of them copies anything.
#pragma once

#include "texc/view.hpp"

#include <cstdint>

namespace texc {

/// A vector as an n x 1 matrix.
template <class T>
constexpr View<T, 2> column(const View<T, 1> &vector) {
  return {vector.data(), {vector.extent(0), 1}, {vector.stride(0), vector.extent(0)}};
}

/// A vector as a 1 x n matrix.
template <class T>
constexpr View<T, 2> row(const View<T, 1> &vector) {
  return transposed(column(vector));
}

/// A matrix of one column or one row as a vector.
template <class T>
constexpr View<T, 1> asVector(const View<T, 2> &matrix) {
  return {matrix.data(), {matrix.size()}, {matrix.stride(matrix.extent(1) == 1 ? 0 : 1)}};
}

template <class T>
constexpr View<T, 1> diagonal(const View<T, 2> &matrix) {
  return {matrix.data(),
          {std::min(matrix.extent(0), matrix.extent(1))},
          {matrix.stride(0) + matrix.stride(1)}};
}

/// A triangle of an array, or a trapezoid if the array is not square. What lies outside it is
/// neither read nor written, and the same goes for the diagonal of a unit triangle.
template <class T>
struct Triangle {
  View<T, 2> array;
  bool isLower;
  bool isUnit;

  template <std::same_as<const T> U>
  constexpr operator Triangle<U>() const {
    return {array, isLower, isUnit};
  }
};

template <class T>
constexpr Triangle<T> lower(const View<T, 2> &array) {
  return {array, true, false};
}

template <class T>
constexpr Triangle<T> upper(const View<T, 2> &array) {
  return {array, false, false};
}

template <class T>
constexpr Triangle<T> unitLower(const View<T, 2> &array) {
  return {array, true, true};
}

template <class T>
constexpr Triangle<T> unitUpper(const View<T, 2> &array) {
  return {array, false, true};
}

template <class T>
constexpr Triangle<T> transposed(const Triangle<T> &triangle) {
  return {transposed(triangle.array), !triangle.isLower, triangle.isUnit};
}

template <class T>
constexpr View<T, 1> diagonal(const Triangle<T> &triangle) {
  if (triangle.isUnit)
    throw Error("the diagonal of a unit triangle is not stored");
  return diagonal(triangle.array);
}

/// A square banded matrix. Make one with `banded`.
template <class T>
struct Band {
  /// The matrix itself, valid only within the band.
  View<T, 2> matrix;
  Index lower;
  Index upper;
  /// Whether `matrix` is the transpose of what is stored.
  bool isTransposed;

  template <std::same_as<const T> U>
  constexpr operator Band<U>() const {
    return {matrix, lower, upper, isTransposed};
  }
};

/// LAPACK's band storage: element (i, j) of the matrix is `storage(upper + i - j, j)`.
template <class T>
constexpr Band<T> banded(const View<T, 2> &storage, Index lower, Index upper) {
  const Index order = storage.extent(1);
  T *first = order > 0 ? &storage(upper, 0) : storage.data();
  return {{first, {order, order}, {storage.stride(0), storage.stride(1) - storage.stride(0)}},
          lower,
          upper,
          false};
}

/// A vector as a diagonal matrix, for which both widths are 0.
template <class T>
constexpr Band<T> banded(const View<T, 1> &storage, Index lower, Index upper) {
  return banded(row(storage), lower, upper);
}

template <class T>
constexpr Band<T> transposed(const Band<T> &band) {
  return {transposed(band.matrix), band.upper, band.lower, !band.isTransposed};
}

template <class T>
constexpr View<T, 1> diagonal(const Band<T> &band) {
  return diagonal(band.matrix);
}

/// The counterparts of `Input`.
template <class T>
using TriangleInput = Triangle<const std::type_identity_t<T>>;
template <class T>
using BandInput = Band<const std::type_identity_t<T>>;

/// A permutation P, counted from 0: row i of P B is row `p(i)` of B.
using RowNumbers = View<std::int32_t, 1>;
using RowNumbersInput = View<const std::int32_t, 1>;

} // namespace texc
