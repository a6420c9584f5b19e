// Checks of what a factorization is given, and of what it leaves.
#include "cuda/pivots.cuh"

namespace texc::cuda {

void expectZero(Queue &gpu, Views<int, 0> info, Alarm otherwise) {
  once(gpu, [=] __device__() {
    if (info() != 0)
      otherwise.raise();
  });
}

template <class T>
void checkFinite(Queue &gpu, Views<T, 2> a, Part part, const char *subject) {
  const Alarm notFinite = alarm(gpu, subject, dense::notFinite);
  forEachElement(gpu, a, part, [=] __device__(Index i, Index j) {
    if (!isfinite(a(i, j))) {
      notFinite.raise();
      a(i, j) = 0;
    }
  });
}

template <class T>
void checkPivots(Queue &gpu, Inputs<T, 1> pivots, const char *subject) {
  const Alarm singular = alarm(gpu, subject, dense::singular);
  const Alarm notFinite = alarm(gpu, subject, dense::notFinite);
  forEach(gpu, {pivots.size()}, [=] __device__(Index i) {
    if (pivots(i) == 0 || isnan(pivots(i)))
      (pivots(i) == 0 ? singular : notFinite).raise();
  });
}

template <class T>
void checkCholesky(Queue &gpu, Views<T, 2> l, Index width, Views<T, 1> original, Alarm indefinite) {
  checkWeakestPivot<T>(
      gpu, original.size(), indefinite,
      [=] __device__(Index k) { return double{l(k, k)} * l(k, k) / original(k); },
      [=] __device__(Team team, Index count, View<double, 2> work) {
        return totalErrorGrowth(team, lower(l.own()), count, width, work);
      });
}

TEXC_INSTANTIATE(checkFinite);
TEXC_INSTANTIATE(checkPivots);
TEXC_INSTANTIATE(checkCholesky);

} // namespace texc::cuda
