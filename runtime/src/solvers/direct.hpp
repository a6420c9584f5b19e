// Solves through the library's factors, and the choice among its methods.
#pragma once

#include "solvers/scaled_matrix.hpp"

namespace texc::detail {

/// `previous` may be null. If it is a Cholesky factorization with the same pattern, its ordering is
/// taken over.
std::unique_ptr<Solver> makeDirectSolver(ScaledMatrix matrix, bool isDeclaredDefinite,
                                         std::unique_ptr<Solver> previous, const char *subject);

} // namespace texc::detail
