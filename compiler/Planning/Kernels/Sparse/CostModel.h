// What a nest costs, and which of its dense arrays are worth transposing first.
#pragma once

#include "compiler/Planning/Kernels/Sparse/Nest.h"
#include "compiler/Planning/Machine.h"

#include <limits>

namespace texc::sparse {

/// The circumstances that a nest runs in.
struct Setting {
  planning::Machine machine = {};
  /// How often it runs in one call.
  double repetitions = 1;
  /// The memory that is left for copies and intermediates.
  double spareBytes = std::numeric_limits<double>::infinity();
};

struct Cost {
  double flops = 0;
  double seconds = 0;
  /// The new copies of sparse operands, which are kept, and the threads' copies of the result.
  double convertedBytes = 0;
  double privateBytes = 0;
  /// The dense arrays whose rows are strided and are visited often enough to pay for a transposed
  /// copy. The time includes the copies.
  llvm::SmallVector<int> packedFactors;
  bool packsResult = false;
};

/// A conversion of an input counts for little, since only the first call pays for it. A reordering
/// takes far longer, and has to pay within one call.
Cost estimate(const Product &product, const Walk &walk, const Nest &nest, const Setting &setting);

/// The time to sort so many values into another layout.
double conversionSeconds(double values);

/// About the memory of a sparse factor in coordinates, which few layouts exceed.
double sparseBytes(const Product &product, const Factor &factor, int scalarBytes);

} // namespace texc::sparse
