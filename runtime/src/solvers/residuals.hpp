// What the library does not see to: whether its factors can be trusted, and the last digits of a
// solution.
#pragma once

#include "solvers/scaled_matrix.hpp"

namespace texc::detail {

enum class Verdict : std::uint8_t {
  Sound,
  /// The elements grew so much that the factors are not those of the matrix.
  Unstable,
  /// Rounding errors in the elements could make the matrix singular.
  Singular
};

/// Takes one solve, or three for an ill-conditioned matrix.
Verdict judgeFactors(const ScaledMatrix &matrix, Factorization &factors);

/// How far an equation of a probe fails to hold, beside its own terms. Takes one solve.
double measureBackwardError(const ScaledMatrix &matrix, Factorization &factors);

/// Solves, and refines until each equation holds within the rounding errors of its own terms, or
/// no longer improves. That makes up for pivots that were chosen to keep the factors sparse.
void solveAndRefine(const ScaledMatrix &matrix, Factorization &factors, View<double, 2> columns,
                    bool transposed);

} // namespace texc::detail
