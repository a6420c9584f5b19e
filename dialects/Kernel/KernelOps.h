// The ops of the kernel dialect.
#pragma once

#include "dialects/Kernel/Contractions.h"
#include "dialects/Kernel/Operands.h"

#include "mlir/Bytecode/BytecodeOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/Interfaces/ViewLikeInterface.h"

namespace texc::kernel {
template <class Op> // NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): mlir::Op derives.
class MayBreakDown : public mlir::OpTrait::TraitBase<Op, MayBreakDown> {};
} // namespace texc::kernel

#define GET_OP_CLASSES
#include "dialects/Kernel/Ops.h.inc"

namespace texc::kernel {

/// Whether `op` is known to set every element of its destination without reading any.
bool overwritesDestination(mlir::Operation *op);

/// Whether `operand` belongs to a map that touches it only at the subscripts that it is writing,
/// so that it may be the destination itself.
bool isAlignedWithDestination(mlir::OpOperand &operand);

/// The array that `buffer` is a view of, through any number of `kernel.view`s, or else itself.
mlir::Value getViewedArray(mlir::Value buffer);

/// Whether `op` is one of the `expect_*` kernels, whose failure calls for a fallback.
bool isGuardTest(mlir::Operation *op);

/// Whether `op` is, or has in it, a dense kernel that its data can defeat.
bool canFail(mlir::Operation *op);

/// Visits the ops that usually run, each before those within it: of the versions in a guard or a
/// branch on sizes, only the first.
void walkUsualPath(mlir::Region &region, llvm::function_ref<void(mlir::Operation *)> visit);

} // namespace texc::kernel
