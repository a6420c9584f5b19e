// Kernels as loops, for the passes that lower them.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace texc::loops {

/// Whether `op` is a kernel that is made of loops, on arrays that those can take.
bool canLowerToLoops(mlir::Operation *op);

/// Replaces each such kernel in `function` that is `wanted` by a `nest.step`, and returns whether
/// there was any.
bool lowerToLoops(mlir::RewriterBase &rewriter, mlir::Operation *function,
                  llvm::function_ref<bool(mlir::Operation *)> wanted, bool isForGpu = false);

} // namespace texc::loops
