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
    | an inverse times a matrix | there are 2 x 2 blocks, of which the first is SPD and no other is sparse; that block is banded or sparse, or the matrix is thin; and the pass is `guarded` | solves with that block and its Schur complement, one step of refinement, and a test of the residual |

    What remains becomes `algebra.update`s of an array of zeros. The properties that a block matrix
    or a slice inherits are kept in an `algebra.assume`.
  }];
  let options = [Option<"guarded", "guarded", "bool", "false",
                        "Allow what is safe only for some data, with a test">];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect",
                           "::texc::kernel::KernelDialect"];
}

def NarrowSlicesPass : Pass<"texc-narrow-slices", "::mlir::func::FuncOp"> {
  let summary = "Computes only the part of a matrix that a slice takes";
  let description = [{
    | a slice of | if | becomes |
    | --- | --- | --- |
    | a diagonal or banded matrix | it is a block on the diagonal | such a matrix, over a slice of the storage |
    | the same, or an identity | it is any other | the elements of the part alone |
    | a sum, a multiple, a transpose | that is banded; or has no other reader, and the part is at most half | the same of slices |
    | a product | likewise | a product with some rows of the first factor and some columns of the last |
    | an inverse | likewise, up to a quarter | solves with columns of the identity |
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def ExpandTrianglesPass : Pass<"texc-expand-triangles", "::mlir::func::FuncOp"> {
  let summary = "Replaces the `triangle` of a matrix that is not sparse";
  let description = [{
    That of a diagonal matrix or of band storage is stored likewise. Any other is a choice of
    elements by their positions.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def LowerPartsPass : Pass<"texc-lower-parts", "::mlir::func::FuncOp"> {
  let summary = "Replaces `slice` and `update` with kernels that copy";
  let description = [{ `texc-make-views` removes the copies again, where that changes nothing. }];
  let dependentDialects = ["::mlir::tensor::TensorDialect", "::texc::kernel::KernelDialect"];
}

#endif // TEXC_PART_PASSES_TD
