// What the factorizations share: their errors, and the measures for texc/singularity.hpp.
#pragma once

#include "dense/blocks.hpp"
#include "dense/tolerances.hpp"

#include <cmath>
#include <limits>

namespace texc::dense {

/// Throws "`subject` `complaint`".
[[noreturn]] void fail(const char *subject, const char *complaint);

/// Throws if `part` of `a` has a NaN or an infinity.
template <class T>
void checkFinite(View<const T, 2> a, Part part, const char *subject);

using detail::WeakestPivot;

/// How far errors in each column of a lower triangle L carry into its last pivot:
/// `result(p)` = sum over i of (y(i) L(i, p))^2, where y' is the last row of inv(L).
template <class T>
void errorGrowth(Triangle<const T> l, View<double, 1> result);

/// The sum of `errorGrowth` over the columns.
template <class T>
double totalErrorGrowth(Triangle<const T> l);

} // namespace texc::dense
