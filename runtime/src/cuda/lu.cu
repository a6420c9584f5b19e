// LU factorization with partial pivoting, and determinants.
#include "cuda/pivots.cuh"

namespace texc::cuda {
namespace {

/// Each thread follows one row back through the swaps, which an overflow may have spoilt.
template <class Integer>
void followSwaps(Queue &gpu, Views<Integer, 1> swaps, Permutations p) {
  forEach(gpu, {p.size()}, [=] __device__(Index i) {
    Index row = i;
    for (Index k = i < swaps.size() ? i : swaps.size() - 1; k >= 0; --k)
      if (const Index other = swaps[k] - 1; other >= k && other < p.size())
        row = row == k ? other : (row == other ? k : row);
    p(i) = static_cast<std::int32_t>(row);
  });
}

template <class T>
void factorSquares(Queue &gpu, Views<T, 2> a, Permutations p) {
  const Index n = a.extent(0);
  Scratch scratch(gpu);
  const Staged matrix(scratch, a, Order::ByColumns);
  const auto swaps = scratch.array<int>(n);
  callFor<T>("a batch of getrf", cublasSgetrfBatched, cublasDgetrfBatched, blas(gpu), n,
             listAddresses(scratch, matrix.view()), matrix.ld(), swaps.data(),
             scratch.array<int>().data(), gpu.problems().count);
  matrix.commit();
  followSwaps(gpu, swaps, p);
}

/// The libraries have no batches of tall matrices, so a team takes each.
template <class T>
void factorTall(Queue &gpu, Views<T, 2> a, Permutations p) {
  const Index m = a.extent(0);
  const Index n = a.extent(1);
  forEachTeam(gpu, 1, m, [=] __device__(Team team, Index) {
    team.forEach(0, m, [&](Index i) { p(i) = static_cast<std::int32_t>(i); });
    for (Index k = 0; k < n; ++k) {
      const auto size = [&](Index i) { return Largest{fabs(a(i, k)), i - k}; };
      const Index pivot = k + team.sum<Largest>(k, m, size).position;
      if (team.isLeader())
        std::swap(p(k), p(pivot));
      team.forEach(0, n, [&](Index j) { std::swap(a(k, j), a(pivot, j)); });
      team.forEach(k + 1, m, [&](Index i) {
        const T factor = a(i, k) /= a(k, k) != 0 ? a(k, k) : 1;
        for (Index j = k + 1; j < n; ++j)
          a(i, j) -= factor * a(k, j);
      });
    }
  });
}

} // namespace

/// `info` can only report a zero pivot, which the caller finds.
template <class T>
void factorLu(Queue &gpu, Views<T, 2> a, Permutations p) {
  const Index m = a.extent(0);
  const Index n = a.extent(1);
  if (takesBatchedRoutine(gpu, m))
    return (m == n ? factorSquares<T> : factorTall<T>)(gpu, a, p);
  Scratch scratch(gpu);
  const auto swaps = scratch.array<std::int64_t>(n);
  const Staged matrix(scratch, a, Order::ByColumns);
  // The query takes no pivots.
  const auto query = [](auto handle, auto parameters, auto rows, auto columns, auto type, auto data,
                        auto ld, auto /*swaps*/, auto... rest) {
    return cusolverDnXgetrf_bufferSize(handle, parameters, rows, columns, type, data, ld, rest...);
  };
  callSolver(gpu, "getrf", query, cusolverDnXgetrf, scratch.array<int>(), m, n, dataType<T>,
             matrix.view(), matrix.ld(), swaps, dataType<T>);
  matrix.commit();
  followSwaps(gpu, swaps, p);
}

template <class T>
void lu(Queue &gpu, Views<T, 2> a, Permutations p, const char *subject) {
  const Index n = p.size();
  if (n == 0)
    return;
  checkFinite(gpu, a, Part::All, subject);
  factorLu(gpu, a, p);
  Scratch scratch(gpu);
  const auto terms = scratch.array<double>(n);
  sumRows(
      gpu, a,
      [=] __device__(Index k, Index j) { return j < k ? fabs(double{a(k, j)} * a(j, k)) : 0; },
      [=] __device__(Index k, double sizes) { terms(k) = sizes; });
  checkWeakestPivot<T>(
      gpu, n, alarm(gpu, subject, dense::singular),
      [=] __device__(Index k) { return fabs(a(k, k)) / terms(k); },
      [=] __device__(Team team, Index count, View<double, 2> work) {
        errorGrowth(team, unitLower(a.own()), count, n, &work(0, 0), &work(0, 1));
        errorGrowth(team, transposed(upper(a.own())), count, n, &work(0, 0), &work(0, 2));
        return sqrt(team.sum(0, count, [&](Index k) { return work(k, 1) * work(k, 2); }));
      });
}

template <class T>
void product(Queue &gpu, Inputs<T, 1> x, Views<T, 0> result) {
  product(
      gpu, {x.size()}, [=] __device__(Index i) { return x(i); },
      [=] __device__(T all) { result() = all; });
}

template <class T>
void det(Queue &gpu, Inputs<T, 2> a, Views<T, 0> result) {
  const Index n = a.extent(0);
  Scratch scratch(gpu);
  const auto factors = scratch.array<T>(n, n);
  const auto p = scratch.array<std::int32_t>(n);
  const auto sign = scratch.array<T>();
  copy(gpu, a, factors);
  if (n > 0)
    factorLu(gpu, factors, p);
  luSign(gpu, diagonal(factors), p, sign);
  product(gpu, diagonal(factors), result);
  // cuSOLVER can lose a NaN. One that is multiplied by zero, as an infinity is too, stays one.
  sum(
      gpu, {n, n}, [=] __device__(Index i, Index j) { return 0 * a(i, j); },
      [=] __device__(T zero) {
        result() = (sign() * fabs(result())) + (isinf(result()) ? 0 : zero);
      });
}

TEXC_INSTANTIATE(product);
TEXC_INSTANTIATE(det);
TEXC_INSTANTIATE(factorLu);
TEXC_INSTANTIATE(lu);

} // namespace texc::cuda
