// The rows of a product that need a difference to be formed first.
#include "dense/scratch.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"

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

} // namespace

template <class T>
void redoRows(Scalar<T> delta, Scalar<T> alpha, Input<T, 2> u, Input<T, 2> v, Input<T, 2> b,
              View<T, 2> c) {
  constexpr T mostCancellation = 16;
  std::array<Index, 128> rows{};
  std::size_t count = 0;
  for (Index i = 0; i < u.extent(0); ++i) {
    T diagonal = 0;
    for (Index j = 0; j < u.extent(1); ++j)
      diagonal += u(i, j) * v(j, i);
    if (mostCancellation * std::abs(delta + (alpha * diagonal)) < std::abs(delta))
      rows[count++] = i;
    if (count == rows.size() || (count > 0 && i + 1 == u.extent(0))) {
      redo<T>({rows.data(), count}, delta, alpha, u, v, b, c);
      count = 0;
    }
  }
}

TEXC_INSTANTIATE(redoRows);

} // namespace texc
