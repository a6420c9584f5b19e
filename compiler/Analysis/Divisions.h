// Recognises the divisions that planners must leave where they are.
#pragma once

#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/IR/Matchers.h"

#include <cmath>

namespace texc::analysis {

/// Whether `value` is the reciprocal of a scalar, or of each element of a tensor. That of a small
/// constant does not count, since it cannot take a product far out of range.
inline bool isReciprocal(mlir::Value value) {
  if (auto quotient = value.getDefiningOp<algebra::ElementwiseOp>()) {
    auto ones = quotient.getOperand(0).getDefiningOp<algebra::EinsumOp>();
    return quotient.getFunction() == algebra::Function::Divide && ones &&
           ones.getInputs().size() == 1 && ones.getOperand(0).getDefiningOp<algebra::IdentityOp>();
  }
  auto inverse = value.getDefiningOp<algebra::InverseOp>();
  if (!inverse || mlir::isa<mlir::ShapedType>(value.getType()))
    return false;
  constexpr double mostBits = 10;
  mlir::FloatAttr constant;
  return !matchPattern(inverse.getInput(), m_Constant(&constant)) ||
         std::abs(std::log2(std::abs(constant.getValueAsDouble()))) > mostBits;
}

/// Whether `op` multiplies a tensor by a reciprocal.
///
/// Never: merging one with the product around it. (x/s)*(x/s) is written so because x*x or s*s may
/// overflow or underflow.
inline bool isDivision(mlir::Operation *op) {
  if (auto scale = mlir::dyn_cast<algebra::ScaleOp>(op))
    return isReciprocal(scale.getFactor());
  auto einsum = mlir::dyn_cast<algebra::EinsumOp>(op);
  return einsum && einsum.getInputs().size() > 1 && llvm::any_of(einsum.getInputs(), isReciprocal);
}

} // namespace texc::analysis
