// Products of general, symmetric and diagonal matrices.
#include "dense/openblas.hpp"
#include "dense/packed.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/band.hpp"
#include "texc/blas.hpp"

namespace texc {
using namespace dense;

template <class T>
void gemm(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, Scalar<T> beta, View<T, 2> c) {
  const auto [m, n] = c.extents();
  const Index k = a.extent(1);
  if (c.size() == 0 || k == 0)
    return scale(beta, c);
  if (n == 1)
    return gemv(alpha, a, asVector(b), beta, asVector(c));
  if (prefersPackedGemm(m, n, k))
    return multiplyPacked<T>(alpha, {a}, {transposed(b)}, beta, c, Part::All);
  if (runsAlongRows(c))
    return gemm(alpha, transposed(b), transposed(a), beta, transposed(c));
  Scratch scratch;
  const Staged left(scratch, a);
  const Staged right(scratch, b);
  const Staged result(scratch, c, Order::ByColumns, Part::All, useFor(beta));
  fortran::gemm<T>(left.trans(), right.trans(), m, n, k, alpha, left.data(), left.ld(),
                   right.data(), right.ld(), beta, result.data(), result.ld(), 1, 1);
}

template <class T>
void gemmt(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, Scalar<T> beta, View<T, 2> s) {
  const Index n = s.extent(0);
  if (prefersPacked(n, n, a.extent(1)))
    return multiplyPacked<T>(alpha, {a}, {transposed(b)}, beta, s, Part::Lower);
#ifdef TEXC_HAVE_GEMMT
  // OpenBLAS's own is slower than halving down to its GEMM.
  if (!isOpenBlas() && a.size() > 0) {
    Scratch scratch;
    const Staged result(scratch, s, Order::Either, Part::Lower, useFor(beta));
    const Staged left(scratch, result.byRows() ? transposed(b) : a);
    const Staged right(scratch, result.byRows() ? transposed(a) : b);
    return fortran::gemmt<T>(result.uplo(), left.trans(), right.trans(), n, a.extent(1), alpha,
                             left.data(), left.ld(), right.data(), right.ld(), beta, result.data(),
                             result.ld(), 1, 1, 1);
  }
#endif
  if (n <= 96) {
    Scratch scratch;
    const auto square = scratch.array<T>(n, n);
    gemm(alpha, a, b, 0, square);
    scale(beta, s, Part::Lower);
    forEachElement(s, Part::Lower, [=](Index i, Index j) { s(i, j) += square(i, j); });
    return;
  }
  const Index top = n / 2;
  const Index rest = n - top;
  gemmt(alpha, rowRange(a, 0, top), columnRange(b, 0, top), beta, diagonalBlock(s, 0, top));
  gemm(alpha, rowRange(a, top, rest), columnRange(b, 0, top), beta, block(s, top, 0, rest, top));
  gemmt(alpha, rowRange(a, top, rest), columnRange(b, top, rest), beta,
        diagonalBlock(s, top, rest));
}

template <class T>
void symm(Scalar<T> alpha, Input<T, 2> s, Input<T, 2> b, Scalar<T> beta, View<T, 2> c) {
  const auto [m, n] = c.extents();
  if (c.size() == 0)
    return;
  if (prefersPackedGemm(m, n, m))
    return multiplyPacked<T>(alpha, {s, true}, {transposed(b)}, beta, c, Part::All);
  Scratch scratch;
  const Staged symmetric(scratch, s, Order::Either, Part::Lower);
  const Staged result(scratch, c, Order::Either, Part::All, useFor(beta));
  const Staged other(scratch, b, result.order());
  const bool flip = result.byRows();
  fortran::symm<T>(flip ? 'R' : 'L', symmetric.uplo(), flip ? n : m, flip ? m : n, alpha,
                   symmetric.data(), symmetric.ld(), other.data(), other.ld(), beta, result.data(),
                   result.ld(), 1, 1);
}

template <class T>
void syrk(Scalar<T> alpha, Input<T, 2> a, Scalar<T> beta, View<T, 2> s) {
  if (a.size() == 0)
    return scale(beta, s, Part::Lower);
  if (prefersPacked(a.extent(0), a.extent(0), a.extent(1)))
    return multiplyPacked<T>(alpha, {a}, {a}, beta, s, Part::Lower);
  Scratch scratch;
  const Staged factor(scratch, a);
  const Staged result(scratch, s, Order::Either, Part::Lower, useFor(beta));
  fortran::syrk<T>(result.uplo(), factor.trans(), a.extent(0), a.extent(1), alpha, factor.data(),
                   factor.ld(), beta, result.data(), result.ld(), 1, 1);
}

template <class T>
void syr2k(Scalar<T> alpha, Input<T, 2> a, Input<T, 2> b, Scalar<T> beta, View<T, 2> s) {
  if (a.size() == 0)
    return scale(beta, s, Part::Lower);
  if (prefersPacked(a.extent(0), a.extent(0), a.extent(1))) {
    multiplyPacked<T>(alpha, {a}, {b}, beta, s, Part::Lower);
    return multiplyPacked<T>(alpha, {b}, {a}, 1, s, Part::Lower);
  }
  Scratch scratch;
  const Staged first(scratch, a);
  const Staged second(scratch, b, first.order());
  const Staged result(scratch, s, Order::Either, Part::Lower, useFor(beta));
  fortran::syr2k<T>(result.uplo(), first.trans(), a.extent(0), a.extent(1), alpha, first.data(),
                    first.ld(), second.data(), second.ld(), beta, result.data(), result.ld(), 1, 1);
}

template <class T>
void dgmm(Scalar<T> alpha, Input<T, 2> d, Input<T, 2> b, View<T, 2> c) {
  const Index count = diagonal(d).size();
  Scratch scratch;
  const auto factors = scratch.array<T>(count);
  copy(diagonal(d), factors);
  gbmm(alpha, banded(factors, 0, 0), rowRange(b, 0, count), 0, rowRange(c, 0, count));
  scale(0, rowRange(c, count, c.extent(0) - count));
}

TEXC_INSTANTIATE(gemm);
TEXC_INSTANTIATE(gemmt);
TEXC_INSTANTIATE(symm);
TEXC_INSTANTIATE(syrk);
TEXC_INSTANTIATE(syr2k);
TEXC_INSTANTIATE(dgmm);

} // namespace texc
