// The parts of arrays, and the checks on sizes and counts, in upstream's dialects.
#pragma once

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/PatternMatch.h"

namespace texc::conversion {

/// Each of these asserts that the part lies within its array.
mlir::Value lowerPart(mlir::ImplicitLocOpBuilder &b, algebra::SliceOp op);
mlir::Value lowerPart(mlir::ImplicitLocOpBuilder &b, algebra::UpdateOp op);
mlir::Value lowerPart(mlir::ImplicitLocOpBuilder &b, kernel::ViewOp op);

/// Lowers `algebra.count` and `algebra.require`.
void populateSizeCheckPatterns(mlir::RewritePatternSet &patterns);

} // namespace texc::conversion
