// Writes one step of a plan as an einsum.
#pragma once

#include "compiler/Transforms/LinearAlgebra/Program.h"

namespace texc::la {

/// The array that holds a factor, or its transpose.
struct EinsumInput {
  mlir::Value value;
  bool transposed = false;
};

/// `step` from an input for each of its factors, times some `scalars`.
mlir::Value createEinsum(mlir::OpBuilder &builder, mlir::Location location, const Program &program,
                         Network step, llvm::ArrayRef<EinsumInput> inputs,
                         mlir::ValueRange scalars = {});

} // namespace texc::la
