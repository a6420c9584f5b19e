// Which scalar ops the runtime can apply to many values at once.
#pragma once

#include "dialects/Algebra/Scalars/Functions.h"

#include "mlir/IR/Matchers.h"

namespace texc::algebra {

/// The function that `op` computes, if `texc/functions.hpp` has it; otherwise null. So it is for a
/// power that C++ compilers make a product or a quotient, which is faster still.
inline const Function *findVectorised(mlir::Operation *op) {
  const Function *function = findFunction(op->getName().getStringRef(), &Function::scalarOp);
  if (!function || !function->isVectorised)
    return nullptr;
  llvm::APFloat exponent(0.0);
  const bool isPlainPower = *function == Function::Power &&
                            matchPattern(op->getOperand(1), mlir::m_ConstantFloat(&exponent)) &&
                            llvm::is_contained({-1.0, 0.0, 1.0, 2.0}, exponent.convertToDouble());
  return isPlainPower ? nullptr : function;
}

} // namespace texc::algebra
