#include "dense/pivots.hpp"

#include "dense/scratch.hpp"
#include "dense/sums.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/lapack.hpp"

#include <atomic>
#include <string>

namespace texc {
namespace dense {

void fail(const char *subject, const char *complaint) {
  throw Breakdown(std::string(subject ? subject : "the matrix") + " " + complaint);
}

template <class T>
void checkFinite(View<const T, 2> a, Part part, const char *subject) {
  std::atomic<bool> finite = true;
  forEachElement(a, part, [a, &finite](Index i, Index j) {
    if (!std::isfinite(a(i, j)))
      finite = false;
  });
  if (!finite)
    fail(subject, notFinite);
}

template <class T>
void errorGrowth(Triangle<const T> l, View<double, 1> result) {
  const Index n = result.size();
  Scratch scratch;
  const auto y = scratch.array<T>(n);
  std::fill_n(y.data(), n, T{0});
  y(n - 1) = 1;
  trsv(1, transposed(l), y);
  forEachRange(n, 16, n * n, [=](Range columns) {
    for (Index p = columns.begin; p < columns.end; ++p)
      result(p) = sumOver({p, n}, [&](Index i) {
        const double term = double{y(i)} * (i == p && l.isUnit ? 1 : l.array(i, p));
        return term * term;
      });
  });
}

template <class T>
double totalErrorGrowth(Triangle<const T> l) {
  Scratch scratch;
  const auto growth = scratch.array<double>(l.array.extent(0));
  errorGrowth(l, growth);
  return total(growth);
}

TEXC_INSTANTIATE(checkFinite);
TEXC_INSTANTIATE(errorGrowth);
TEXC_INSTANTIATE(totalErrorGrowth);

namespace {

template <class T>
void checkNonzero(View<const T, 1> pivots, const char *subject) {
  for (Index i = 0; i < pivots.size(); ++i)
    if (pivots(i) == 0 || std::isnan(pivots(i)))
      fail(subject, pivots(i) == 0 ? singular : notFinite);
}

} // namespace
} // namespace dense

void checkPivots(View<const float, 1> pivots, const char *subject) {
  dense::checkNonzero(pivots, subject);
}

void checkPivots(View<const double, 1> pivots, const char *subject) {
  dense::checkNonzero(pivots, subject);
}

} // namespace texc
