// Copies that no planner asked for.
#pragma once

#include "compiler/Transforms/Buffers/Lifetime.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::buffers {

/// The kernel that copies one buffer of any rank to another.
mlir::Operation *createCopy(mlir::OpBuilder &builder, mlir::Location location, mlir::Value from,
                            mlir::Value to, const kernel::Step &step);

/// Replaces each `memref.copy` in a function by a kernel whose step says why it is there.
void lowerCopies(mlir::Operation *function, Lifetimes &lifetimes);

} // namespace texc::buffers
