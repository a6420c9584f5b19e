// The tests with which a cheap plan finds out whether it suits its data, for float and double.
//
// Each takes O(n^2) operations at most, and throws a `Breakdown` that names `subject` if it fails.
// Generated code catches that, and runs its safe plan.
#pragma once

#include "texc/lapack.hpp"

#include <initializer_list>
#include <string>

namespace texc {

/// Fills `p` with numbers of either sign and of magnitudes between 1/2 and 1, the same in each
/// call.
template <class T>
void probe(View<T, 2> p);

/// B = A, with signs that are as good as random. Applying an operator to B shows how much it
/// magnifies the rounding errors of A.
template <class T>
void scramble(Input<T, 2> a, View<T, 2> b);

/// Compares a few columns that a cheap operator gave with the right ones. The formula as written
/// would be off by a rounding error of `expected` and of `sensitivity`; each row of `actual` may be
/// off by a small multiple of that.
void expectClose(View<const float, 2> actual, View<const float, 2> expected,
                 View<const float, 2> sensitivity, const char *subject);
void expectClose(View<const double, 2> actual, View<const double, 2> expected,
                 View<const double, 2> sensitivity, const char *subject);

/// Requires that a solve with L L' keep half the digits. The measure is the norm of the inverse
/// once the diagonal is scaled to ones, which units of measurement do not change.
template <class T>
void expectConditioned(Triangle<T> l, const char *subject);

/// Requires that `pivotedCholesky` have dropped nothing but rounding errors, each relative to the
/// diagonal elements of its row and column.
template <class T>
void expectFactor(Input<T, 2> s, Triangle<T> l, RowNumbersInput p, const char *subject);

/// Requires that the condition number of a square A be below `limit`, and so far below
/// 1 / epsilon that `pinv` would drop no singular value. The other operands are A p, A' A p,
/// inv(A) p and inv(A') inv(A) p, for a probe p.
void expectFullRank(float limit, View<const float, 2> once, View<const float, 2> twice,
                    View<const float, 2> solvedOnce, View<const float, 2> solvedTwice,
                    const char *subject);
void expectFullRank(double limit, View<const double, 2> once, View<const double, 2> twice,
                    View<const double, 2> solvedOnce, View<const double, 2> solvedTwice,
                    const char *subject);

/// The safe plans that a thread has run, for a caller who wants to know why a call was slow.
struct Fallbacks {
  std::int64_t count = 0;
  /// The message of the test or factorization that failed last.
  std::string reason;
};

/// Those of the calling thread.
const Fallbacks &fallbacks();

/// Generated code calls this as its safe plan starts.
void recordFallback(const Breakdown &cause);
void recordFallback(const Status &cause);

/// Stands in for a safe plan that could not be made. Throws an `Error`.
[[noreturn]] void refuse(const char *message);

/// The position of the plan to run, given the cost of each: the first, unless another costs less
/// than half as much.
int choosePlan(std::initializer_list<double> costs);

} // namespace texc
