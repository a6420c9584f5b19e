// The test of dense/pivots.hpp for a banded LU, whose L is interleaved with its interchanges.
#pragma once

#include "dense/bands.hpp"
#include "dense/tolerances.hpp"

namespace texc::dense {

/// Throws if row numbers in 32 bits cannot reach every row.
void checkRowCount(Index rows, const char *subject);

/// The sum of the sizes of the products that pivot `k` was reduced by.
template <class T>
TEXC_ON_BOTH double sumPivotTerms(Band<const T> band, RowNumbersInput swaps, Index k) {
  // Follows the pivot's row back through the interchanges to find its multipliers.
  double terms = 0;
  Index row = swaps(k);
  for (Index p = k - 1; p >= bandRows(band, k).begin; --p) {
    const T multiplier = row - p <= band.lower ? band.matrix(row, p) : 0;
    terms += std::abs(multiplier * band.matrix(p, k));
    row = swaps(p) == row ? p : row;
  }
  return terms;
}

/// The relative error of pivot `k`, in units of rounding. `work` has two columns as long as the
/// matrix's.
template <class T>
TEXC_ON_BOTH double estimatePivotError(Band<const T> band, RowNumbersInput swaps, Index k,
                                       View<double, 2> work) {
  const View<const T, 2> a = band.matrix;
  // Column k of inv(U), and row k of the inverse of L with its interchanges.
  double *const x = &work(0, 0);
  double *const y = &work(0, 1);
  for (Index i = 0; i < orderOf(band); ++i)
    x[i] = y[i] = i == k ? 1 : 0;
  const auto square = [](double value) { return value * value; };
  double variance = 0;
  for (Index p = k; p >= 0; --p) {
    double throughL = 0;
    for (Index i = p + 1; i < bandRows(band, p).end; ++i) {
      y[p] -= a(i, p) * y[i];
      throughL += square(a(i, p) * y[i]);
    }
    double throughU = 0;
    for (Index j = p + 1; j < std::min(k + 1, bandColumns(band, p).end); ++j) {
      x[p] -= a(p, j) * x[j];
      throughU += square(a(p, j) * x[j]);
    }
    // A pivot of zero makes this NaN.
    x[p] /= a(p, p);
    variance += (throughL + square(y[p])) * (throughU + square(a(p, p) * x[p]));
    std::swap(y[p], y[swaps(p)]);
  }
  return std::sqrt(variance);
}

} // namespace texc::dense
