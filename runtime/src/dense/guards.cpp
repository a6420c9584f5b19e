#include "texc/guards.hpp"

#include "dense/blocks.hpp"
#include "dense/scratch.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"
#include "texc/probes.hpp"

#include <cmath>

namespace texc {
using namespace dense;
namespace {

thread_local Fallbacks recorded;

template <class T>
void compare(View<const T, 2> actual, View<const T, 2> expected, View<const T, 2> sensitivity,
             const char *subject) {
  detail::testCloseness(actual, expected, sensitivity, norm(expected), norm(sensitivity), subject)
      .orThrow();
}

/// The lengths of the rows of L, which are the roots of the diagonal of L L'.
template <class T>
void measureRows(Triangle<T> l, View<T, 1> lengths) {
  const Index n = lengths.size();
  std::fill_n(lengths.data(), n, T{0});
  for (Index j = 0; j < n; ++j)
    for (Index i = j; i < n; ++i)
      lengths[i] += l.array(i, j) * l.array(i, j);
  for (Index i = 0; i < n; ++i)
    lengths[i] = std::sqrt(lengths[i]);
}

template <class T>
void compareNorms(double limit, View<const T, 2> once, View<const T, 2> twice,
                  View<const T, 2> solvedOnce, View<const T, 2> solvedTwice, const char *subject) {
  if (once.size() == 0)
    return;
  const double condition =
      double{norm(twice)} / norm(once) * (double{norm(solvedTwice)} / norm(solvedOnce));
  detail::testCondition<T>(condition, limit, once.extent(0), subject).orThrow();
}

} // namespace

template <class T>
void probe(View<T, 2> p) {
  forEachElement(p, Part::All,
                 [=](Index i, Index j) { p(i, j) = static_cast<T>(detail::probeElement(i, j)); });
}

template <class T>
void scramble(Input<T, 2> a, View<T, 2> b) {
  forEachElement(b, Part::All,
                 [=](Index i, Index j) { b(i, j) = detail::isFlipped(i, j) ? -a(i, j) : a(i, j); });
}

void expectClose(View<const float, 2> actual, View<const float, 2> expected,
                 View<const float, 2> sensitivity, const char *subject) {
  compare(actual, expected, sensitivity, subject);
}

void expectClose(View<const double, 2> actual, View<const double, 2> expected,
                 View<const double, 2> sensitivity, const char *subject) {
  compare(actual, expected, sensitivity, subject);
}

template <class T>
void expectConditioned(Triangle<T> l, const char *subject) {
  const Index n = l.array.extent(0);
  Scratch scratch;
  const auto lengths = scratch.array<T>(n);
  const auto x = scratch.array<T>(n);
  measureRows(l, lengths);
  probe(column(x));
  T shortest = std::numeric_limits<T>::infinity();
  for (Index i = 0; i < n; ++i) {
    shortest = std::min(shortest, lengths(i));
    x(i) *= lengths(i);
  }
  trsv(1, l, x);
  const double half = norm(x);
  trsv(1, transposed(l), x);
  for (Index i = 0; i < n; ++i)
    x(i) *= lengths(i);
  detail::expect(detail::keepsHalfTheDigits<T>(shortest, half, norm(x)), detail::illConditioned,
                 subject)
      .orThrow();
}

template <class T>
void expectFactor(Input<T, 2> s, Triangle<T> l, RowNumbersInput p, const char *subject) {
  const Index n = p.size();
  Scratch scratch;
  const auto weights = scratch.array<T>(n);
  const auto x = scratch.array<T>(n);
  const auto direct = scratch.array<T>(n);
  const auto factored = scratch.array<T>(n);
  probe(column(x));
  for (Index i = 0; i < n; ++i) {
    weights(i) = 1 / std::sqrt(std::max(s(i, i), std::numeric_limits<T>::min()));
    x(i) *= weights(i);
  }
  symv(1, s, x, 0, direct);
  gatherRows(1, p, column(x), column(factored));
  trmv(1, transposed(l), factored);
  trmv(1, l, factored);
  detail::testImages<T>(weights, direct, factored, p, subject).orThrow();
}

void expectFullRank(float limit, View<const float, 2> once, View<const float, 2> twice,
                    View<const float, 2> solvedOnce, View<const float, 2> solvedTwice,
                    const char *subject) {
  compareNorms(limit, once, twice, solvedOnce, solvedTwice, subject);
}

void expectFullRank(double limit, View<const double, 2> once, View<const double, 2> twice,
                    View<const double, 2> solvedOnce, View<const double, 2> solvedTwice,
                    const char *subject) {
  compareNorms(limit, once, twice, solvedOnce, solvedTwice, subject);
}

const Fallbacks &fallbacks() { return recorded; }

void recordFallback(const Breakdown &cause) { recorded = {recorded.count + 1, cause.what()}; }

void recordFallback(const Status &cause) { recorded = {recorded.count + 1, cause.message()}; }

void refuse(const char *message) { throw Error(message); }

int choosePlan(std::initializer_list<double> costs) {
  const double *cheapest = std::ranges::min_element(costs);
  return *cheapest < *costs.begin() / 2 ? static_cast<int>(cheapest - costs.begin()) : 0;
}

TEXC_INSTANTIATE(probe);
TEXC_INSTANTIATE(scramble);
TEXC_INSTANTIATE(expectConditioned);
TEXC_INSTANTIATE(expectFactor);

} // namespace texc
