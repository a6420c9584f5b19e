// The loops whose passes a GPU takes all at once.
#pragma once

#include "mlir/IR/Operation.h"

namespace texc::loops {

/// Marks as `parallel` the outermost loops whose passes differ only in their own parts of arrays.
void markBatches(mlir::Operation *function);

} // namespace texc::loops
