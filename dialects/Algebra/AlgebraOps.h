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

/// Verifies an op that takes `part` from `whole` as `algebra.slice` does, or puts it there.
llvm::LogicalResult verifyPart(mlir::Operation *op, mlir::Type whole, mlir::Type part,
                               mlir::ValueRange offsets, mlir::ValueRange sizes,
                               llvm::ArrayRef<int64_t> steps);

/// Verifies an op that reduces `input` to `result` as `algebra.reduce` does.
llvm::LogicalResult verifyReduction(mlir::Operation *op, llvm::StringRef function, mlir::Type input,
                                    llvm::ArrayRef<int64_t> kept, mlir::Type result);
/// What such a reduction of no elements gives.
double getNeutralElement(const Function &function);

/// What an `index` is expected to be, if it follows from constants and the estimates of sizes.
std::optional<double> estimateIndex(mlir::Value index);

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
