// Products, sums and conversions of banded matrices.
#include "dense/bands.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/band.hpp"
#include "texc/blas.hpp"

namespace texc {
using namespace dense;
namespace {

/// C += alpha A B for a narrow band, one diagonal at a time over a tile that stays in the cache.
template <class T>
void addDiagonals(T alpha, Band<const T> a, View<const T, 2> b, View<T, 2> c, Range rows,
                  Range columns) {
  for (Index offset = -a.lower; offset <= a.upper; ++offset) {
    const Index begin = std::max(rows.begin, -offset);
    const Index end = std::min(rows.end, orderOf(a) - offset);
    if (runsAlongRows(c)) {
      for (Index i = begin; i < end; ++i) {
        const T factor = alpha * a.matrix(i, i + offset);
        for (Index j = columns.begin; j < columns.end; ++j)
          c(i, j) += factor * b(i + offset, j);
      }
    } else {
      for (Index j = columns.begin; j < columns.end; ++j)
        for (Index i = begin; i < end; ++i)
          c(i, j) += alpha * a.matrix(i, i + offset) * b(i + offset, j);
    }
  }
}

template <class T>
void multiplyNarrow(T alpha, Band<const T> a, View<const T, 2> b, T beta, View<T, 2> c) {
  const Index m = c.extent(0);
  const Index n = c.extent(1);
  const Index height = runsAlongRows(c) ? 16 : 512;
  const Index width = runsAlongRows(c) ? 512 : 16;
  const Index down = ceilDiv(m, height);
  forEachRange(down * ceilDiv(n, width), 4, c.size(), [=](Range tiles) {
    for (Index tile = tiles.begin; tile < tiles.end; ++tile) {
      const Index top = tile % down * height;
      const Index left = tile / down * width;
      const Range rows{top, std::min(top + height, m)};
      const Range columns{left, std::min(left + width, n)};
      scale(beta, block(c, top, left, rows.end - top, columns.end - left));
      addDiagonals(alpha, a, b, c, rows, columns);
    }
  });
}

/// Unpacks a few rows of a wide band at a time, and multiplies them as a dense matrix.
template <class T>
void multiplyWide(T alpha, Band<const T> a, View<const T, 2> b, T beta, View<T, 2> c) {
  constexpr Index height = 48;
  for (Index top = 0; top < orderOf(a); top += height) {
    const Index rows = std::min(height, orderOf(a) - top);
    const Index left = bandColumns(a, top).begin;
    const Index columns = bandColumns(a, top + rows - 1).end - left;
    Scratch scratch;
    const auto panel = scratch.array<T>(rows, columns);
    forEachElement(panel, Part::All,
                   [=](Index i, Index j) { panel(i, j) = elementOrZero(a, top + i, left + j); });
    gemm(alpha, panel, rowRange(b, left, columns), beta, rowRange(c, top, rows));
  }
}

} // namespace

template <class T>
void gbmm(Scalar<T> alpha, BandInput<T> a, Input<T, 2> b, Scalar<T> beta, View<T, 2> c) {
  if (a.lower + a.upper == 0 && beta == 0 && runsAlongRows(b) == runsAlongRows(c))
    forEachElement(c, Part::All,
                   [=, d = diagonal(a)](Index i, Index j) { c(i, j) = alpha * d(i) * b(i, j); });
  else if (a.lower + a.upper >= 8 && c.extent(1) >= 8)
    multiplyWide(alpha, a, b, beta, c);
  else
    multiplyNarrow(alpha, a, b, beta, c);
}

template <class T>
void bandProduct(Scalar<T> alpha, BandInput<T> a, BandInput<T> b, Band<T> c) {
  forEachInBand(c, [=](Index i, Index j) {
    const Range inA = bandColumns(a, i);
    const Range inB = bandRows(b, j);
    T sum = 0;
    for (Index k = std::max(inA.begin, inB.begin); k < std::min(inA.end, inB.end); ++k)
      sum += a.matrix(i, k) * b.matrix(k, j);
    c.matrix(i, j) = alpha * sum;
  });
}

template <class T>
void bandAdd(Scalar<T> alpha, BandInput<T> a, Scalar<T> beta, Band<T> c) {
  forEachInBand(c, [=](Index i, Index j) {
    c.matrix(i, j) = (alpha * elementOrZero(a, i, j)) + (beta == 0 ? 0 : beta * c.matrix(i, j));
  });
}

template <class T>
void packBand(Input<T, 2> a, Band<T> b) {
  forEachInBand(b, [=](Index i, Index j) { b.matrix(i, j) = a(i, j); });
}

template <class T>
void unpackBand(BandInput<T> a, View<T, 2> b) {
  scale(0, b);
  forEachInBand(a, [=](Index i, Index j) { b(i, j) = a.matrix(i, j); });
}

TEXC_INSTANTIATE(gbmm);
TEXC_INSTANTIATE(bandProduct);
TEXC_INSTANTIATE(bandAdd);
TEXC_INSTANTIATE(packBand);
TEXC_INSTANTIATE(unpackBand);

} // namespace texc
