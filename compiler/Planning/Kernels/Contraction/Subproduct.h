// Recognises products that are equal up to the names of their indices.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Program.h"

namespace texc::planning {

/// A product in a form that does not depend on the order of its factors or on its indices' names.
struct Subproduct {
  /// Products with equal keys are the same tensor. The converse may fail only where one tensor is
  /// a factor many times.
  std::vector<unsigned> key;
  /// The indices that are not summed over, in an order that the key determines.
  IndexList open;
};

/// The product of `factors`, summed over all indices but those in `kept`.
Subproduct identify(llvm::ArrayRef<Factor> factors, llvm::ArrayRef<Index> kept);

/// The indices of all `factors`, once each.
IndexList indicesOf(llvm::ArrayRef<Factor> factors);

} // namespace texc::planning
