// The two things that a bufferized kernel can become. Each returns the kernel's scalar result, or
// null if it has none.
#pragma once

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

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

// Calls of the functions in texc/c/kernels.h. They fail if the name of one is taken.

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

// Loops.

mlir::Value createLoops(mlir::ImplicitLocOpBuilder &builder, kernel::MapOp op);
mlir::Value createLoops(mlir::ImplicitLocOpBuilder &builder, kernel::LoopsOp op);

} // namespace texc::conversion
