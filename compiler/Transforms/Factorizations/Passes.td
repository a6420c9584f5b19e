#ifndef TEXC_FACTORIZATIONS_PASSES_TD
#define TEXC_FACTORIZATIONS_PASSES_TD

include "mlir/Pass/PassBase.td"

def LowerFactorizationsPass : Pass<"texc-lower-factorizations", "::mlir::func::FuncOp"> {
  let summary = "Replaces `chol`, `qr`, `eigh` and `svd` with kernels";
  let description = [{
    Each factor is formed in full, and keeps its properties in an `algebra.assume` for the planners
    that follow. The `chol` of a matrix that is promised to be SPD is left to `texc-plan`, which
    shares it with the inverses and determinants of that matrix.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::tensor::TensorDialect"];
}

#endif // TEXC_FACTORIZATIONS_PASSES_TD
