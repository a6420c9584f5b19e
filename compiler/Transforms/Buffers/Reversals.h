// Tensors with their dimensions in the opposite order.
#pragma once

#include "mlir/IR/Builders.h"

namespace texc::buffers {

mlir::RankedTensorType reversed(mlir::Type type);

/// `value` has a rank of 2 or more.
mlir::Value createReversal(mlir::OpBuilder &builder, mlir::Value value);

/// Applies each slice, update and reduction of a reversal to the tensor that was reversed, so that
/// the whole of it is not transposed for their sake.
void sinkReversals(mlir::Operation *function);

} // namespace texc::buffers
