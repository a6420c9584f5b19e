// The ops of the algebra dialect.
#pragma once

#include "dialects/Algebra/AlgebraDialect.h"
#include "dialects/Algebra/Einsum.h"
#include "dialects/Algebra/IndexMap.h"
#include "dialects/Algebra/Scalars/Functions.h"
#include "dialects/Algebra/Storage.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/InferTypeOpInterface.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"

#include "dialects/Algebra/Interfaces.h.inc"
#define GET_OP_CLASSES
#include "dialects/Algebra/Ops.h.inc"

namespace texc::algebra {

/// Applies `function` to scalars, with ops of `arith` and `math`.
mlir::Value createScalarOp(mlir::OpBuilder &builder, mlir::Location location,
                           const Function &function, mlir::ValueRange arguments);

/// Whether `op` is an `algebra.elementwise` of `function`. It may be null.
bool applies(mlir::Operation *op, const Function &function);

/// The loops in `root`, each after those within it.
llvm::SmallVector<RepeatOp, 2> findLoops(mlir::Operation *root);

/// The loop whose body is `block`, or null.
RepeatOp getLoopAround(mlir::Block *block);

/// How often `op` is expected to run in one call: the product of the counts of the loops around it.
double getRepetitions(mlir::Operation *op);

/// Lets One-Shot Bufferize handle loops.
void registerBufferization(mlir::DialectRegistry &registry);

/// Has a norm, `column_norms`, `leading_vectors` or `fit` read each tensor in the order of modes in
/// which it is stored, so that it needs no permuted copy.
void readAsStored(mlir::Operation *op);

} // namespace texc::algebra
