// What it costs to factor a sparse matrix, and to solve with the factors.
//
// The fill depends on the pattern, which the compiler does not see. The estimates are those for a
// mesh in the plane: n log n entries and n^1.5 operations. They choose no plan, and are only
// reported.
#pragma once

#include "compiler/Planning/Machine.h"

namespace texc::sparse {

struct Work {
  double flops;
  double seconds;
};

struct FactoredMatrix {
  double order;
  double entries;
  bool isSymmetric;
  bool isTriangular;

  /// The entries of the factors, with those of a symmetric matrix's counted twice.
  double fill() const;
  /// Beside the matrix itself.
  double bytes() const;
  Work factor(const planning::Machine &machine) const;
  Work solve(const planning::Machine &machine, double columns) const;
};

} // namespace texc::sparse
