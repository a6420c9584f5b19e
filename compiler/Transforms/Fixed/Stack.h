// Temporaries on the stack.
#pragma once

#include "mlir/IR/Operation.h"

namespace texc::fixed {

/// Replaces the `kernel.workspace`s that suit the stack, and all of those in grouped loops.
void moveToStack(mlir::Operation *function, int64_t limit);

} // namespace texc::fixed
