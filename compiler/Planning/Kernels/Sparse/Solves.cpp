#include "compiler/Planning/Kernels/Sparse/Solves.h"

#include <cmath>

namespace texc::sparse {

// Most fronts are tiny, so much of the time is in proportion to the rows.
constexpr double factorSecondsPerRow = 3e-6;
constexpr double solveSecondsPerRow = 5e-7;

double FactoredMatrix::fill() const {
  if (isTriangular)
    return entries;
  return std::min(entries * std::max(0.75 * std::log2(order + 1), 1.0), order * order);
}

double FactoredMatrix::bytes() const {
  return isTriangular ? 4 * order : (isSymmetric ? 0.5 : 1) * ((8 * fill()) + (16 * entries));
}

Work FactoredMatrix::factor(const planning::Machine &machine) const {
  if (isTriangular)
    return {order, machine.seconds(0, entries)};
  const double flops =
      (isSymmetric ? 1 : 2) * std::min(3 * entries * std::sqrt(order), order * order * order / 3);
  constexpr double efficiency = 0.3;
  return {flops, (order * factorSecondsPerRow) + machine.seconds(flops, fill(), efficiency)};
}

Work FactoredMatrix::solve(const planning::Machine &machine, double columns) const {
  const double flops = 2 * fill() * columns;
  constexpr double efficiency = 0.02;
  return {flops, (isTriangular ? 0 : order * solveSecondsPerRow) +
                     machine.seconds(flops, fill() + (2 * order * columns), efficiency)};
}

} // namespace texc::sparse
