// Eigenvalues and singular values.
#include "dense/pivots.hpp"
#include "dense/staging.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

namespace texc {
using namespace dense;
namespace {

/// The least lwork of gesdd for a square matrix.
double svdWorkspace(Index n) { return (5.0 * n * n) + (7.0 * n); }

/// The SVD of a tall A, from that of its R.
template <class T>
void svdThroughQr(View<T, 2> a, View<T, 1> s, View<T, 2> v, const char *subject) {
  const auto [m, n] = a.extents();
  Scratch scratch;
  const auto reflectors = scratch.array<T>(m, n);
  const auto scales = scratch.array<T>(n);
  const auto r = scratch.array<T>(n, n);
  copy(a, reflectors);
  qr(reflectors, scales, r);
  svd(r, s, v, subject);
  applyQ(1, reflectors, scales, r, a);
}

template <class T>
void invertAboveCutoff(View<T, 1> x, Index length) {
  T largest = 0;
  for (Index i = 0; i < x.size(); ++i)
    largest = std::max(largest, std::abs(x(i)));
  const double cutoff = negligibleSingularValue<T>(length) * largest;
  for (Index i = 0; i < x.size(); ++i)
    x(i) = std::abs(x(i)) <= cutoff ? 0 : 1 / x(i);
}

} // namespace

template <class T>
void eig(View<T, 2> s, View<T, 1> w, const char *subject) {
  const Index n = w.size();
  if (n == 0)
    return;
  const double least = 1 + (6.0 * n) + (2.0 * n * n);
  fortran::checkWorkspace(subject, n, least);
  checkFinite<T>(s, Part::Lower, subject);
  Scratch scratch;
  const Staged vectors(scratch, s, Order::ByColumns, Part::All, Use::Write);
  copyPart(s, vectors.view(), Part::Lower);
  const Staged values(scratch, column(w), Order::ByColumns, Part::All, Use::Write);
  const auto decompose = [&](T *work, Index size, std::int32_t *integers, Index integerCount) {
    fortran::Info info;
    fortran::syevd<T>('V', 'L', n, vectors.data(), vectors.ld(), values.data(), work, size,
                      integers, integerCount, info, 1, 1);
    if (info.value != 0)
      fail(subject, eigenvaluesDiverge);
  };
  T answer = 0;
  std::int32_t integerCount = 0;
  decompose(&answer, fortran::query, &integerCount, fortran::query);
  const Index size = fortran::workspaceSize(answer, least);
  decompose(scratch.array<T>(size).data(), size, scratch.array<std::int32_t>(integerCount).data(),
            integerCount);
}

template <class T>
void svd(View<T, 2> a, View<T, 1> s, View<T, 2> v, const char *subject) {
  const Index m = a.extent(0);
  const Index n = a.extent(1);
  if (n == 0)
    return;
  fortran::checkWorkspace(subject, n, svdWorkspace(n));
  checkFinite<T>(a, Part::All, subject);
  Scratch scratch;
  if (m < n) {
    // The transpose is decomposed, since rows of unlike sizes would cost a wide matrix its
    // accuracy. Columns of zeros change neither its singular values nor its left vectors.
    const auto right = scratch.array<T>(n, n);
    copyPart(transposed(a), columnRange(v, 0, m), Part::All);
    scale(0, columnRange(v, m, n - m));
    svd(v, s, right, subject);
    copyPart(block(right, 0, 0, m, m), columnRange(a, 0, m), Part::All);
    scale(0, columnRange(a, m, n - m));
    return scale(0, column(segment(s, m, n - m)));
  }
  // gesdd compares lwork with lda n + 4 n^2 + 7 n in 32 bits, and overruns its workspace if that
  // wraps around.
  const Index ld = isColumnMajor(a) ? leadingDimension(a) : m;
  if (svdWorkspace(n) + (static_cast<double>(ld - n) * n) > fortran::largestInteger)
    return svdThroughQr(a, s, v, subject);
  const Staged left(scratch, a, Order::ByColumns);
  const Staged values(scratch, column(s), Order::ByColumns, Part::All, Use::Write);
  const Staged right(scratch, v, Order::ByRows, Part::All, Use::Write);
  const auto integers = scratch.array<std::int32_t>(8 * n);
  const auto decompose = [&](T *work, Index size) {
    fortran::Info info;
    fortran::gesdd<T>('O', m, n, left.data(), left.ld(), values.data(), nullptr, 1, right.data(),
                      right.ld(), work, size, integers.data(), info, 1);
    if (info.value != 0)
      fail(subject, singularValuesDiverge);
  };
  T answer = 0;
  decompose(&answer, fortran::query);
  const Index size = fortran::workspaceSize(answer, std::max(svdWorkspace(n), (3.0 * n) + m));
  decompose(scratch.array<T>(size).data(), size);
}

template <class T>
void invertNonzeros(View<T, 1> x) {
  invertAboveCutoff(x, x.size());
}

template <class T>
void invertSingularValues(Input<T, 2> u, View<T, 1> s) {
  invertAboveCutoff(s, std::max(u.extent(0), u.extent(1)));
}

TEXC_INSTANTIATE(eig);
TEXC_INSTANTIATE(svd);
TEXC_INSTANTIATE(invertNonzeros);
TEXC_INSTANTIATE(invertSingularValues);

} // namespace texc
