// Products, solves and inverses with triangular matrices.
#include "dense/packed.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

namespace texc {
using namespace dense;
namespace {

/// Calls trmm or trsm, which take the same arguments.
template <class T>
void callTriangular(fortran::Routine<fortran::trsmSignature<T>> routine, T alpha,
                    Triangle<const T> t, View<T, 2> b) {
  const auto [m, n] = b.extents();
  if (b.size() == 0)
    return;
  Scratch scratch;
  const Staged triangle(scratch, t.array, Order::Either, storedPart(t));
  const Staged result(scratch, b);
  const bool flip = result.byRows();
  routine(flip ? 'R' : 'L', triangle.uplo(t.isLower), triangle.trans(flip), t.isUnit ? 'U' : 'N',
          flip ? n : m, flip ? m : n, alpha, triangle.data(), triangle.ld(), result.data(),
          result.ld(), 1, 1, 1, 1);
}

/// A triangle cut in two: [first 0; between second] if it is lower. For an upper one, `first` is
/// the bottom right corner, so that the same formulas hold.
template <class T>
struct Halves {
  explicit Halves(Triangle<T> t) : Halves(t, splitPoint(t.array.extent(0)), t.array.extent(0)) {}

  Range firstRows;
  Range secondRows;
  Triangle<T> first;
  Triangle<T> second;
  View<T, 2> between;

private:
  Halves(Triangle<T> t, Index cut, Index n)
      : firstRows(t.isLower ? Range{0, cut} : Range{cut, n}),
        secondRows(t.isLower ? Range{cut, n} : Range{0, cut}),
        first(diagonalBlock(t, firstRows.begin, firstRows.size())),
        second(diagonalBlock(t, secondRows.begin, secondRows.size())),
        between(block(t.array, secondRows.begin, firstRows.begin, secondRows.size(),
                      firstRows.size())) {}
};

/// B = alpha T B or alpha inv(T) B, with all but the diagonal blocks left to GEMM.
template <class T>
void applyRecursively(T alpha, Triangle<const T> t, bool invert, View<T, 2> b) {
  if (b.extent(0) <= packedTriangleOrder)
    return applyTrianglePacked(alpha, t, invert, b);
  const Halves halves(t);
  const auto first = rowRange(b, halves.firstRows.begin, halves.firstRows.size());
  const auto second = rowRange(b, halves.secondRows.begin, halves.secondRows.size());
  if (invert) {
    applyRecursively(alpha, halves.first, true, first);
    gemm(-1, halves.between, first, alpha, second);
    applyRecursively(T{1}, halves.second, true, second);
  } else {
    applyRecursively(alpha, halves.second, false, second);
    gemm(alpha, halves.between, first, 1, second);
    applyRecursively(alpha, halves.first, false, first);
  }
}

template <class T>
void apply(T alpha, Triangle<const T> t, bool invert, View<T, 2> b) {
  const auto [m, n] = b.extents();
  if (n == 1)
    (invert ? trsv<T> : trmv<T>)(alpha, t, asVector(b));
  else if (prefersPacked(m, n, m))
    applyRecursively(alpha, t, invert, b);
  else
    callTriangular(invert ? fortran::trsm<T> : fortran::trmm<T>, alpha, t, b);
}

template <class T>
void invertTriangle(Triangle<T> t) {
  const Index n = t.array.extent(0);
  if (n > smallOrder && prefersPacked(n, n, n)) {
    const Halves halves(t);
    invertTriangle(halves.first);
    trmm(1, transposed(halves.first), transposed(halves.between));
    trsm(-1, halves.second, halves.between);
    return invertTriangle(halves.second);
  }
  Scratch scratch;
  const Staged triangle(scratch, t.array, Order::Either, storedPart(t));
  fortran::Info info; // It can only report a zero pivot.
  fortran::trtri<T>(triangle.uplo(t.isLower), t.isUnit ? 'U' : 'N', n, triangle.data(),
                    triangle.ld(), info, 1, 1);
}

} // namespace

template <class T>
void trmm(Scalar<T> alpha, TriangleInput<T> t, View<T, 2> b) {
  apply(alpha, t, false, b);
}

template <class T>
void trsm(Scalar<T> alpha, TriangleInput<T> t, View<T, 2> b) {
  apply(alpha, t, true, b);
}

template <class T>
void tzmm(Scalar<T> alpha, TriangleInput<T> t, Input<T, 2> b, View<T, 2> c) {
  const auto [m, k] = t.array.extents();
  const Index order = std::min(m, k);
  const auto top = rowRange(c, 0, order);
  const auto bottom = rowRange(c, order, m - order);
  copy(rowRange(b, 0, order), top);
  trmm(alpha, diagonalBlock(t, 0, order), top);
  if (t.isLower) {
    gemm(alpha, block(t.array, order, 0, m - order, order), rowRange(b, 0, order), 0, bottom);
  } else {
    gemm(alpha, block(t.array, 0, order, order, k - order), rowRange(b, order, k - order), 1, top);
    scale(0, bottom);
  }
}

template <class T>
void trtri(Triangle<T> t, const char *subject) {
  if (!t.isUnit)
    checkPivots(diagonal(t), subject);
  invertTriangle(t);
}

template <class T>
void lauum(View<T, 2> l) {
  const Index n = l.extent(0);
  if (n > smallOrder && prefersPacked(n, n, n)) {
    const Halves halves(lower(l));
    lauum(halves.first.array);
    syrk(1, transposed(halves.between), 1, halves.first.array);
    trmm(1, transposed(halves.second), halves.between);
    return lauum(halves.second.array);
  }
  Scratch scratch;
  const Staged triangle(scratch, l, Order::Either, Part::Lower);
  fortran::Info info; // It cannot fail.
  fortran::lauum<T>(triangle.uplo(), l.extent(0), triangle.data(), triangle.ld(), info, 1);
}

TEXC_INSTANTIATE(trmm);
TEXC_INSTANTIATE(trsm);
TEXC_INSTANTIATE(tzmm);
TEXC_INSTANTIATE(trtri);
TEXC_INSTANTIATE(lauum);

} // namespace texc
