// The rows of a product that need a difference to be formed first.
#include "dense/blocks.hpp"
#include "dense/scratch.hpp"
#include "dense/sums.hpp"
#include "dense/tolerances.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/guards.hpp"

#include <cmath>
#include <span>

namespace texc {
using namespace dense;
namespace {

template <class T>
void redo(std::span<const Index> rows, T delta, T alpha, View<const T, 2> u, View<const T, 2> v,
          View<const T, 2> b, View<T, 2> c) {
  const auto count = static_cast<Index>(rows.size());
  Scratch scratch;
  const auto chosen = scratch.array<T>(count, u.extent(1));
  const auto difference = scratch.array<T>(count, v.extent(1));
  const auto product = scratch.array<T>(count, b.extent(1));
  for (Index j = 0; j < u.extent(1); ++j)
    for (Index i = 0; i < count; ++i)
      chosen(i, j) = u(rows[i], j);
  gemm(alpha, chosen, v, 0, difference);
  for (Index i = 0; i < count; ++i)
    difference(i, rows[i]) += delta;
  gemm(1, difference, b, 0, product);
  for (Index j = 0; j < b.extent(1); ++j)
    for (Index i = 0; i < count; ++i)
      c(rows[i], j) = product(i, j);
}

/// The length of each row of B, over the norm of all of it.
template <class T>
void measureRows(View<const T, 2> b, View<T, 1> lengths) {
  const T whole = std::max(norm(b), std::numeric_limits<T>::min());
  if (std::isfinite(whole * whole) &&
      std::isnormal(whole * whole * std::numeric_limits<T>::epsilon()))
    rowDots(1 / (whole * whole), b, b, lengths);
  else
    for (Index i = 0; i < lengths.size(); ++i)
      lengths(i) = std::pow(norm(rowRange(b, i, 1)) / whole, 2);
  for (Index i = 0; i < lengths.size(); ++i)
    lengths(i) = std::sqrt(lengths(i));
}

/// Sets each element of `sums` to the sum of `weights(j) a(i, j)^2`.
template <class T>
void addSquares(View<const T, 2> a, View<const double, 1> weights, View<double, 1> sums) {
  std::fill_n(sums.data(), sums.size(), 0.0);
  if (runsAlongRows(a))
    for (Index i = 0; i < a.extent(0); ++i)
      sums[i] = sumOver({0, a.extent(1)}, [&](Index j) { return weights[j] * a(i, j) * a(i, j); });
  else
    for (Index j = 0; j < a.extent(1); ++j)
      for (Index i = 0; i < a.extent(0); ++i)
        sums[i] += weights[j] * a(i, j) * a(i, j);
}

/// Row i of C has rounding errors in proportion to the terms of (U V)(i, :) B. Once formed, it
/// would have them in proportion to those of (delta I + alpha U V)(i, :) B, which a probe
/// estimates.
template <class T>
void compareErrors(T delta, T alpha, View<const T, 2> u, View<const T, 2> v, View<const T, 2> b,
                   View<double, 1> ratios) {
  constexpr Index width = redoProbes;
  const auto [n, rank] = u.extents();
  Scratch scratch;
  const auto lengths = scratch.array<T>(n);
  const auto squares = scratch.array<double>(n);
  const auto images = scratch.array<T>(n, width);
  const auto inner = scratch.array<T>(rank, width);
  const auto innerSquares = scratch.array<double>(rank);
  measureRows(b, lengths);
  probe(images);
  for (Index i = 0; i < n; ++i) {
    squares(i) = double{lengths(i)} * lengths(i);
    for (Index j = 0; j < width; ++j)
      images(i, j) = std::copysign(lengths(i), images(i, j));
  }
  gemm(1, v, images, 0, inner);
  gemm(alpha, u, inner, delta, images);
  addSquares(v, squares, innerSquares);
  addSquares(u, innerSquares, ratios);
  for (Index i = 0; i < n; ++i)
    ratios(i) = std::abs(alpha) * std::sqrt(width * ratios(i)) / norm(rowRange(images, i, 1));
}

} // namespace

template <class T>
void redoRows(Scalar<T> delta, Scalar<T> alpha, Input<T, 2> u, Input<T, 2> v, Input<T, 2> b,
              View<T, 2> c) {
  Scratch scratch;
  const auto ratios = scratch.array<double>(u.extent(0));
  compareErrors<T>(delta, alpha, u, v, b, ratios);
  std::array<Index, 128> rows{};
  std::size_t count = 0;
  for (Index i = 0; i < u.extent(0); ++i) {
    T diagonal = 0;
    for (Index j = 0; j < u.extent(1); ++j)
      diagonal += u(i, j) * v(j, i);
    if (needsRedoing<T>(delta, alpha * diagonal, ratios(i)))
      rows[count++] = i;
    if (count == rows.size() || (count > 0 && i + 1 == u.extent(0))) {
      redo<T>({rows.data(), count}, delta, alpha, u, v, b, c);
      count = 0;
    }
  }
}

TEXC_INSTANTIATE(redoRows);

} // namespace texc
