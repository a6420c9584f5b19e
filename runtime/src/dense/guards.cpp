#include "texc/guards.hpp"

#include "dense/pivots.hpp"
#include "dense/scratch.hpp"
#include "instantiate.hpp"
#include "texc/blas.hpp"

#include <cmath>

namespace texc {
using namespace dense;
namespace {

thread_local Fallbacks recorded;

template <class T>
constexpr double epsilon = std::numeric_limits<T>::epsilon();

/// SplitMix64, of an element's subscripts.
std::uint64_t hash(Index i, Index j, std::uint64_t stream) {
  std::uint64_t bits = ((i * 64ULL) + (j * 2ULL) + stream + 1) * 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31U);
}

/// Squares of rows' errors over what each may have, added up and at their largest.
struct Excess {
  double total = 0;
  double largest = 0;
};

template <class T>
Excess measureRows(View<const T, 2> actual, View<const T, 2> expected,
                   View<const T, 2> sensitivity) {
  Excess excess;
  for (Index i = 0; i < actual.extent(0); ++i) {
    double scale = std::numeric_limits<T>::min();
    for (Index j = 0; j < actual.extent(1); ++j)
      scale = std::max<double>({scale, std::abs(expected(i, j)), std::abs(sensitivity(i, j))});
    const auto square = [&](double value) { return (value / scale) * (value / scale); };
    double error = 0;
    double allowed = 0;
    for (Index j = 0; j < actual.extent(1); ++j) {
      error += square(double{actual(i, j)} - expected(i, j));
      allowed += square(expected(i, j)) + square(sensitivity(i, j));
    }
    const double ratio = error / std::max(allowed, 1.0);
    excess = {excess.total + ratio, std::max(excess.largest, ratio)};
  }
  return excess;
}

template <class T>
void compare(View<const T, 2> actual, View<const T, 2> expected, View<const T, 2> sensitivity,
             const char *subject) {
  // In units of epsilon. A single row gets more room, since a few columns measure it only roughly.
  constexpr double typicalLimit = 12;
  constexpr double worstLimit = 150;
  const auto [total, largest] = measureRows(actual, expected, sensitivity);
  const auto rows = static_cast<double>(actual.extent(0));
  // An operator that has no correct digit cannot vouch for its own sensitivity.
  const bool isMeaningful = 32 * epsilon<T> * norm(sensitivity) <= norm(expected);
  if (!(std::sqrt(total) <= typicalLimit * epsilon<T> * std::sqrt(rows) &&
        std::sqrt(largest) <= worstLimit * epsilon<T> && isMeaningful))
    fail(subject, "is not inverted accurately by the cheap way");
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
  // Both ratios fall short of the norms that they estimate, and a solve blurs the smallest value.
  constexpr double margin = 16;
  const double cutoff = margin * epsilon<T> * std::max<Index>(once.extent(0), 8);
  const double condition =
      double{norm(twice)} / norm(once) * (double{norm(solvedTwice)} / norm(solvedOnce));
  if (!(condition > 0 && condition <= std::min(limit, 1 / cutoff)))
    fail(subject, "is too ill conditioned for the cheap way");
}

} // namespace

template <class T>
void probe(View<T, 2> p) {
  forEachElement(p, Part::All, [=](Index i, Index j) {
    const std::uint64_t bits = hash(i, j, 0);
    const double magnitude = 0.5 + (0x1p-54 * static_cast<double>(bits >> 11U));
    p(i, j) = static_cast<T>(bits % 2 == 0 ? magnitude : -magnitude);
  });
}

template <class T>
void scramble(Input<T, 2> a, View<T, 2> b) {
  forEachElement(b, Part::All,
                 [=](Index i, Index j) { b(i, j) = hash(i, j, 1) % 2 == 0 ? a(i, j) : -a(i, j); });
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
  // Squares near the bottom of the range have lost digits to underflow.
  const double shortest = std::sqrt(std::numeric_limits<T>::min() / epsilon<T>);
  bool isInRange = true;
  for (Index i = 0; i < n; ++i) {
    isInRange &= lengths(i) >= shortest;
    x(i) *= lengths(i);
  }
  // Half a step of inverse iteration, and the other half: their ratio is a Rayleigh quotient.
  trsv(1, l, x);
  const double half = norm(x);
  trsv(1, transposed(l), x);
  for (Index i = 0; i < n; ++i)
    x(i) *= lengths(i);
  const double whole = norm(x);
  if (!(isInRange && whole * whole * std::sqrt(epsilon<T>) <= half * half))
    fail(subject, "is too ill conditioned for the normal equations");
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
  const double limit = 16 * epsilon<T> * std::sqrt(static_cast<double>(n));
  for (Index i = 0; i < n; ++i)
    if (!(weights(p(i)) * std::abs(factored(i) - direct(p(i))) <= limit))
      fail(subject, "is not semidefinite to working precision");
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
