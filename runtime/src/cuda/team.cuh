// Kernels in which a block of threads takes the steps of a sequential algorithm together.
#pragma once

#include "texc/cuda/loops.cuh"

namespace texc::cuda {

/// All threads of a block must call its members together. Each ends with a barrier.
struct Team {
  static constexpr int mostThreads = 512;

  __device__ bool isLeader() const { return threadIdx.x == 0; }
  __device__ void meet() const { __syncthreads(); }

  template <class Body>
  __device__ void forEach(Index begin, Index end, const Body &body) const {
    for (Index i = begin + threadIdx.x; i < end; i += blockDim.x)
      body(i);
    meet();
  }

  /// Runs `body(i, j)` for the rows [top, bottom) of the columns [left, right).
  template <class Body>
  __device__ void forEach(Index top, Index bottom, Index left, Index right,
                          const Body &body) const {
    const Index rows = bottom - top;
    forEach(0, rows * (right - left),
            [&](Index at) { body(top + (at % rows), left + (at / rows)); });
  }

  /// Every thread gets the total of `term(i)`.
  template <class Total = double, class Term>
  __device__ Total sum(Index begin, Index end, const Term &term) const {
    Total own{};
    for (Index i = begin + threadIdx.x; i < end; i += blockDim.x)
      own = own + term(i);
    return combine(own);
  }

private:
  template <class Total>
  __device__ Total combine(Total own) const {
    Total *const totals = detail::sharedArray<Total, mostThreads>();
    totals[threadIdx.x] = own;
    meet();
    for (unsigned half = blockDim.x / 2; half > 0; half /= 2)
      forEach(0, half, [&](Index i) { totals[i] = totals[i] + totals[i + half]; });
    own = totals[0];
    meet();
    return own;
  }
};

template <class Body>
__global__ void __launch_bounds__(Team::mostThreads) teamKernel(Body body) {
  body(Team(), Index{blockIdx.x});
}

/// Runs `body(team, number)` for each of `count` teams, whose steps have about `width` elements.
template <class Body>
void forEachTeam(Queue &gpu, Index count, Index width, Body body) {
  if (count > 0)
    detail::launch(gpu, teamKernel<Body>, static_cast<unsigned>(count),
                   detail::threadsFor(width, Team::mostThreads), body);
}

} // namespace texc::cuda
