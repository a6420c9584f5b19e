// The loops whose passes a GPU takes all at once.
#pragma once

#include "dialects/Kernel/KernelOps.h"

#include "mlir/Pass/Pass.h"

namespace texc::cuda {

/// On such a loop: the most passes that go together.
inline constexpr llvm::StringLiteral batchAttr = "texc.batch";

/// Marks as `parallel` the loops whose passes differ only in their own parts of arrays, or of
/// nested ones the longest. It counts their workspace once for each pass that goes together.
std::unique_ptr<mlir::Pass> createFindBatchesPass();

/// The time of all runs of a step, if it lies in such a loop.
std::optional<double> estimateInBatch(mlir::Operation *op, const kernel::Step &step);

} // namespace texc::cuda
