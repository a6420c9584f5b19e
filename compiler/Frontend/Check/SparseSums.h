// Scalars that would be added to every element of a sparse operand.
#pragma once

#include "compiler/Frontend/Check/Operands.h"

namespace texc::frontend {

/// A sum in matrix notation that has a scalar among its terms.
struct ShiftedSum {
  std::vector<Value> arrays;
  SMRange scalar;
};

/// Reports those whose arrays are all sparse. The formats of `operands` must be final.
void checkShifts(llvm::ArrayRef<ShiftedSum> sums, const Operands &operands,
                 Diagnostics &diagnostics);

} // namespace texc::frontend
