// Products, triangular solves, reductions and copies of dense matrices, for float and double.
//
// Operands may have any strides, and are fastest when one of them is 1. There are no right-hand
// variants: B T is `trmm(1, transposed(T), transposed(B))`. A symmetric operand or result is the
// lower triangle of its view, and the other triangle is neither read nor written. A beta of 0
// leaves the output unread. Outputs must not overlap inputs.
#pragma once

#include "texc/structure.hpp"

namespace texc {

/// C = alpha A B + beta C.
template <class T>
void gemm(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, Scalar<T> beta, View<T, 2> c);

/// S = alpha A B + beta S, for a product that is known to be symmetric.
template <class T>
void gemmt(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, Scalar<T> beta, View<T, 2> s);

/// Mends a C = (delta I + alpha U V) B that was computed term by term. Where a row of the sum
/// cancels, on its diagonal or as B weighs it, that row is formed and then multiplied by B.
/// Well-conditioned data have few such rows.
template <class T>
void redoRows(Scalar<T> delta, Scalar<T> alpha, Input<T, 2> u, Input<T, 2> v, Input<T, 2> b,
              View<T, 2> c);

/// C = alpha S B + beta C.
template <class T>
void symm(Scalar<T> alpha, Input<T, 2> s, Input<T, 2> b, Scalar<T> beta, View<T, 2> c);

/// S = alpha A A' + beta S.
template <class T>
void syrk(Scalar<T> alpha, Input<T, 2> a, Scalar<T> beta, View<T, 2> s);

/// S = alpha (A B' + B A') + beta S.
template <class T>
void syr2k(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, Scalar<T> beta, View<T, 2> s);

/// B = alpha T B.
template <class T>
void trmm(Scalar<T> alpha, TriangleInput<T> t, View<T, 2> b);

/// B = alpha inv(T) B.
template <class T>
void trsm(Scalar<T> alpha, TriangleInput<T> t, View<T, 2> b);

/// C = alpha T B, for a trapezoid T.
template <class T>
void tzmm(Scalar<T> alpha, TriangleInput<T> t, Input<T, 2> b, View<T, 2> c);

/// C = alpha D B, for a rectangular D of which only the diagonal is read.
template <class T>
void dgmm(Scalar<T> alpha, Input<T, 2> d, Input<T, 2> b, View<T, 2> c);

/// y = alpha A x + beta y.
template <class T>
void gemv(Scalar<T> alpha, Input<T, 2> a, Input<T, 1> x, Scalar<T> beta, View<T, 1> y);

/// y = alpha S x + beta y.
template <class T>
void symv(Scalar<T> alpha, Input<T, 2> s, Input<T, 1> x, Scalar<T> beta, View<T, 1> y);

/// x = alpha T x.
template <class T>
void trmv(Scalar<T> alpha, TriangleInput<T> t, View<T, 1> x);

/// x = alpha inv(T) x.
template <class T>
void trsv(Scalar<T> alpha, TriangleInput<T> t, View<T, 1> x);

/// A = alpha x y' + beta A.
template <class T>
void ger(Scalar<T> alpha, Input<T, 1> x, Input<T, 1> y, Scalar<T> beta, View<T, 2> a);

/// S = alpha x x' + beta S.
template <class T>
void syr(Scalar<T> alpha, Input<T, 1> x, Scalar<T> beta, View<T, 2> s);

/// S = alpha (x y' + y x') + beta S.
template <class T>
void syr2(Scalar<T> alpha, Input<T, 1> x, Input<T, 1> y, Scalar<T> beta, View<T, 2> s);

/// The sum of the elements of A .* B.
float dot(View<const float, 2> a, View<const float, 2> b);
double dot(View<const double, 2> a, View<const double, 2> b);

template <class T, class U>
auto dot(View<T, 1> x, View<U, 1> y) {
  return dot(column(x), column(y));
}

/// y = alpha diag(A B').
template <class T>
void rowDots(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, View<T, 1> y);

namespace detail {
template <class T>
T norm(const T *data, std::size_t rank, const Index *extents, const Index *strides);
} // namespace detail

/// The Frobenius norm, free of undue overflow and underflow.
template <class T, std::size_t Rank>
std::remove_const_t<T> norm(const View<T, Rank> &a) {
  return detail::norm(a.data(), Rank, a.extents().data(), a.strides().data());
}

/// The sum of the elements.
float total(View<const float, 1> x);
double total(View<const double, 1> x);

/// The logarithm of the absolute product of the elements.
float logProduct(View<const float, 1> x);
double logProduct(View<const double, 1> x);

/// B = A.
template <class T>
void copy(Input<T, 2> a, View<T, 2> b);

template <class T>
void copy(Input<T, 1> x, View<T, 1> y) {
  texc::copy(column(x), column(y));
}

/// Mirrors the lower triangle into the upper.
template <class T>
void symmetrize(View<T, 2> s);

/// B = T, with its zeros and the ones of a unit triangle. B may be the array of T.
template <class T>
void copyTriangle(TriangleInput<T> t, View<T, 2> b);

/// The lower triangle of the lower triangular T with S = T + T'. T may be S.
template <class T>
void halve(Input<T, 2> s, View<T, 2> t);

/// The row numbers of a permutation matrix: the column of the 1 in each row. Throws for any other
/// matrix.
void findPermutation(View<const float, 2> a, RowNumbers p, const char *subject = "the matrix");
void findPermutation(View<const double, 2> a, RowNumbers p, const char *subject = "the matrix");

/// C = alpha P B.
template <class T>
void gatherRows(Scalar<T> alpha, RowNumbersInput p, Input<T, 2> b, View<T, 2> c);

/// C = alpha P' B.
template <class T>
void scatterRows(Scalar<T> alpha, RowNumbersInput p, Input<T, 2> b, View<T, 2> c);

} // namespace texc
