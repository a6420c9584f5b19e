// What the arithmetic in the body of a loop costs.
#pragma once

#include "dialects/Algebra/Vectorised.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace texc::analysis {

/// The time of a scalar op in vector instructions, as a multiple of that of an addition.
inline double getRelativeCost(mlir::Operation *op) {
  constexpr double ofFunction = 24;
  constexpr double ofQuotient = 10;
  if (algebra::findVectorised(op))
    return ofFunction;
  if (mlir::isa<mlir::arith::DivFOp, mlir::math::SqrtOp>(op))
    return ofQuotient;
  return op->hasTrait<mlir::OpTrait::ConstantLike>() ? 0 : 1;
}

} // namespace texc::analysis
