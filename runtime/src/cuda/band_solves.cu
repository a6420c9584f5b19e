// Factorizations of banded matrices, and solves with them. Each column depends on the one before
// it, so one team factors, and one thread takes each right-hand side.
#include "cuda/pivots.cuh"
#include "dense/band_pivots.hpp"

namespace texc::cuda {

using dense::bandColumns;
using dense::bandRows;
using dense::orderOf;

namespace {

/// Column j of B becomes inv(T) times itself.
template <class T>
__device__ void substitute(Band<const T> t, View<T, 2> b, Index j) {
  const Index n = orderOf(t);
  const bool forward = t.upper == 0;
  for (Index step = 0; step < n; ++step) {
    const Index i = forward ? step : n - 1 - step;
    const dense::Range columns = bandColumns(t, i);
    T rest = b(i, j);
    for (Index k = forward ? columns.begin : i + 1; k < (forward ? i : columns.end); ++k)
      rest -= t.matrix(i, k) * b(k, j);
    b(i, j) = rest / t.matrix(i, i);
  }
}

template <class T>
__device__ void solveFactored(Band<const T> lu, RowNumbersInput swaps, View<T, 2> b, Index j) {
  for (Index k = 0; k < orderOf(lu); ++k) {
    std::swap(b(k, j), b(swaps(k), j));
    for (Index i = k + 1; i < bandRows(lu, k).end; ++i)
      b(i, j) -= lu.matrix(i, k) * b(k, j);
  }
  substitute<T>({lu.matrix, 0, lu.upper, false}, b, j);
}

template <class T>
__device__ void solveTransposed(Band<const T> lu, RowNumbersInput swaps, View<T, 2> b, Index j) {
  substitute(transposed(Band<const T>{lu.matrix, 0, lu.upper, false}), b, j);
  for (Index k = orderOf(lu) - 1; k >= 0; --k) {
    for (Index i = k + 1; i < bandRows(lu, k).end; ++i)
      b(k, j) -= lu.matrix(i, k) * b(i, j);
    std::swap(b(k, j), b(swaps(k), j));
  }
}

/// Zeroes the `room` outermost superdiagonals, and checks the others.
template <class T>
void prepare(Queue &gpu, Bands<T> bands, Index room, const char *subject) {
  const Alarm notFinite = alarm(gpu, subject, dense::notFinite);
  const Index n = orderOf(bands.first());
  forEach(gpu, {bands->lower + bands->upper + 1, n}, [=] __device__(Index diagonal, Index j) {
    const Band<T> a = bands.own();
    const Index i = j - a.upper + diagonal;
    if (i >= 0 && i < n && diagonal < room)
      a.matrix(i, j) = 0;
    else if (i >= 0 && i < n && !isfinite(a.matrix(i, j)))
      notFinite.raise();
  });
}

template <class T>
__device__ void eliminateColumn(Team team, Band<T> band, RowNumbers swaps, Index k) {
  const View<T, 2> a = band.matrix;
  const Index bottom = bandRows(band, k).end;
  const Index right = bandColumns(band, k).end;
  const Index pivot =
      k +
      team.sum<Largest>(k, bottom, [&](Index i) { return Largest{fabs(a(i, k)), i - k}; }).position;
  if (team.isLeader())
    swaps(k) = static_cast<std::int32_t>(pivot);
  team.forEach(k, right, [&](Index j) { std::swap(a(k, j), a(pivot, j)); });
  team.forEach(k + 1, bottom, [&](Index i) { a(i, k) /= a(k, k) != 0 ? a(k, k) : 1; });
  team.forEach(k + 1, bottom, k + 1, right,
               [&](Index i, Index j) { a(i, j) -= a(i, k) * a(k, j); });
}

} // namespace

template <class T>
void bandCholesky(Queue &gpu, Bands<T> s, const char *subject) {
  const Index n = orderOf(s.first());
  const Views<T, 2> l = s.array();
  Scratch scratch(gpu);
  const auto original = scratch.array<T>(n);
  copy(gpu, diagonal(s), original);
  prepare<T>(gpu, {Band<T>{l.first(), s->lower, 0, false}, s.step()}, 0, subject);
  // A pivot that is not positive leaves a zero or a NaN, which the check finds.
  forEachTeam(gpu, 1, s->lower * s->lower, [=] __device__(Team team, Index) {
    for (Index k = 0; k < n; ++k) {
      const Index end = bandRows(s.first(), k).end;
      const T root = sqrt(l(k, k));
      team.forEach(k + 1, end, [&](Index i) { l(i, k) /= root; });
      if (team.isLeader())
        l(k, k) = root;
      team.forEach(k + 1, end, k + 1, end, [&](Index i, Index j) {
        if (i >= j)
          l(i, j) -= l(i, k) * l(j, k);
      });
    }
  });
  checkCholesky(gpu, l, s->lower, original, alarm(gpu, subject, dense::notPositiveDefinite));
}

template <class T>
void bandLu(Queue &gpu, Bands<T> a, Permutations swaps, const char *subject) {
  const Index n = orderOf(a.first());
  dense::checkRowCount(n, subject);
  prepare(gpu, a, a->lower, subject);
  forEachTeam(gpu, 1, a->lower * a->upper, [=] __device__(Team team, Index) {
    for (Index k = 0; k < n; ++k)
      eliminateColumn(team, a.own(), swaps.own(), k);
  });
  const Bands<const T> factors = a;
  checkWeakestPivot<T>(
      gpu, n, alarm(gpu, subject, dense::singular),
      [=] __device__(Index k) {
        return fabs(a.array()(k, k)) / dense::sumPivotTerms(factors.own(), swaps.own(), k);
      },
      [=] __device__(Team team, Index count, View<double, 2> work) {
        return team.sum(0, 1, [&](Index) {
          return dense::estimatePivotError(factors.own(), swaps.own(), count - 1, work);
        });
      });
}

template <class T>
void tbsm(Queue &gpu, Coefficient<T> alpha, BandInputs<T> t, Views<T, 2> b) {
  scale(gpu, alpha, b);
  if (t->lower + t->upper == 0)
    forEachElement(gpu, b, Part::All,
                   [=] __device__(Index i, Index j) { b(i, j) /= t.array()(i, i); });
  else
    forEach(gpu, {b.extent(1)}, [=] __device__(Index j) { substitute(t.own(), b.own(), j); });
}

template <class T>
void bandSolve(Queue &gpu, Coefficient<T> alpha, BandInputs<T> factors, PermutationInputs swaps,
               Views<T, 2> b) {
  scale(gpu, alpha, b);
  forEach(gpu, {b.extent(1)}, [=] __device__(Index j) {
    if (factors->isTransposed)
      solveTransposed(transposed(factors.own()), swaps.own(), b.own(), j);
    else
      solveFactored(factors.own(), swaps.own(), b.own(), j);
  });
}

TEXC_INSTANTIATE(bandCholesky);
TEXC_INSTANTIATE(bandLu);
TEXC_INSTANTIATE(tbsm);
TEXC_INSTANTIATE(bandSolve);

} // namespace texc::cuda
