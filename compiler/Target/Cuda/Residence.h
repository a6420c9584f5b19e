// Which values of a planned function the device writes.
#pragma once

#include "mlir/IR/Operation.h"

namespace texc::cuda {

/// Those that kernels return or that are read from memory, and all that depend on them. The host
/// computes the rest.
llvm::DenseSet<mlir::Value> findDeviceScalars(mlir::Operation *function);

/// Whether an argument of a planned function is an output, or is updated.
bool isWritten(mlir::BlockArgument argument);

} // namespace texc::cuda
