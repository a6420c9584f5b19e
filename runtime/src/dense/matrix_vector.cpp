// Products and solves with one vector, and updates of rank one and two.
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"

namespace texc {
using namespace dense;
namespace {

/// Calls trmv or trsv, which take the same arguments.
template <class T>
void callTriangular(fortran::Routine<fortran::trsvSignature<T>> routine, T alpha,
                    Triangle<const T> t, View<T, 1> x) {
  Scratch scratch;
  const Staged triangle(scratch, t.array, Order::Either, storedPart(t));
  const Staged result = contiguous(scratch, x);
  routine(triangle.uplo(t.isLower), triangle.trans(), t.isUnit ? 'U' : 'N', x.size(),
          triangle.data(), triangle.ld(), result.data(), 1, 1, 1, 1);
  scale(alpha, result.view());
}

/// A = term + beta A within `part`, in one pass. The BLAS's updates have no beta.
template <class T, class Term>
void update(const Term &term, T beta, View<T, 2> a, Part part) {
  if (beta == 0)
    forEachElement(a, part, [=](Index i, Index j) { a(i, j) = term(i, j); });
  else
    forEachElement(a, part, [=](Index i, Index j) { a(i, j) = term(i, j) + (beta * a(i, j)); });
}

} // namespace

template <class T>
void gemv(Scalar<T> alpha, Input<T, 2> a, Input<T, 1> x, Scalar<T> beta, View<T, 1> y) {
  // Some BLAS multiply y by a beta of 0, which keeps a NaN.
  scale(beta, column(y));
  if (a.size() == 0)
    return;
  Scratch scratch;
  const Staged matrix(scratch, a);
  const Staged vector = contiguous(scratch, x);
  const Staged result = contiguous(scratch, y);
  const auto [m, n] = (matrix.byRows() ? transposed(a) : a).extents();
  fortran::gemv<T>(matrix.trans(), m, n, alpha, matrix.data(), matrix.ld(), vector.data(), 1, 1,
                   result.data(), 1, 1);
}

template <class T>
void symv(Scalar<T> alpha, Input<T, 2> s, Input<T, 1> x, Scalar<T> beta, View<T, 1> y) {
  scale(beta, column(y));
  Scratch scratch;
  const Staged matrix(scratch, s, Order::Either, Part::Lower);
  const Staged vector = contiguous(scratch, x);
  const Staged result = contiguous(scratch, y);
  fortran::symv<T>(matrix.uplo(), y.size(), alpha, matrix.data(), matrix.ld(), vector.data(), 1, 1,
                   result.data(), 1, 1);
}

template <class T>
void trmv(Scalar<T> alpha, TriangleInput<T> t, View<T, 1> x) {
  callTriangular(fortran::trmv<T>, alpha, t, x);
}

template <class T>
void trsv(Scalar<T> alpha, TriangleInput<T> t, View<T, 1> x) {
  callTriangular(fortran::trsv<T>, alpha, t, x);
}

template <class T>
void ger(Scalar<T> alpha, Input<T, 1> x, Input<T, 1> y, Scalar<T> beta, View<T, 2> a) {
  update([=](Index i, Index j) { return x(i) * (alpha * y(j)); }, beta, a, Part::All);
}

template <class T>
void syr(Scalar<T> alpha, Input<T, 1> x, Scalar<T> beta, View<T, 2> s) {
  update([=](Index i, Index j) { return x(i) * (alpha * x(j)); }, beta, s, Part::Lower);
}

template <class T>
void syr2(Scalar<T> alpha, Input<T, 1> x, Input<T, 1> y, Scalar<T> beta, View<T, 2> s) {
  update([=](Index i, Index j) { return alpha * ((x(i) * y(j)) + (y(i) * x(j))); }, beta, s,
         Part::Lower);
}

TEXC_INSTANTIATE(gemv);
TEXC_INSTANTIATE(symv);
TEXC_INSTANTIATE(trmv);
TEXC_INSTANTIATE(trsv);
TEXC_INSTANTIATE(ger);
TEXC_INSTANTIATE(syr);
TEXC_INSTANTIATE(syr2);

} // namespace texc
