#include "compiler/Api/Operands/Noise.h"

#include <cmath>
#include <numeric>

namespace texc::api {

static constexpr int leastExponent = -1074;

void Noise::add(Index row, Index column, double value) {
  const double magnitude = std::abs(value);
  if (magnitude == 0 || !std::isfinite(magnitude))
    return;
  largest = std::max(largest, magnitude);
  rowScales[row] = std::max(rowScales[row], magnitude);
  columnScales[column] = std::max(columnScales[column], magnitude);
  ++rowCounts[row];
  ++exponents[std::ilogb(magnitude) - leastExponent];
}

double Noise::getScale(Index row, Index column) {
  const auto [least, most] = std::minmax({rowScales[row], columnScales[column]});
  // A row below the diagonal of a tall matrix has no scale of its own.
  return least > 0 ? least : most;
}

/// Scaling the rows and columns scales noise by the mean of the two. What a row holds adds up.
double Noise::bound(double least, double mean) const {
  const double share = std::sqrt(epsilon / static_cast<double>(std::max<Index>(width, 1)));
  return std::min(getCeiling(), std::max(share * least, roundings * epsilon * mean));
}

double Noise::getLimit(Index row, Index column) {
  return bound(getScale(row, column), std::sqrt(rowScales[row]) * std::sqrt(columnScales[column]));
}

double Noise::getLimit(Index row, Index column, double rowPivot, double columnPivot) {
  const double mean = std::sqrt(std::abs(rowPivot)) * std::sqrt(std::abs(columnPivot));
  return mean > 0 && std::isfinite(mean) ? bound(std::min(getScale(row, column), mean), mean)
                                         : getLimit(row, column);
}

bool Noise::isCancelled(Index row) {
  if (typical < 0) {
    Index missing = (std::reduce(exponents.begin(), exponents.end()) + 2) / 3;
    int position = static_cast<int>(exponents.size());
    while (missing > 0)
      missing -= exponents[--position];
    typical = std::min(largest, std::ldexp(2.0, position + leastExponent));
  }
  return 2 * rowCounts[row] > static_cast<double>(width) &&
         rowScales[row] <= roundings * epsilon * typical;
}

} // namespace texc::api
