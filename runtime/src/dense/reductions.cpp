// Sums over arrays. They accumulate in double, in an order that the thread count does not change.
#include "contraction/axes.hpp"
#include "dense/scratch.hpp"
#include "dense/sums.hpp"
#include "instantiate.hpp"
#include "scaling.hpp"
#include "texc/blas.hpp"
#include "texc/unfolding.hpp"

#include <cmath>
#include <limits>

namespace texc {
using namespace dense;
namespace {

/// The sum of `term(i, j)` over a matrix, taken in tiles of at most `tileRows` rows.
template <class Term>
double sumTiles(Index rows, Index columns, Index tileRows, const Term &term) {
  constexpr Index tileElements = 8192;
  if (rows == 0 || columns == 0)
    return 0;
  const Index tileColumns = tileElements / std::min(rows, tileRows);
  const Index down = ceilDiv(rows, tileRows);
  const Index tiles = down * ceilDiv(columns, tileColumns);
  Scratch scratch;
  const auto sums = scratch.array<double>(tiles);
  forEachRange(tiles, 4, rows * columns, [=](Range range) {
    for (Index tile = range.begin; tile < range.end; ++tile) {
      const Index top = tile % down * tileRows;
      const Index left = tile / down * tileColumns;
      double sum = 0;
      for (Index j = left; j < std::min(left + tileColumns, columns); ++j)
        sum += sumOver({top, std::min(top + tileRows, rows)}, [&](Index i) { return term(i, j); });
      sums(tile) = sum;
    }
  });
  return sumOver({0, tiles}, sums);
}

template <class T>
double sumProducts(View<const T, 2> a, View<const T, 2> b) {
  if (runsAlongRows(a))
    return sumProducts(transposed(a), transposed(b));
  const auto [rows, columns] = a.extents();
  if (a.stride(0) == 1 && b.stride(0) == 1)
    return sumTiles(rows, columns, 8192,
                    [=](Index i, Index j) { return double{(&a(0, j))[i]} * (&b(0, j))[i]; });
  return sumTiles(rows, columns, 64, [=](Index i, Index j) { return double{a(i, j)} * b(i, j); });
}

using contraction::Axes;

/// At least two axes that cover the same elements, fastest first, fused where possible.
Axes listAxes(std::size_t rank, const Index *extents, const Index *strides) {
  Axes axes;
  for (std::size_t d = 0; d < rank; ++d)
    axes.push_back({extents[d], {strides[d]}});
  contraction::fuse(axes);
  contraction::sortByStride(axes, contraction::A);
  axes.resize(std::max<std::size_t>(axes.size(), 2), {1, {1}});
  return axes;
}

/// The sum of `sum(matrix)` over the matrices that make up an array.
template <class T, class Sum>
double sumMatrices(const T *data, std::span<const contraction::Axis> axes, const Sum &sum) {
  if (axes.size() == 2)
    return sum(View<const T, 2>(data, {axes[0].extent, axes[1].extent},
                                {axes[0].stride[0], axes[1].stride[0]}));
  double result = 0;
  for (Index i = 0; i < axes.back().extent; ++i)
    result += sumMatrices(data + (i * axes.back().stride[0]), axes.first(axes.size() - 1), sum);
  return result;
}

template <class T>
double sumLogarithms(View<const T, 1> x) {
  return sumOver({0, x.size()}, [&](Index i) { return std::log(std::abs(double{x(i)})); });
}

/// Adds the squares of each row of the column-major `a` to its element of `sums`.
template <class T>
void addRowSquares(View<const T, 2> a, double *__restrict sums) {
  for (Index j = 0; j < a.extent(1); ++j) {
    const T *const column = &a(0, j);
    for (Index i = 0; i < a.extent(0); ++i)
      sums[i] += double{column[i]} * column[i];
  }
}

/// Sets each column of `sums` to the sums of the squares of the rows in a share of the columns.
template <class T>
void sumRowSquares(View<const T, 2> a, View<double, 2> sums) {
  constexpr Index height = 512;
  const Index shares = sums.extent(1);
  forEachRange(ceilDiv(a.extent(0), height) * shares, 1, a.size(), [=](Range task) {
    const Index top = task.begin / shares * height;
    const Index rows = std::min(height, a.extent(0) - top);
    const Range columns = Range{0, a.extent(1)}.share(1, task.begin % shares, shares);
    std::array<double, height> own{};
    addRowSquares(block(a, top, columns.begin, rows, columns.size()), own.data());
    std::copy_n(own.begin(), rows, &sums(top, task.begin % shares));
  });
}

template <class T>
void sumSliceSquares(View<const T, 3> y, View<double, 1> sums) {
  const Index step = std::max<Index>(1, 8192 / std::max<Index>(y.extent(0) * y.extent(2), 1));
  forEachRange(sums.size(), step, y.size(), [=](Range slices) {
    for (Index j = slices.begin; j < slices.end; ++j)
      sums(j) = sumOver({0, y.extent(2)}, [&](Index k) {
        const T *const fiber = y.data() + (j * y.stride(1)) + (k * y.stride(2));
        return sumOver({0, y.extent(0)}, [=](Index i) { return double{fiber[i]} * fiber[i]; });
      });
  });
}

} // namespace

float dot(View<const float, 2> a, View<const float, 2> b) { return sumProducts(a, b); }
double dot(View<const double, 2> a, View<const double, 2> b) { return sumProducts(a, b); }

float total(View<const float, 1> x) { return sumOver({0, x.size()}, x); }
double total(View<const double, 1> x) { return sumOver({0, x.size()}, x); }

float logProduct(View<const float, 1> x) { return sumLogarithms(x); }
double logProduct(View<const double, 1> x) { return sumLogarithms(x); }

template <class T>
void rowDots(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, View<T, 1> y) {
  const Index columns = a.extent(1);
  if (runsAlongRows(a) && runsAlongRows(b)) {
    forEachRange(y.size(), 16, a.size(), [=](Range rows) {
      for (Index i = rows.begin; i < rows.end; ++i)
        y(i) = alpha * sumOver({0, columns}, [&](Index j) { return double{a(i, j)} * b(i, j); });
    });
    return;
  }
  constexpr Index longest = 512;
  const Index height = runsAlongRows(a) == runsAlongRows(b) ? longest : 64;
  forEachRange(y.size(), height, a.size(), [=](Range rows) {
    std::array<double, longest> sums{};
    for (Index j = 0; j < columns; ++j)
      for (Index i = rows.begin; i < rows.end; ++i)
        sums[i - rows.begin] += double{a(i, j)} * b(i, j);
    for (Index i = rows.begin; i < rows.end; ++i)
      y(i) = alpha * sums[i - rows.begin];
  });
}

template <class T>
T detail::norm(const T *data, std::size_t rank, const Index *extents, const Index *strides) {
  const Axes axes = listAxes(rank, extents, strides);
  const double squares =
      sumMatrices(data, axes, [](View<const T, 2> a) { return sumProducts(a, a); });
  if (areSquaresInRange(squares))
    return std::sqrt(squares);
  const double factor = factorForSquares(squares);
  const double scaled = sumMatrices(data, axes, [&](View<const T, 2> a) {
    return sumTiles(a.extent(0), a.extent(1), 8192, [=](Index i, Index j) {
      const double element = factor * a(i, j);
      return element * element;
    });
  });
  return std::sqrt(scaled) / factor;
}

template <class T>
void normsOfMiddle(Input<T, 3> y, View<T, 1> norms) {
  const auto [before, count, after] = y.extents();
  // A few long rows are cut up for the threads.
  const Index shares = before == 1 && count < 4096 && after >= 1024 ? 16 : 1;
  Scratch scratch;
  const auto sums = scratch.array<double>(count, shares);
  if (before == 1)
    sumRowSquares(columnMajor(y.data(), y.extent(1), y.extent(2)), sums);
  else
    sumSliceSquares(y, asVector(sums));
  for (Index j = 0; j < count; ++j) {
    const double squares = sumOver({0, shares}, [&](Index share) { return sums(j, share); });
    norms(j) = detail::areSquaresInRange(squares) || y.size() == 0
                   ? static_cast<T>(std::sqrt(squares))
                   : norm(View<const T, 2>(&y(0, j, 0), {before, after}, {1, y.stride(2)}));
  }
}

TEXC_INSTANTIATE(normsOfMiddle);
TEXC_INSTANTIATE(rowDots);
TEXC_INSTANTIATE(detail::norm);

} // namespace texc
