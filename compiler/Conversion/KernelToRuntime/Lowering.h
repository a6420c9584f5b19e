// What a bufferized kernel can become.
#pragma once

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/PatternMatch.h"

namespace texc::conversion {

/// output = alpha * product of the inputs + beta * output.
struct Contraction {
  template <class Op>
  explicit Contraction(Op op)
      : alpha(op.getAlpha()), beta(op.getBeta()),
        inputs(kernel::getIndexedArrays(op.getInputs(), op.getInputIndices())),
        outputs(kernel::getIndexedArrays(op.getOutputs(), op.getOutputIndices())) {}

  mlir::Value alpha;
  mlir::Value beta;
  llvm::SmallVector<kernel::IndexedArray> inputs;
  /// None for a scalar result.
  llvm::SmallVector<kernel::IndexedArray> outputs;
};

// Calls of the runtime's C functions. Each returns the kernel's scalar or sparse result, or null if
// it has none, and fails if the name of a function is taken.

mlir::FailureOr<mlir::Value> createCall(mlir::ImplicitLocOpBuilder &builder,
                                        kernel::CallInterface op);
mlir::FailureOr<mlir::Value> createCall(mlir::ImplicitLocOpBuilder &builder, kernel::LoopGemmOp op);
mlir::FailureOr<mlir::Value> createCall(mlir::ImplicitLocOpBuilder &builder,
                                        kernel::LeadingVectorsOp op);
mlir::FailureOr<mlir::Value> createCall(mlir::ImplicitLocOpBuilder &builder,
                                        kernel::ColumnNormsOp op);
mlir::FailureOr<mlir::Value> createCall(mlir::ImplicitLocOpBuilder &builder, kernel::FitOp op);
mlir::FailureOr<mlir::Value> createCall(mlir::ImplicitLocOpBuilder &builder, algebra::ShowOp op);
/// For an output and one or two inputs.
mlir::FailureOr<mlir::Value> createCall(mlir::ImplicitLocOpBuilder &builder,
                                        const Contraction &contraction,
                                        llvm::ArrayRef<int64_t> blocking = {});

/// For any other kernel with a sparse operand or result.
mlir::FailureOr<mlir::Value> createSparseCall(mlir::ImplicitLocOpBuilder &builder,
                                              mlir::Operation *op);

/// Replaces a `nest.step` by its loops in upstream's ops, or erases an unused `nest.levels`.
mlir::LogicalResult lowerNest(mlir::RewriterBase &rewriter, mlir::Operation *op);

/// Gives every sparse value in `module` the type of its handle, once no kernel is left.
void convertSparseTypes(mlir::Operation *module);

} // namespace texc::conversion
