// The complaints and the limits of factorizations, which a CPU and a GPU must have alike.
#pragma once

#include "texc/probes.hpp"
#include "texc/singularity.hpp"

namespace texc::dense {

using detail::epsilon;
using detail::noise;
using detail::weakRatio;

constexpr const char *singular = "is singular";
constexpr const char *notPositiveDefinite = "is not positive definite";
constexpr const char *notSemidefinite = "is not positive semidefinite";
constexpr const char *notFinite = "has an element that is NaN or infinite";
constexpr const char *notFullRank = "does not have full rank";
constexpr const char *notPermutation = "is not a permutation matrix";
constexpr const char *eigenvaluesDiverge = "has eigenvalues that did not converge";
constexpr const char *singularValuesDiverge = "has singular values that did not converge";

/// The share of the largest diagonal element at which a pivoted Cholesky factorization stops.
template <class T>
TEXC_ON_BOTH double negligiblePivot(Index order) {
  return 4 * std::sqrt(static_cast<double>(order)) * epsilon<T>;
}

/// The share of the largest singular value that is rounding error. It grows with the `length` of
/// the sums that gave them.
template <class T>
constexpr double negligibleSingularValue(Index length) {
  return static_cast<double>(length > 8 ? length : 8) * epsilon<T>;
}

/// The columns of the probe with which `redoRows` estimates the errors of a row.
constexpr Index redoProbes = 8;

/// Whether `redoRows` must redo a row whose diagonal element is delta + `term`, and whose errors
/// are `growth` times those of the formula as written.
template <class T>
TEXC_ON_BOTH bool needsRedoing(T delta, T term, double growth) {
  constexpr T mostCancellation = 16;
  // The formula as written often stays far below its bound. Well-conditioned rows have about 1.
  constexpr double mostGrowth = 2.5;
  return mostCancellation * std::abs(delta + term) < std::abs(delta) || growth > mostGrowth;
}

} // namespace texc::dense
