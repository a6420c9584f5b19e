// The ops of the algebra dialect.
#pragma once

#include "dialects/Algebra/AlgebraDialect.h"
#include "dialects/Algebra/Einsum.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#define GET_OP_CLASSES
#include "dialects/Algebra/Ops.h.inc"

namespace texc::algebra {

/// Has a norm, `column_norms`, `leading_vectors` or `fit` read each tensor in the order of modes in
/// which it is stored, so that it needs no permuted copy.
void readAsStored(mlir::Operation *op);

} // namespace texc::algebra
