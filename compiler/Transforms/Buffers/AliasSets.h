// Keeps One-Shot Bufferize's analysis linear in the length of a function.
#pragma once

#include "mlir/IR/Operation.h"

namespace texc::buffers {

// For each operand, the analysis compares every read with every write among all the values that
// share its buffer. These two bound the number of such values, and the uses of each.

/// Starts a new buffer now and then where kernels update one in turn. Coalescing joins them again.
void breakLongUpdates(mlir::Operation *function);

/// Lets all but the last few kernels that use a tensor take it from read-only views of its buffer.
/// The decisions stay the same, because only the last reader of a tensor may overwrite it.
void spreadManyReads(mlir::Operation *function);

} // namespace texc::buffers
