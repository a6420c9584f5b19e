// Splits a product into kernels.
#pragma once

#include "compiler/Planning/Kernels/Sparse/CostModel.h"

namespace texc::sparse {

/// One nest of loops or, if no operand is sparse, a product for the dense planners.
struct Step {
  /// A number below the count of factors is a factor; the steps are numbered after those.
  llvm::SmallVector<int> operands;
  Indices result;
  bool isSparse = false;
};

inline constexpr size_t maxFactors = 63;

/// Finds the cheapest tree of pairwise products by dynamic programming over sets of factors, then
/// fuses each chain whose intermediates one nest need not store. The last step gives the result.
/// With more than 12 factors, only neighbours are paired. All is one nest if that is
/// much faster, or if the intermediates do not fit in the spare memory and it is not far slower.
std::vector<Step> orderProduct(const Product &product, const Setting &setting);

struct Forecast {
  double seconds = 0;
  /// Of the intermediates.
  double bytes = 0;
  /// Empty if the result is dense.
  std::optional<Sparsity> result = {};
};

/// For those steps, each in its best formats, with the result stored as sparsely as it is.
Forecast forecastProduct(const Product &product, const Setting &setting);

} // namespace texc::sparse
