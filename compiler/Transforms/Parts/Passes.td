#ifndef TEXC_PART_PASSES_TD
#define TEXC_PART_PASSES_TD

include "mlir/Pass/PassBase.td"

def ExpandBlocksPass : Pass<"texc-expand-blocks", "::mlir::func::FuncOp"> {
  let summary = "Works on block matrices block by block, and forms those that are still needed";
  let description = [{
    A block matrix of 1024 elements or more is taken apart:

    | op | if | becomes |
    | --- | --- | --- |
    | a product | a block is zero, diagonal or sparse; or the other side is thin and nothing else needs the matrix | products of blocks, with the other side sliced to fit |
    | a sum | all terms have the same blocks | sums of blocks |
    | an inverse in a product, `logdet` | the matrix is block triangular | substitution; a sum |
    | an inverse times a vector | there are 2 x 2 blocks, of which the first is SPD, and the pass is `guarded` | solves with that block and its Schur complement, one step of refinement, and a test of the residual |

    What remains becomes `algebra.update`s of an array of zeros. The properties that a block matrix
    or a slice inherits are kept in an `algebra.assume`.
  }];
  let options = [Option<"guarded", "guarded", "bool", "false",
                        "Allow what is safe only for some data, with a test">];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect",
                           "::texc::kernel::KernelDialect"];
}

def SplitReductionsPass : Pass<"texc-split-reductions", "::mlir::func::FuncOp"> {
  let summary = "Reduces a large tensor of pairs a slice at a time, so that it is never stored";
  let description = [{
    In `D[i,j] = sum[k]((X[i,k] - X[j,k])^2)` the differences outnumber the elements of `X` and of
    `D`, and no order of a product avoids them. The reduction becomes a loop over one index of its
    result. That takes a tensor of a million elements or more, and a function without sparse operands.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def LowerPartsPass : Pass<"texc-lower-parts", "::mlir::func::FuncOp"> {
  let summary = "Replaces `slice` and `update` with kernels that copy";
  let description = [{ `texc-make-views` removes the copies again, where that changes nothing. }];
  let dependentDialects = ["::mlir::tensor::TensorDialect", "::texc::kernel::KernelDialect"];
}

#endif // TEXC_PART_PASSES_TD
