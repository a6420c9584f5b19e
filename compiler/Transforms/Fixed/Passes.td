#ifndef TEXC_FIXED_PASSES_TD
#define TEXC_FIXED_PASSES_TD

include "mlir/Pass/PassBase.td"

def FindZerosPass : Pass<"texc-find-zeros", "::mlir::func::FuncOp"> {
  let summary = "Tells small products which elements of their operands are known to be zero";
  let description = [{
    Follows the zeros of literals, blocks and identities through the copies, maps and products that
    write small temporaries. A product gets the `kernel.zeros` of each operand of which they are a
    quarter or more: a text for each row, with a dot for a zero.
  }];
}

def StageOperandsPass : Pass<"texc-stage-operands", "::mlir::func::FuncOp"> {
  let summary = "Lays out the operands of small steps for the inlined kernels";
  let description = [{
    A small operand whose strides are known only at run time, such as a row of a long matrix, is
    copied to a temporary by a `map`, and back if it is written. A small `permute` becomes `loops`.
    In `F*(S*F')` with a symmetric S, the inner product is stored by rows. A small part in a
    loop that is written before it is read gets the mark `kernel.overwritten`.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect"];
}

def FuseSolvesPass : Pass<"texc-fuse-solves", "::mlir::func::FuncOp"> {
  let summary = "Joins the steps that use a small Cholesky factor";
  let description = [{
    Substitutions with L and then with L' become one `cholesky_solve`. Up to order 4, the
    factorization and its readers get the mark `kernel.pivots`: those take its reciprocal pivots,
    and need neither divide nor wait for a root.
  }];
}

def InlineKernelsPass : Pass<"texc-inline-kernels", "::mlir::func::FuncOp"> {
  let summary = "Chooses the kernels of texc/fixed.hpp, the stack, and vectors across a batch";
  let description = [{
    It follows `texc-lower-to-loops`. An array is small if its extents are fixed, and it has no more
    elements than the target's `inline_elements`.

    | what | if | gets |
    | --- | --- | --- |
    | a call | its arrays are small, with fixed strides | the mark `kernel.inlined` |
    | a `repeat` | each pass works on its own parts, of at most 256 elements, without a branch or a QR, eigenvalue or band factorization | the mark `kernel.grouped`: a pass takes one lane of each vector. Its value is the fewest passes that repay threads |
    | a `workspace` | only those calls and plain loops use it, and 256 KiB are not used up | a `memref.alloca` with the mark `kernel.temporary` |
    | the function | nothing is left for the library | the mark `kernel.headers_only` |

    For a target without `exceptions`, all loops run on one thread, and a step that needs the
    library is an error.
  }];
  let dependentDialects = ["::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"];
}

#endif // TEXC_FIXED_PASSES_TD
