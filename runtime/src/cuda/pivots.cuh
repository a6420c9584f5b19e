// What the factorizations share: calls of cuSOLVER, and the test of dense/pivots.hpp.
#pragma once

#include "cuda/matrices.cuh"
#include "cuda/team.cuh"

namespace texc::cuda {

/// Calls one of cuSOLVER's generic routines with the workspace that `query` asks for. It leaves
/// `info` on the device.
template <class Query, class Routine, class... Arguments>
void callGeneric(Queue &gpu, const char *name, Query query, Routine routine, int *info,
                 Arguments... arguments) {
  const cusolverDnHandle_t handle = solver(gpu);
  detail::StreamState &state = gpu.state();
  std::size_t deviceBytes = 0;
  std::size_t hostBytes = 0;
  check(query(handle, state.solverParameters, arguments..., &deviceBytes, &hostBytes), name);
  std::vector<std::byte> &host = state.solverHostWorkspace;
  if (hostBytes > host.size()) {
    // Work that is queued may still be using it.
    check(cudaStreamSynchronize(gpu.stream()), "running a kernel");
    host.resize(hostBytes);
  }
  const OnlyOnce once(gpu);
  Scratch scratch(gpu);
  check(routine(handle, state.solverParameters, arguments...,
                scratch.array<std::byte>(deviceBytes).data(), deviceBytes, host.data(), hostBytes,
                info),
        name);
}

auto argumentFor(Index /*problem*/, auto argument) { return argument; }

template <class T, std::size_t Rank>
T *argumentFor(Index problem, Views<T, Rank> arrays) {
  return arrays.of(problem).data();
}

/// Calls it for one problem after another, with its own arrays.
template <class Query, class Routine, class... Arguments>
void callSolver(Queue &gpu, const char *name, Query query, Routine routine, Views<int, 0> info,
                Arguments... arguments) {
  for (Index problem = 0; problem < gpu.problems().count; ++problem)
    callGeneric(gpu, name, query, routine, argumentFor(problem, info),
                argumentFor(problem, arguments)...);
}

void expectZero(Queue &gpu, Views<int, 0> info, Alarm otherwise);

/// LU with partial pivoting, of an A that is not empty and not wide.
template <class T>
void factorLu(Queue &gpu, Views<T, 2> a, Permutations p);

/// As `dense::errorGrowth`, for the leading `count` rows of an L that has `width` subdiagonals.
/// `work` is overwritten.
template <class T>
__device__ void errorGrowth(Team team, Triangle<T> l, Index count, Index width, double *work,
                            double *growth) {
  team.forEach(0, count, [&](Index p) {
    work[p] = p + 1 == count ? 1 : 0;
    growth[p] = 0;
  });
  for (Index i = count - 1; i >= 0; --i) {
    const double last = work[i];
    const double y = l.isUnit ? last : last / l.array(i, i);
    team.forEach(i > width ? i - width : 0, i + 1, [&](Index p) {
      const double term = p == i ? last : y * l.array(i, p);
      growth[p] += term * term;
      if (p < i)
        work[p] -= term;
    });
  }
}

template <class T>
__device__ double totalErrorGrowth(Team team, Triangle<T> l, Index count, Index width,
                                   View<double, 2> work) {
  errorGrowth(team, l, count, width, &work(0, 0), &work(0, 1));
  return team.sum(0, count, [&](Index p) { return work(p, 1); });
}

/// One team looks at the weakest pivot, and the other at the last.
template <class T, class Strength, class Error>
__global__ void __launch_bounds__(Team::mostThreads)
    pivotKernel(Strength strength, Error error, Views<double, 3> work, Alarm singular) {
  const Team team;
  const Index n = work.extent(0);
  const Largest weakest = team.sum<Largest>(0, n, [&](Index k) {
    const double ratio = strength(k);
    return Largest{ratio > 0 ? 1 / ratio : INFINITY, -k};
  });
  const Index k = blockIdx.x == 0 ? -weakest.position : n - 1;
  if (weakest.size * dense::weakRatio<T> < 1 || (blockIdx.x == 1 && k == -weakest.position))
    return;
  const View<double, 2> own(&work(0, 0, blockIdx.x), {n, work.extent(1)}, {1, n});
  if ((isinf(weakest.size) || !(dense::noise<T> * error(team, k + 1, own) < 1)) && team.isLeader())
    singular.raise();
}

/// Raises an alarm if one of `n` pivots is noise. `strength(k)` is a pivot over its terms, and
/// `error(team, count, work)` the relative error of the last of `count`, in units of rounding.
/// `work` has three columns of `n`.
template <class T, class Strength, class Error>
void checkWeakestPivot(Queue &gpu, Index n, Alarm singular, Strength strength, Error error) {
  Scratch scratch(gpu);
  if (n > 0)
    detail::launch(gpu, pivotKernel<T, Strength, Error>, 2,
                   detail::threadsFor(n, Team::mostThreads), strength, error,
                   scratch.array<double>(n, 3, 2), singular);
}

/// For an L with `width` subdiagonals, of a matrix whose diagonal was `original`.
template <class T>
void checkCholesky(Queue &gpu, Views<T, 2> l, Index width, Views<T, 1> original, Alarm indefinite);

} // namespace texc::cuda
