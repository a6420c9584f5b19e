// The tests that go with the rewrites which are safe only for some data.
//
// A test is an expression like any other, so the search costs it, and finds what it can share with
// the plan that it tests. Its work is a few products with thin probes.
#pragma once

#include "compiler/Planning/Kernels.h"
#include "compiler/Planning/Network/Pool.h"

namespace texc::la {

enum class Test : std::uint8_t { Close, Conditioned, Factor, FullRank };

struct TestInfo {
  planning::Kernel kernel;
  /// What it requires of its subject.
  llvm::StringRef claim;
  llvm::StringRef reason;
};

/// Of an expression of kind Test.
Test testOf(Expr test);
const TestInfo &describe(Test test);
double testFlops(Expr test);

/// That `cheap` is as accurate as `left*inv(matrix)`, evaluated as written, would be. `left` may be
/// the identity. The matrix is not formed.
Expr testInverse(Pool &pool, Expr left, Expr matrix, Expr cheap);

/// That `cheap` inverts `matrix` with an error of about a hundred roundings at most.
Expr testInverseClosely(Pool &pool, Expr matrix, Expr cheap);

/// That the Cholesky factor of `matrix` keeps half the digits of a solution.
Expr testConditioning(Pool &pool, Expr matrix);

/// That the pivoted Cholesky factorization of `matrix` drops only rounding errors.
Expr testPivotedCholesky(Pool &pool, Expr matrix);

/// That the square `matrix` has full rank to working precision, and a condition number of at most
/// `limit`.
Expr testFullRank(Pool &pool, Expr matrix, double limit);

} // namespace texc::la
