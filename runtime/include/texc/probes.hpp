// The probes and the limits of the guards, which the library shares with the kernels for fixed
// sizes and with those of a GPU.
#pragma once

#include "texc/status.hpp"

#include <cmath>
#include <cstdint>
#include <limits>

#ifdef __CUDACC__
#define TEXC_ON_BOTH __host__ __device__
#else
#define TEXC_ON_BOTH
#endif

namespace texc::detail {

template <class T>
constexpr double epsilon = std::numeric_limits<T>::epsilon();

/// SplitMix64, of an element's subscripts.
constexpr std::uint64_t hashElement(Index i, Index j, std::uint64_t stream) {
  std::uint64_t bits = ((i * 64ULL) + (j * 2ULL) + stream + 1) * 0x9e3779b97f4a7c15ULL;
  bits = (bits ^ (bits >> 30U)) * 0xbf58476d1ce4e5b9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94d049bb133111ebULL;
  return bits ^ (bits >> 31U);
}

constexpr double probeElement(Index i, Index j) {
  const std::uint64_t bits = hashElement(i, j, 0);
  const double magnitude = 0.5 + (0x1p-54 * static_cast<double>(bits >> 11U));
  return bits % 2 == 0 ? magnitude : -magnitude;
}

constexpr bool isFlipped(Index i, Index j) { return hashElement(i, j, 1) % 2 != 0; }

constexpr Status expect(bool holds, const char *complaint, const char *subject, Index problem = 0) {
  return holds ? Status() : Status{TEXC_FAILED, "$ $", {subject, complaint}, {}, problem};
}

/// The square of a row's error over what it may have.
template <class T>
TEXC_ON_BOTH double measureRow(View<const T, 2> actual, View<const T, 2> expected,
                               View<const T, 2> sensitivity, Index i) {
  double scale = std::numeric_limits<T>::min();
  for (Index j = 0; j < actual.extent(1); ++j)
    scale =
        std::max<double>(scale, std::max(std::abs(expected(i, j)), std::abs(sensitivity(i, j))));
  const auto square = [&](double value) { return (value / scale) * (value / scale); };
  double error = 0;
  double allowed = 0;
  for (Index j = 0; j < actual.extent(1); ++j) {
    error += square(double{actual(i, j)} - expected(i, j));
    allowed += square(expected(i, j)) + square(sensitivity(i, j));
  }
  return error / std::max(allowed, 1.0);
}

inline constexpr const char *notClose = "is not inverted accurately by the cheap way";

/// `total` and `largest` are those of `measureRow` over the rows.
template <class T>
TEXC_ON_BOTH bool isClose(double total, double largest, Index rows, double expectedNorm,
                          double sensitivityNorm) {
  // In units of epsilon. A single row gets more room, since a few columns measure it only roughly.
  constexpr double typicalLimit = 12;
  constexpr double worstLimit = 150;
  // An operator that has no correct digit cannot vouch for its own sensitivity.
  const bool isMeaningful = 32 * epsilon<T> * sensitivityNorm <= expectedNorm;
  return std::sqrt(total) <= typicalLimit * epsilon<T> * std::sqrt(static_cast<double>(rows)) &&
         std::sqrt(largest) <= worstLimit * epsilon<T> && isMeaningful;
}

template <class T>
Status testCloseness(View<const T, 2> actual, View<const T, 2> expected,
                     View<const T, 2> sensitivity, double expectedNorm, double sensitivityNorm,
                     const char *subject) {
  double total = 0;
  double largest = 0;
  for (Index i = 0; i < actual.extent(0); ++i) {
    const double excess = measureRow(actual, expected, sensitivity, i);
    total += excess;
    largest = std::max(largest, excess);
  }
  return expect(isClose<T>(total, largest, actual.extent(0), expectedNorm, sensitivityNorm),
                notClose, subject);
}

inline constexpr const char *unfitForCheapWay = "is too ill conditioned for the cheap way";

/// `condition` comes from two steps of the power method, on a matrix and on its inverse.
template <class T>
constexpr bool suitsCheapWay(double condition, double limit, Index order) {
  // Both steps fall short of the norms that they estimate, and a solve blurs the smallest value.
  constexpr double margin = 16;
  const double cutoff = margin * epsilon<T> * static_cast<double>(std::max<Index>(order, 8));
  return condition > 0 && condition <= std::min(limit, 1 / cutoff);
}

template <class T>
Status testCondition(double condition, double limit, Index order, const char *subject) {
  return expect(suitsCheapWay<T>(condition, limit, order), unfitForCheapWay, subject);
}

inline constexpr const char *illConditioned = "is too ill conditioned for the normal equations";

/// `half` and `whole` are a probe's norms after half a step of inverse iteration and after all of
/// it, so their ratio is a Rayleigh quotient. `shortest` is the least length of a row of the
/// factor.
template <class T>
TEXC_ON_BOTH bool keepsHalfTheDigits(double shortest, double half, double whole) {
  // Squares near the bottom of the range have lost digits to underflow.
  return shortest >= std::sqrt(std::numeric_limits<T>::min() / epsilon<T>) &&
         whole * whole * std::sqrt(epsilon<T>) <= half * half;
}

/// Compares what a matrix and its pivoted factor make of a probe.
template <class T>
Status testImages(View<const T, 1> weights, View<const T, 1> direct, View<const T, 1> factored,
                  View<const std::int32_t, 1> p, const char *subject) {
  const double limit = 16 * epsilon<T> * std::sqrt(static_cast<double>(p.size()));
  bool isClose = true;
  for (Index i = 0; i < p.size(); ++i)
    isClose &= weights(p(i)) * std::abs(factored(i) - direct(p(i))) <= limit;
  return expect(isClose, "is not semidefinite to working precision", subject);
}

} // namespace texc::detail
