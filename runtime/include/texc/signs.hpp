// The sign of a determinant: 1 or -1, 0 if a pivot is zero, and NaN if one is NaN.
#pragma once

#include "texc/structure.hpp"

namespace texc {

/// From the diagonal of a triangular matrix.
float signProduct(View<const float, 1> x);
double signProduct(View<const double, 1> x);

/// From the diagonal and the row numbers that `lu` leaves.
float luSign(View<const float, 1> pivots, RowNumbersInput p);
double luSign(View<const double, 1> pivots, RowNumbersInput p);

/// From the diagonal and the swaps that `bandLu` leaves.
float bandLuSign(View<const float, 1> pivots, RowNumbersInput swaps);
double bandLuSign(View<const double, 1> pivots, RowNumbersInput swaps);

} // namespace texc
