// Copies of matrices and of their triangles.
#include "dense/blocks.hpp"
#include "gemm/kernels.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"

namespace texc {
namespace dense {
namespace {

/// Copies from a matrix that runs along rows to one that runs down columns, in tiles that are small
/// enough for each cache line of either to be fetched once.
template <class T>
void copyAcross(View<const T, 2> a, View<T, 2> b, Part part) {
  constexpr Index side = 64;
  const auto copyTile = gebp::selectKernels<T>().transpose;
  forEachRange(b.extent(1), side, b.size(), [=](Range columns) {
    for (Index top = 0; top < b.extent(0); top += side) {
      const Range rows{top, std::min(top + side, b.extent(0))};
      const auto isWhole = [&](Index j) { return rowsIn(part, j, rows).size() == rows.size(); };
      if (isWhole(columns.begin) && isWhole(columns.end - 1)) {
        copyTile(block(a, top, columns.begin, rows.size(), columns.size()),
                 block(b, top, columns.begin, rows.size(), columns.size()));
        continue;
      }
      for (Index j = columns.begin; j < columns.end; ++j) {
        const auto [begin, end] = rowsIn(part, j, rows);
        for (Index i = begin; i < end; ++i)
          b(i, j) = a(i, j);
      }
    }
  });
}

} // namespace

template <class T>
void copyPart(Input<T, 2> a, View<T, 2> b, Part part) {
  if (a.data() == b.data() && a.strides() == b.strides())
    return;
  if (runsAlongRows(a) == runsAlongRows(b))
    forEachElement(b, part, [=](Index i, Index j) { b(i, j) = a(i, j); });
  else if (runsAlongRows(a))
    copyAcross(a, b, part);
  else
    copyAcross(transposed(a), transposed(b), transposed(part));
}

template <class T>
void scale(Scalar<T> beta, View<T, 2> a, Part part) {
  if (beta == 0)
    forEachElement(a, part, [=](Index i, Index j) { a(i, j) = 0; });
  else if (beta != 1)
    forEachElement(a, part, [=](Index i, Index j) { a(i, j) *= beta; });
}

TEXC_INSTANTIATE(copyPart);
TEXC_INSTANTIATE(scale);

} // namespace dense

using namespace dense;

template <class T>
void copy(Input<T, 2> a, View<T, 2> b) {
  copyPart(a, b, Part::All);
}

template <class T>
void symmetrize(View<T, 2> s) {
  copyPart(transposed(s), s, Part::StrictlyUpper);
}

template <class T>
void copyTriangle(TriangleInput<T> t, View<T, 2> b) {
  copyPart(t.array, b, storedPart(t));
  scale(0, b, t.isLower ? Part::StrictlyUpper : Part::StrictlyLower);
  if (t.isUnit)
    for (Index i = 0; i < diagonal(b).size(); ++i)
      b(i, i) = 1;
}

template <class T>
void halve(Input<T, 2> s, View<T, 2> t) {
  copyPart(s, t, Part::Lower);
  scale(0.5, column(diagonal(t)));
}

template void copy(Input<float, 2>, View<float, 2>);
template void copy(Input<double, 2>, View<double, 2>);
TEXC_INSTANTIATE(symmetrize);
TEXC_INSTANTIATE(copyTriangle);
TEXC_INSTANTIATE(halve);

} // namespace texc
