// Factorizations of dense matrices, in place, for float and double. The conventions of
// texc/blas.hpp hold.
//
// A factorization that breaks down, meets a NaN or finds its matrix singular to working precision
// throws a `Breakdown` in which `subject` names the matrix.
#pragma once

#include "texc/status.hpp"
#include "texc/structure.hpp"

namespace texc {

/// Throws if one of a triangular or diagonal matrix's diagonal elements is zero or NaN.
void checkPivots(View<const float, 1> pivots, const char *subject = "the matrix");
void checkPivots(View<const double, 1> pivots, const char *subject = "the matrix");

/// S = L L', with L in the lower triangle.
template <class T>
void cholesky(View<T, 2> s, const char *subject = "the matrix");

/// S = P' L L' P, for a semidefinite S. The columns of L past the rank are zero. What is
/// dropped is negligible beside its own row and column, unless S is semidefinite only in norm.
template <class T>
void pivotedCholesky(View<T, 2> s, RowNumbers p, const char *subject = "the matrix");

/// A = P' L U, with a unit lower L and an upper U.
template <class T>
void lu(View<T, 2> a, RowNumbers p, const char *subject = "the matrix");

/// A = Q R, with Q left as Householder reflectors in A and their `scales`. Dependent columns are an
/// error only if there is a subject. If A has more columns than rows, the surplus columns of Q and
/// rows of R are zero.
template <class T>
void qr(View<T, 2> a, View<T, 1> scales, View<T, 2> r, const char *subject = nullptr);

/// A = P' Q R, as `qr` gives it for P A. Each pivot is the largest element of its column, so small
/// rows keep their accuracy beside large ones. Dependent columns are an error only if there is a
/// subject.
template <class T>
void pivotedQr(View<T, 2> a, RowNumbers p, View<T, 1> scales, View<T, 2> r,
               const char *subject = nullptr);

/// [A; B] = Q R. `q` receives the rows of the thin Q that lie beside A. Dependent columns are an
/// error only if there is a subject.
template <class T>
void stackedQr(Input<T, 2> a, Input<T, 2> b, View<T, 2> q, View<T, 2> r,
               const char *subject = nullptr);

/// C = alpha Q B, with the thin Q that `qr` left.
template <class T>
void applyQ(Scalar<T> alpha, Input<T, 2> reflectors, Input<T, 1> scales, Input<T, 2> b,
            View<T, 2> c);

/// C = alpha Q' B. The reflectors are transposed too, and so have the shape of Q'.
template <class T>
void applyQTransposed(Scalar<T> alpha, Input<T, 2> reflectors, Input<T, 1> scales, Input<T, 2> b,
                      View<T, 2> c);

/// S = Z diag(w) Z', with Z over all of S and w ascending.
template <class T>
void eig(View<T, 2> s, View<T, 1> w, const char *subject = "the matrix");

/// A = U diag(s) V', with U over A and s descending. If A has more columns than rows, the surplus
/// columns of U and elements of s are zero.
template <class T>
void svd(View<T, 2> a, View<T, 1> s, View<T, 2> v, const char *subject = "the matrix");

/// Reciprocals, with 0 for an element that is negligible beside the largest.
template <class T>
void invertNonzeros(View<T, 1> x);

/// The same for the singular values of a matrix of the shape of `u`, whose longer side counts.
template <class T>
void invertSingularValues(Input<T, 2> u, View<T, 1> s);

/// T = inv(T).
template <class T>
void trtri(Triangle<T> t, const char *subject = "the matrix");

/// S = L' L, over the lower triangle L.
template <class T>
void lauum(View<T, 2> l);

} // namespace texc
