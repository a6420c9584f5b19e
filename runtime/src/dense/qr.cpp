// Householder QR factorization, and products with its Q.
//
// Reflectors are applied a block at a time, as I - V T V'. LAPACK's ormqr is not used, because it
// writes to the reflectors, and its blocks are too narrow for GEMM's full rate.
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

#include <utility>

namespace texc {
using namespace dense;
namespace {

constexpr Index narrow = 8;
constexpr Index widestBlock = 128;

/// C = H C or C = H' C, where H is the product of the reflectors.
template <class T>
void reflectBlock(View<const T, 2> reflectors, View<const T, 1> scales, bool transpose,
                  View<T, 2> c) {
  const auto [m, k] = reflectors.extents();
  Scratch scratch;
  const auto v = scratch.array<T>(m, k);
  copyTriangle(unitLower(reflectors), v);
  // inv(T) is the upper triangle of V'V with 1 / scales on its diagonal. A scale of 0 stands for no
  // reflection, as does a column of zeros.
  for (Index j = 0; j < k; ++j)
    if (scales(j) == 0)
      scale(0, columnRange(v, j, 1));
  const auto inverseT = scratch.array<T>(k, k);
  syrk(1, transposed(v), 0, transposed(inverseT));
  for (Index j = 0; j < k; ++j)
    inverseT(j, j) = scales(j) == 0 ? 1 : 1 / scales(j);

  const auto w = scratch.array<T>(k, c.extent(1));
  gemm(1, transposed(v), c, 0, w);
  trsm(1, transpose ? transposed(upper(inverseT)) : upper(inverseT), w);
  gemm(-1, v, w, 1, c);
}

/// C = Q C or C = Q' C, with the square Q. `isTriangular` says that C is upper triangular, so that
/// a reflector of Q has no effect on the columns before its own.
template <class T>
void reflect(View<const T, 2> reflectors, View<const T, 1> scales, bool transpose, View<T, 2> c,
             bool isTriangular = false) {
  const Index m = reflectors.extent(0);
  const Index k = std::min(m, reflectors.extent(1));
  const Index width = std::clamp<Index>(c.extent(1), 8, widestBlock);
  const Index blocks = ceilDiv(k, width);
  for (Index step = 0; step < blocks; ++step) {
    const Index first = (transpose ? step : blocks - 1 - step) * width;
    const Index count = std::min(width, k - first);
    const Index left = isTriangular ? first : 0;
    reflectBlock(block(reflectors, first, first, m - first, count), segment(scales, first, count),
                 transpose, block(c, first, left, m - first, c.extent(1) - left));
  }
}

/// Factors a few columns of a column-major A, whose first element is `(first, first)`. If there are
/// row numbers, whole rows are exchanged to make each pivot the largest of its column (Powell and
/// Reid); that includes the earlier reflectors, which so become those of the permuted matrix.
template <class T>
void factorPanel(View<T, 2> a, View<T, 1> scales, const RowNumbers *p, Index first, Index count) {
  const Index m = a.extent(0);
  const Index step = p ? 1 : count;
  for (Index k = first; k < first + count; k += step) {
    if (p) {
      const T *const pivot =
          std::ranges::max_element(&a(k, k), &a(0, k) + m, {}, [](T x) { return std::abs(x); });
      const Index row = pivot - &a(0, k);
      std::swap((*p)(k), (*p)(row));
      for (Index j = 0; j < a.extent(1); ++j)
        std::swap(a(k, j), a(row, j));
    }
    std::array<T, narrow> work{};
    fortran::Info info; // It cannot fail.
    fortran::geqrf<T>(m - k, step, &a(k, k), leadingDimension(a), &scales(k), work.data(), narrow,
                      info);
    if (const Index rest = first + count - k - step; rest > 0) {
      const auto v = asVector(block(a, k, k, m - k, 1));
      const auto right = block(a, k, k + 1, m - k, rest);
      const T diagonal = std::exchange(v(0), 1);
      gemv(1, transposed(right), v, 0, columnMajor(work.data(), rest));
      ger(-scales(k), v, columnMajor(work.data(), rest), 1, right);
      v(0) = diagonal;
    }
  }
}

/// Factors the left part of some columns, updates the right and factors what remains of it.
template <class T>
void factor(View<T, 2> a, View<T, 1> scales, const RowNumbers *p, Index first, Index count) {
  if (count <= narrow)
    return factorPanel(a, scales, p, first, count);
  const Index rows = a.extent(0) - first;
  const Index left = std::min(count / 2, widestBlock);
  factor(a, scales, p, first, left);
  reflectBlock<T>(block(a, first, first, rows, left), segment(scales, first, left), true,
                  block(a, first, first + left, rows, count - left));
  factor(a, scales, p, first + left, count - left);
}

template <class T>
void checkRank(View<const T, 2> r, const char *subject) {
  WeakestPivot<T> weakest;
  for (Index k = 0; k < r.extent(0); ++k) {
    const T length = norm(block(r, 0, k, k + 1, 1));
    if (!std::isfinite(length))
      fail(subject, notFinite);
    weakest.consider(k, std::abs(r(k, k)), length);
  }
  const auto isNoise = [&](Index k) {
    const double growth = totalErrorGrowth(transposed(upper(diagonalBlock(r, 0, k + 1))));
    return !(noise<T> * std::sqrt(growth) < 1);
  };
  if (weakest.isSingular(r.extent(0), isNoise))
    fail(subject, notFullRank);
}

template <class T>
void decompose(View<T, 2> a, const RowNumbers *p, View<T, 1> scales, View<T, 2> r,
               const char *subject) {
  const auto [m, n] = a.extents();
  const Index k = std::min(m, n);
  Scratch scratch;
  const Staged matrix(scratch, a, Order::ByColumns);
  const Staged contiguousScales(scratch, column(scales), Order::ByColumns, Part::All, Use::Write);
  scale(0, contiguousScales.view());
  for (std::int32_t i = 0; p && i < m; ++i)
    (*p)(i) = i;
  factor(matrix.view(), asVector(contiguousScales.view()), p, 0, k);
  if (k < n)
    reflect<T>(columnRange(matrix.view(), 0, k), asVector(contiguousScales.view()), true,
               columnRange(matrix.view(), k, n - k));
  copyTriangle(upper(rowRange(matrix.view(), 0, k)), rowRange(r, 0, k));
  scale(0, rowRange(r, k, n - k));
  if (subject)
    checkRank<T>(r, subject);
}

} // namespace

template <class T>
void qr(View<T, 2> a, View<T, 1> scales, View<T, 2> r, const char *subject) {
  decompose(a, nullptr, scales, r, subject);
}

template <class T>
void pivotedQr(View<T, 2> a, RowNumbers p, View<T, 1> scales, View<T, 2> r, const char *subject) {
  decompose(a, &p, scales, r, subject);
}

template <class T>
void stackedQr(Input<T, 2> a, Input<T, 2> b, View<T, 2> q, View<T, 2> r, const char *subject) {
  const auto [m, n] = a.extents();
  const Index k = b.extent(0);
  Scratch scratch;
  const auto stacked = scratch.array<T>(m + k, n);
  const auto p = scratch.array<std::int32_t>(m + k);
  const auto scales = scratch.array<T>(n);
  copy(a, rowRange(stacked, 0, m));
  copy(b, rowRange(stacked, m, k));
  pivotedQr(stacked, p, scales, r, subject);
  const auto thinQ = scratch.array<T>(m + k, n);
  setIdentity(thinQ);
  reflect<T>(stacked, scales, false, thinQ, true);
  scatterRows(1, p, thinQ, stacked);
  copy(rowRange(stacked, 0, m), q);
}

template <class T>
void applyQ(Scalar<T> alpha, Input<T, 2> reflectors, Input<T, 1> scales, Input<T, 2> b,
            View<T, 2> c) {
  const Index m = reflectors.extent(0);
  const Index k = std::min(m, reflectors.extent(1));
  copy(rowRange(b, 0, k), rowRange(c, 0, k));
  scale(alpha, rowRange(c, 0, k));
  scale(0, rowRange(c, k, m - k));
  reflect(reflectors, scales, false, c);
}

template <class T>
void applyQTransposed(Scalar<T> alpha, Input<T, 2> reflectors, Input<T, 1> scales, Input<T, 2> b,
                      View<T, 2> c) {
  Scratch scratch;
  const auto whole = scratch.array<T>(b.extent(0), b.extent(1));
  copy(b, whole);
  reflect(transposed(reflectors), scales, true, whole);
  const Index k = std::min(b.extent(0), c.extent(0));
  copy(rowRange(whole, 0, k), rowRange(c, 0, k));
  scale(0, rowRange(c, k, c.extent(0) - k));
  scale(alpha, c);
}

TEXC_INSTANTIATE(qr);
TEXC_INSTANTIATE(pivotedQr);
TEXC_INSTANTIATE(stackedQr);
TEXC_INSTANTIATE(applyQ);
TEXC_INSTANTIATE(applyQTransposed);

} // namespace texc
