// Cholesky factorizations of definite and semidefinite matrices.
#include "cuda/pivots.cuh"

namespace texc::cuda {
namespace {

template <class T>
void factorDefinite(Queue &gpu, Views<T, 2> s, Alarm indefinite) {
  const Index n = s.extent(0);
  if (n == 0)
    return;
  Scratch scratch(gpu);
  const auto original = scratch.array<T>(n);
  copy(gpu, diagonal(s), original);
  const auto info = scratch.array<int>();
  const bool isBatched = takesBatchedRoutine(gpu, n);
  // The routine for batches overwrites the other triangle.
  const Staged matrix(scratch, s, isBatched ? Order::Copied : Order::ByColumns, Part::Lower);
  if (isBatched)
    callFor<T>("a batch of potrf", cusolverDnSpotrfBatched, cusolverDnDpotrfBatched, solver(gpu),
               matrix.uplo(), n, listAddresses(scratch, matrix.view()), n, info.data(),
               gpu.problems().count);
  else
    callSolver(gpu, "potrf", cusolverDnXpotrf_bufferSize, cusolverDnXpotrf, info, matrix.uplo(), n,
               dataType<T>, matrix.view(), matrix.ld(), dataType<T>);
  expectZero(gpu, info, indefinite);
  checkCholesky(gpu, matrix.view(), n, original, indefinite);
  matrix.commit();
}

/// Cholesky with diagonal pivoting, which cuSOLVER lacks, by one team. It follows
/// dense/cholesky.cpp.
template <class T>
struct Semidefinite {
  /// Tells whether what the factor leaves out is within `tolerance` of the largest element.
  __device__ bool factor(Team team, bool equilibrates, double tolerance) const {
    const Index n = p.size();
    const auto root = [&](Index i) {
      return equilibrates ? unitNear(sqrt(fmax(original(i, i), std::numeric_limits<T>::min())))
                          : T{1};
    };
    team.forEach(0, n, 0, n, [&](Index i, Index j) {
      work(i, j) = (i >= j ? original(i, j) : original(j, i)) / root(i) / root(j);
    });
    team.forEach(0, n, [&](Index i) { p(i) = static_cast<std::int32_t>(i); });
    const double largest = findPivot(team, 0).size;
    Index rank = 0;
    for (; rank < n; ++rank) {
      const Largest pivot = findPivot(team, rank);
      if (pivot.size <= dense::negligiblePivot<T>(n) * largest)
        break;
      exchange(team, rank, pivot.position);
      eliminate(team, rank, static_cast<T>(sqrt(pivot.size)));
    }
    team.forEach(0, n, 0, n, [&](Index i, Index j) {
      if (i >= j)
        l(i, j) = j < rank ? work(i, j) * root(p(i)) : 0;
    });
    const Index rest = n - rank;
    return team.sum(0, rest * rest, [&](Index at) {
      return fabs(work(rank + (at % rest), rank + (at / rest))) <= tolerance * largest ? 0 : 1;
    }) == 0;
  }

  __device__ Largest findPivot(Team team, Index first) const {
    return team.sum<Largest>(first, p.size(), [&](Index i) { return Largest{work(i, i), i}; });
  }

  __device__ void exchange(Team team, Index a, Index b) const {
    team.forEach(0, p.size(), [&](Index j) { std::swap(work(a, j), work(b, j)); });
    team.forEach(0, p.size(), [&](Index i) { std::swap(work(i, a), work(i, b)); });
    team.forEach(0, 1, [&](Index) { std::swap(p(a), p(b)); });
  }

  __device__ void eliminate(Team team, Index k, T pivot) const {
    const Index n = p.size();
    team.forEach(k, n, [&](Index i) { work(i, k) = i == k ? pivot : work(i, k) / pivot; });
    team.forEach(k + 1, n, k + 1, n,
                 [&](Index i, Index j) { work(i, j) -= work(i, k) * work(j, k); });
  }

  Views<T, 2> original;
  /// Both triangles, so that rows and columns are exchanged whole.
  Views<T, 2> work;
  Views<T, 2> l;
  Permutations p;
};

} // namespace

template <class T>
void cholesky(Queue &gpu, Views<T, 2> s, const char *subject) {
  checkFinite(gpu, s, Part::Lower, subject);
  factorDefinite(gpu, s, alarm(gpu, subject, dense::notPositiveDefinite));
}

/// Most matrices that may be singular are not, and then the team has nothing to do.
template <class T>
void pivotedCholesky(Queue &gpu, Views<T, 2> s, Permutations p, const char *subject) {
  const Index n = p.size();
  Scratch scratch(gpu);
  const Semidefinite<T> pivoted{scratch.array<T>(n, n), scratch.array<T>(n, n), s, p};
  const auto singular = scratch.array<Failure>();
  clear(gpu, singular);
  checkFinite(gpu, s, Part::Lower, subject);
  copyPart(gpu, s, pivoted.original, Part::Lower);
  factorDefinite(gpu, s, {singular});
  const Alarm indefinite = alarm(gpu, subject, dense::notSemidefinite);
  const double strict = dense::noise<T> * std::sqrt(static_cast<double>(n));
  const double lenient = std::sqrt(dense::epsilon<T>);
  forEachTeam(gpu, 1, n * n, [=] __device__(Team team, Index) {
    if (singular().precedence == 0)
      team.forEach(0, n, [&](Index i) { p(i) = static_cast<std::int32_t>(i); });
    else if (!pivoted.factor(team, true, strict) && !pivoted.factor(team, false, lenient) &&
             team.isLeader())
      indefinite.raise();
  });
}

TEXC_INSTANTIATE(cholesky);
TEXC_INSTANTIATE(pivotedCholesky);

} // namespace texc::cuda
