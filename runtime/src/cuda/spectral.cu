// Eigenvalues, singular values, and the leading vectors of each.
#include "cuda/pivots.cuh"
#include "dense/unfolding.hpp"

namespace texc::cuda {
namespace {

/// Divides `part` of `a` by a unit near its largest element, so that no square leaves the range.
/// Returns the unit, on the device.
template <class T>
Views<T, 0> normalize(Scratch &scratch, Views<T, 2> a, Part part) {
  const auto unit = scratch.array<T>();
  sum<Largest>(
      scratch.gpu, {a.extent(0), a.extent(1)},
      [=] __device__(Index i, Index j) {
        return Largest{isIn(part, i, j) ? fabs(double{a(i, j)}) : 0, 0};
      },
      [=] __device__(Largest largest) { unit() = unitNear(static_cast<T>(largest.size)); });
  forEachElement(scratch.gpu, a, part, [=] __device__(Index i, Index j) { a(i, j) /= unit(); });
  return unit;
}

template <class T>
void invertAboveCutoff(Queue &gpu, Views<T, 1> x, Index length) {
  const double share = dense::negligibleSingularValue<T>(length);
  forEachTeam(gpu, 1, x.size(), [=] __device__(Team team, Index) {
    const double largest =
        team.sum<Largest>(0, x.size(), [&](Index i) { return Largest{fabs(x(i)), i}; }).size;
    team.forEach(0, x.size(),
                 [&](Index i) { x(i) = fabs(x(i)) <= share * largest ? 0 : 1 / x(i); });
  });
}

/// U = the first columns of `vectors`, each with its largest element positive.
template <class T>
void copyWithSigns(Queue &gpu, Views<T, 2> vectors, Views<T, 2> u) {
  Scratch scratch(gpu);
  const auto signs = scratch.array<T>(u.extent(1));
  sumRows<Largest>(
      gpu, transposed(u),
      [=] __device__(Index j, Index i) { return Largest{fabs(vectors(i, j)), i}; },
      [=] __device__(Index j, Largest largest) {
        signs(j) = vectors(largest.position, j) < 0 ? -1 : 1;
      });
  forEachElement(gpu, u, Part::All,
                 [=] __device__(Index i, Index j) { u(i, j) = signs(j) * vectors(i, j); });
}

/// The `count` leading left singular vectors of a tall Y, which is overwritten. Reflections
/// complete them if Y has too few columns.
template <class T>
Views<T, 2> findLeftVectors(Scratch &scratch, Views<T, 2> y, Index count) {
  Queue &gpu = scratch.gpu;
  const auto [m, n] = y.extents();
  const auto leading = scratch.array<T>(m, count);
  const auto reflected = scratch.array<T>(m, count);
  const auto p = scratch.array<std::int32_t>(m);
  const auto scales = scratch.array<T>(count);
  const auto square = scratch.array<T>(count, count);
  svd(gpu, y, scratch.array<T>(n), scratch.array<T>(n, n), dense::vectorsSubject);
  if (count <= n)
    return y;
  clear(gpu, leading);
  copy(gpu, y, columnRange(leading, 0, n));
  pivotedQr(gpu, leading, p, scales, square);
  setIdentity(gpu, square);
  applyQ(gpu, 1, leading, scales, square, reflected);
  scatterRows(gpu, 1, p, reflected, leading);
  return leading;
}

/// The right singular vectors of a Z that is not wide, which are those of its R. Z is overwritten.
template <class T>
Views<T, 2> findRightVectors(Scratch &scratch, Views<T, 2> z) {
  const auto [m, n] = z.extents();
  const auto values = scratch.array<T>(n);
  const auto r = scratch.array<T>(n, n);
  const auto v = scratch.array<T>(n, n);
  checkFinite(scratch.gpu, z, Part::All, dense::vectorsSubject);
  normalize(scratch, z, Part::All);
  pivotedQr(scratch.gpu, z, scratch.array<std::int32_t>(m), values, r);
  svd(scratch.gpu, r, values, v, dense::vectorsSubject);
  return v;
}

/// The left and the right singular vectors of a contiguous A that is not wide, which is
/// overwritten.
template <class T>
std::array<Views<T, 2>, 2> decompose(Scratch &scratch, Views<T, 2> a, Views<T, 1> values,
                                     Alarm diverged) {
  // The limit of cuSOLVER's routine for batches, which takes Jacobi's method.
  constexpr Index mostRows = 32;
  Queue &gpu = scratch.gpu;
  const auto [m, n] = a.extents();
  if (isBatch(gpu) && m > mostRows && n <= mostRows) {
    const auto p = scratch.array<std::int32_t>(m);
    const auto scales = scratch.array<T>(n);
    const auto r = scratch.array<T>(n, n);
    const auto reflected = scratch.array<T>(m, n);
    pivotedQr(gpu, a, p, scales, r);
    const auto [left, right] = decompose(scratch, r, values, diverged);
    applyQ(gpu, 1, a, scales, left, reflected);
    scatterRows(gpu, 1, p, reflected, a);
    return {a, right};
  }
  const bool isBatched = isBatch(gpu) && m <= mostRows;
  const auto left = scratch.array<T>(m, isBatched ? m : n);
  const auto right = scratch.array<T>(n, n);
  const auto info = scratch.array<int>();
  if (n == 0)
    return {left, right};
  if (isBatched) {
    const Index problems = gpu.problems().count;
    const cusolverDnHandle_t handle = solver(gpu);
    const auto call = [&](auto forFloat, auto forDouble, auto... work) {
      callFor<T>("a batch of gesvdj", forFloat, forDouble, handle, CUSOLVER_EIG_MODE_VECTOR, m, n,
                 a.data(), m, values.data(), left.data(), m, right.data(), n, work...,
                 gpu.state().jacobiParameters, problems);
    };
    int length = 0;
    call(cusolverDnSgesvdjBatched_bufferSize, cusolverDnDgesvdjBatched_bufferSize, &length);
    const OnlyOnce once(gpu);
    call(cusolverDnSgesvdjBatched, cusolverDnDgesvdjBatched, scratch.array<T>(length).data(),
         length, info.data());
  } else {
    callSolver(gpu, "gesvd", cusolverDnXgesvd_bufferSize, cusolverDnXgesvd, info, 'S', 'S', m, n,
               dataType<T>, a, m, dataType<T>, values, dataType<T>, left, m, dataType<T>, right, n,
               dataType<T>);
  }
  expectZero(gpu, info, diverged);
  return {left, isBatched ? right : transposed(right)};
}

} // namespace

template <class T>
void eig(Queue &gpu, Views<T, 2> s, Views<T, 1> w, const char *subject) {
  const Index n = w.size();
  if (n == 0)
    return;
  checkFinite(gpu, s, Part::Lower, subject);
  Scratch scratch(gpu);
  const auto unit = normalize(scratch, s, Part::Lower);
  symmetrize(gpu, s);
  const bool isBatched = takesBatchedRoutine(gpu, n);
  const Staged vectors(scratch, s, isBatched ? Order::Copied : Order::ByColumns);
  const auto values = scratch.array<T>(n);
  const auto info = scratch.array<int>();
  const auto withCount = [&](auto routine) {
    return [=, count = gpu.problems().count](auto... arguments) {
      return routine(arguments..., count);
    };
  };
  if (isBatched)
    callGeneric(gpu, "a batch of syev", withCount(cusolverDnXsyevBatched_bufferSize),
                withCount(cusolverDnXsyevBatched), info.data(), CUSOLVER_EIG_MODE_VECTOR,
                CUBLAS_FILL_MODE_LOWER, n, dataType<T>, vectors.data(), n, dataType<T>,
                values.data(), dataType<T>);
  else
    callSolver(gpu, "syevd", cusolverDnXsyevd_bufferSize, cusolverDnXsyevd, info,
               CUSOLVER_EIG_MODE_VECTOR, CUBLAS_FILL_MODE_LOWER, n, dataType<T>, vectors.view(),
               vectors.ld(), dataType<T>, values, dataType<T>);
  expectZero(gpu, info, alarm(gpu, subject, dense::eigenvaluesDiverge));
  vectors.commit();
  forEach(gpu, {n}, [=] __device__(Index i) { w(i) = values(i) * unit(); });
}

/// A wide matrix is decomposed as its transpose.
template <class T>
void svd(Queue &gpu, Views<T, 2> a, Views<T, 1> s, Views<T, 2> v, const char *subject) {
  const bool isWide = a.extent(0) < a.extent(1);
  const Index m = a.extent(isWide);
  const Index n = a.extent(!isWide);
  checkFinite(gpu, a, Part::All, subject);
  Scratch scratch(gpu);
  const auto tall = scratch.array<T>(m, n);
  const auto values = scratch.array<T>(n);
  copy(gpu, isWide ? transposed(a) : a, tall);
  const auto unit = normalize(scratch, tall, Part::All);
  const auto vectors =
      decompose(scratch, tall, values, alarm(gpu, subject, dense::singularValuesDiverge));
  const Views<T, 2> left = vectors[isWide];
  const Views<T, 2> right = vectors[!isWide];
  forEach(gpu, {s.size()}, [=] __device__(Index j) { s(j) = j < n ? values(j) * unit() : 0; });
  forEachElement(gpu, a, Part::All,
                 [=] __device__(Index i, Index j) { a(i, j) = j < n ? left(i, j) : 0; });
  forEachElement(gpu, v, Part::All,
                 [=] __device__(Index i, Index j) { v(i, j) = j < n ? right(i, j) : 0; });
}

template <class T>
void invertNonzeros(Queue &gpu, Views<T, 1> x) {
  invertAboveCutoff(gpu, x, x.size());
}

template <class T>
void invertSingularValues(Queue &gpu, Inputs<T, 2> u, Views<T, 1> s) {
  invertAboveCutoff(gpu, s, std::max(u.extent(0), u.extent(1)));
}

template <class T>
void leadingEigenvectors(Queue &gpu, Inputs<T, 2> s, Views<T, 2> u) {
  dense::checkVectorCount(u.extent(0), u.extent(1));
  if (u.size() == 0)
    return;
  const Index n = s.extent(0);
  Scratch scratch(gpu);
  const auto vectors = scratch.array<T>(n, n);
  copyPart(gpu, s, vectors, Part::Lower);
  eig(gpu, vectors, scratch.array<T>(n), dense::vectorsSubject);
  copyWithSigns<T>(gpu, matrixAt(vectors, n * (n - 1), {n, n}, {1, -n}), u);
}

/// Always from an SVD: a Gram matrix would need a test, and so a wait.
template <class T>
void leadingVectorsOfMiddle(Queue &gpu, Inputs<T, 3> y, Views<T, 2> u) {
  dense::checkVectorCount(u.extent(0), u.extent(1));
  if (y.size() == 0 || u.size() == 0)
    return setIdentity(gpu, u);
  const Index before = y.extent(0);
  const Index rows = y.extent(1);
  const Index columns = before * y.extent(2);
  Scratch scratch(gpu);
  const auto unfolding = scratch.array<T>(rows, columns);
  forEachElement(gpu, unfolding, Part::All, [=] __device__(Index i, Index j) {
    unfolding(i, j) = y(j % before, i, j / before);
  });
  copyWithSigns(gpu,
                rows > columns ? findLeftVectors(scratch, unfolding, u.extent(1))
                               : findRightVectors(scratch, transposed(unfolding)),
                u);
}

TEXC_INSTANTIATE(eig);
TEXC_INSTANTIATE(svd);
TEXC_INSTANTIATE(invertNonzeros);
TEXC_INSTANTIATE(invertSingularValues);
TEXC_INSTANTIATE(leadingEigenvectors);
TEXC_INSTANTIATE(leadingVectorsOfMiddle);

} // namespace texc::cuda
