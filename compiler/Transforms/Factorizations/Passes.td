#ifndef TEXC_FACTORIZATIONS_PASSES_TD
#define TEXC_FACTORIZATIONS_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerFactorizationsPass : Pass<"texc-lower-factorizations", "::mlir::func::FuncOp"> {
  let summary = "Replaces `chol`, `qr`, `eigh` and `svd` with kernels";
  let description = [{
    Each factor is formed in full, and keeps its properties in an `algebra.assume` for the planners
    that follow. No work is shared with an inverse of the same matrix.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::tensor::TensorDialect"];
}

#endif // TEXC_FACTORIZATIONS_PASSES_TD
