// Permutations, held as row numbers.
#include "dense/pivots.hpp"
#include "dense/scratch.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"

#include <atomic>

namespace texc {
using namespace dense;
namespace {

template <class T>
void findOnes(View<const T, 2> a, RowNumbers p, const char *subject) {
  const Index n = p.size();
  for (Index i = 0; i < n; ++i)
    p(i) = -1;
  std::atomic<Index> nonzeros = 0;
  forEachElement(a, Part::All, [a, p, &nonzeros](Index i, Index j) {
    if (a(i, j) != 0 && nonzeros++ < p.size() && a(i, j) == 1)
      std::atomic_ref(p(i)).store(static_cast<std::int32_t>(j), std::memory_order_relaxed);
  });
  Scratch scratch;
  const auto taken = scratch.array<bool>(n);
  std::fill_n(taken.data(), n, false);
  for (Index i = 0; i < n; ++i) {
    if (nonzeros != n || p(i) < 0 || taken(p(i)))
      fail(subject, notPermutation);
    taken(p(i)) = true;
  }
}

} // namespace

void findPermutation(View<const float, 2> a, RowNumbers p, const char *subject) {
  findOnes(a, p, subject);
}

void findPermutation(View<const double, 2> a, RowNumbers p, const char *subject) {
  findOnes(a, p, subject);
}

template <class T>
void gatherRows(Scalar<T> alpha, RowNumbersInput p, Input<T, 2> b, View<T, 2> c) {
  const auto move = [=](Index i, Index j) { c(i, j) = alpha * b(p(i), j); };
  if (runsAlongRows(b) == runsAlongRows(c))
    return forEachElement(c, Part::All, move);
  // One of the two runs along rows. A narrow panel uses whole cache lines of both.
  forEachRange(c.extent(1), 16, c.size(), [=](Range columns) {
    for (Index i = 0; i < c.extent(0); ++i)
      for (Index j = columns.begin; j < columns.end; ++j)
        move(i, j);
  });
}

template <class T>
void scatterRows(Scalar<T> alpha, RowNumbersInput p, Input<T, 2> b, View<T, 2> c) {
  Scratch scratch;
  const auto inverse = scratch.array<std::int32_t>(p.size());
  for (std::int32_t i = 0; i < p.size(); ++i)
    inverse(p(i)) = i;
  gatherRows(alpha, inverse, b, c);
}

TEXC_INSTANTIATE(gatherRows);
TEXC_INSTANTIATE(scatterRows);

} // namespace texc
