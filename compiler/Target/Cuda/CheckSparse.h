// The uses of sparse operands that the table of kernels cannot rule out, and a GPU lacks.
#pragma once

#include <memory>

namespace mlir {
class Pass;
} // namespace mlir

namespace texc::cuda {

/// Reports the first in a planned function.
std::unique_ptr<mlir::Pass> createCheckSparsePass();

} // namespace texc::cuda
