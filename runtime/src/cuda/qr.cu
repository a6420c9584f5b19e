// Householder QR factorization, and products with its Q, as in dense/qr.cpp.
//
// cuSOLVER cannot exchange rows as it goes, and sorting them by size fails where a large row has a
// zero in the pivot's column. But elimination leaves rows of the same sizes as reflection does, so
// LU with partial pivoting finds an order in which each pivot is about the largest of its column.
#include "cuda/pivots.cuh"

namespace texc::cuda {
namespace {

constexpr Index widestBlock = 256;

/// C = H C or C = H' C, where H = I - V T V' is the product of the reflectors.
template <class T>
void reflectBlock(Queue &gpu, Views<const T, 2> reflectors, Views<const T, 1> scales,
                  bool transpose, Views<T, 2> c) {
  const Index k = reflectors.extent(1);
  Scratch scratch(gpu);
  const auto v = scratch.array<T>(reflectors.extent(0), k);
  const auto inverseT = scratch.array<T>(k, k);
  const auto w = scratch.array<T>(k, c.extent(1));
  forEachElement(gpu, v, Part::All, [=] __device__(Index i, Index j) {
    v(i, j) = i < j || scales(j) == 0 ? 0 : (i == j ? 1 : reflectors(i, j));
  });
  gemm(gpu, 1, transposed(v), v, 0, inverseT);
  forEach(gpu, {k},
          [=] __device__(Index j) { inverseT(j, j) = scales(j) == 0 ? 1 : 1 / scales(j); });
  gemm(gpu, 1, transposed(v), c, 0, w);
  trsm(gpu, 1, transpose ? transposed(upper(inverseT)) : upper(inverseT), w);
  gemm(gpu, -1, v, w, 1, c);
}

/// C = Q C or C = Q' C, with the square Q. `isTriangular` says that C is upper triangular.
template <class T>
void reflect(Queue &gpu, Views<const T, 2> reflectors, Views<const T, 1> scales, bool transpose,
             Views<T, 2> c, bool isTriangular = false) {
  const Index m = reflectors.extent(0);
  const Index k = std::min(m, reflectors.extent(1));
  const Index blocks = ceilDiv(k, widestBlock);
  for (Index step = 0; step < blocks; ++step) {
    const Index first = (transpose ? step : blocks - 1 - step) * widestBlock;
    const Index count = std::min(widestBlock, k - first);
    const Index left = isTriangular ? first : 0;
    reflectBlock(gpu, block(reflectors, first, first, m - first, count),
                 segment(scales, first, count), transpose,
                 block(c, first, left, m - first, c.extent(1) - left));
  }
}

template <class T>
void checkRank(Queue &gpu, Views<T, 2> r, Views<T, 1> lengths, const char *subject) {
  checkWeakestPivot<T>(
      gpu, lengths.size(), alarm(gpu, subject, dense::notFullRank),
      [=] __device__(Index k) { return double{fabs(r(k, k))} / lengths(k); },
      [=] __device__(Team team, Index count, View<double, 2> work) {
        return sqrt(totalErrorGrowth(team, transposed(upper(r.own())), count, count, work));
      });
}

/// Leaves the reflectors and the R of P A, with each column divided by a unit near its length so
/// that no sum of squares leaves the range.
template <class T>
void factorScaled(Queue &gpu, Views<T, 2> a, Permutations p, Views<T, 1> lengths,
                  Views<T, 1> scales) {
  const Index m = a.extent(0);
  const Index n = a.extent(1);
  const Index k = std::min(m, n);
  Scratch scratch(gpu);
  const auto work = scratch.array<T>(m, n);
  const auto factors = scratch.array<T>(k);
  forEachElement(gpu, work, Part::All,
                 [=] __device__(Index i, Index j) { work(i, j) = a(i, j) / unitNear(lengths(j)); });
  factorLu(gpu, columnRange(work, 0, k), p);
  forEachElement(gpu, work, Part::All, [=] __device__(Index i, Index j) {
    work(i, j) = a(p(i), j) / unitNear(lengths(j));
  });
  // Neither `info` reports anything but a wrong argument.
  if (int info = 0; takesBatchedRoutine(gpu, m))
    callFor<T>("a batch of geqrf", cublasSgeqrfBatched, cublasDgeqrfBatched, blas(gpu), m, n,
               listAddresses(scratch, work), m, listAddresses(scratch, factors), &info,
               gpu.problems().count);
  else
    callSolver(gpu, "geqrf", cusolverDnXgeqrf_bufferSize, cusolverDnXgeqrf, scratch.array<int>(), m,
               n, dataType<T>, work, m, dataType<T>, factors, dataType<T>);
  copy(gpu, work, a);
  // cuSOLVER can lose a NaN, but the length of its column has it.
  forEach(gpu, {k}, [=] __device__(Index j) { scales(j) = factors(j) + (0 * lengths(j)); });
}

} // namespace

template <class T>
void pivotedQr(Queue &gpu, Views<T, 2> a, Permutations p, Views<T, 1> scales, Views<T, 2> r,
               const char *subject) {
  const Index m = a.extent(0);
  const Index n = a.extent(1);
  if (subject)
    checkFinite(gpu, a, Part::All, subject);
  Scratch scratch(gpu);
  const auto lengths = scratch.array<T>(n);
  measureColumns(gpu, a, lengths);
  scale(gpu, 0, column(scales));
  if (a.size() > 0)
    factorScaled(gpu, a, p, lengths, scales);
  else
    forEach(gpu, {m}, [=] __device__(Index i) { p(i) = static_cast<std::int32_t>(i); });
  forEachElement(gpu, r, Part::All, [=] __device__(Index i, Index j) {
    r(i, j) = i <= j && i < m ? (a(i, j) * unitNear(lengths(j))) + (0 * lengths(j)) : 0;
  });
  if (subject)
    checkRank(gpu, r, lengths, subject);
}

template <class T>
void stackedQr(Queue &gpu, Inputs<T, 2> a, Inputs<T, 2> b, Views<T, 2> q, Views<T, 2> r,
               const char *subject) {
  const auto [m, n] = a.extents();
  const Index k = b.extent(0);
  Scratch scratch(gpu);
  const auto stacked = scratch.array<T>(m + k, n);
  const auto p = scratch.array<std::int32_t>(m + k);
  const auto scales = scratch.array<T>(n);
  copy(gpu, a, rowRange(stacked, 0, m));
  copy(gpu, b, rowRange(stacked, m, k));
  pivotedQr(gpu, stacked, p, scales, r, subject);
  const auto thinQ = scratch.array<T>(m + k, n);
  setIdentity(gpu, thinQ);
  reflect<T>(gpu, stacked, scales, false, thinQ, true);
  scatterRows(gpu, 1, p, thinQ, stacked);
  copy(gpu, rowRange(stacked, 0, m), q);
}

template <class T>
void applyQ(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> reflectors, Inputs<T, 1> scales,
            Inputs<T, 2> b, Views<T, 2> c) {
  const Index k = std::min(reflectors.extent(0), reflectors.extent(1));
  forEachElement(gpu, c, Part::All,
                 [=] __device__(Index i, Index j) { c(i, j) = i < k ? alpha.get() * b(i, j) : 0; });
  reflect(gpu, reflectors, scales, false, c);
}

template <class T>
void applyQTransposed(Queue &gpu, Coefficient<T> alpha, Inputs<T, 2> reflectors,
                      Inputs<T, 1> scales, Inputs<T, 2> b, Views<T, 2> c) {
  Scratch scratch(gpu);
  const auto whole = scratch.array<T>(b.extent(0), b.extent(1));
  copy(gpu, b, whole);
  reflect(gpu, transposed(reflectors), scales, true, whole);
  forEachElement(gpu, c, Part::All, [=] __device__(Index i, Index j) {
    c(i, j) = i < whole.extent(0) ? alpha.get() * whole(i, j) : 0;
  });
}

TEXC_INSTANTIATE(pivotedQr);
TEXC_INSTANTIATE(stackedQr);
TEXC_INSTANTIATE(applyQ);
TEXC_INSTANTIATE(applyQTransposed);

} // namespace texc::cuda
