// How much rounding may have left in an element of a matrix that should be zero.
#pragma once

#include "texc/view.hpp"

#include <algorithm>
#include <unordered_map>
#include <vector>

namespace texc::api {

/// A number for each row or column, at first 0. A sparse matrix may have more than fit in memory.
class PerLine {
public:
  explicit PerLine(Index count) : first(std::min<Index>(count, 1 << 22)) {}

  double &operator[](Index line) { return line < std::ssize(first) ? first[line] : rest[line]; }

private:
  std::vector<double> first;
  std::unordered_map<Index, double> rest;
};

/// Noise must be small twice: beside the largest element, or rounding cannot explain it, and beside
/// its own row and its own column, or a result that ignores it is wrong there.
class Noise {
public:
  /// An element that should be zero may be this many roundings of the largest one.
  static constexpr double roundings = 64;

  Noise(Index rows, Index columns, double epsilon)
      : epsilon(epsilon), rowScales(rows), columnScales(columns), rowCounts(rows), width(columns) {}

  /// Notes an element that may have any value.
  void add(Index row, Index column, double value);

  double getCeiling() const { return roundings * epsilon * largest; }

  /// The largest magnitude in the row, or that in the column if it is smaller.
  double getScale(Index row, Index column);

  /// The most noise that the element may hold.
  double getLimit(Index row, Index column);
  /// The same, in a matrix whose pivots for the row and the column are known.
  double getLimit(Index row, Index column, double rowPivot, double columnPivot);

  /// Whether a full row is nothing but noise beside a third of the matrix, as cancellation leaves
  /// it in a projector or a covariance.
  bool isCancelled(Index row);

private:
  double bound(double least, double mean) const;

  double epsilon;
  double largest = 0;
  PerLine rowScales;
  PerLine columnScales;
  PerLine rowCounts;
  Index width;
  /// How many nonzero elements have each binary exponent, from that of the least subnormal.
  std::vector<Index> exponents = std::vector<Index>(2100);
  /// What a third of the elements reach. Negative until it is needed.
  double typical = -1;
};

} // namespace texc::api
