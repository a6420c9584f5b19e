#ifndef TEXC_LOOP_PASSES_TD
#define TEXC_LOOP_PASSES_TD

include "mlir/Pass/PassBase.td"

def AssignLayoutsPass : Pass<"texc-assign-layouts", "::mlir::ModuleOp"> {
  let summary = "Gives a bufferized function's arrays the strides that it was planned for";
  let description = [{
    Kernels mean the same with any strides, so the buffer passes work with MLIR's default layout.
    This makes each such argument and each `kernel.workspace` column-major, as in
    `memref<?x3xf64, strided<[1, ?]>>`, and marks the function `kernel.contiguous`.

    A function stays as it is if it has no op or attribute of texc's, if the module refers to it, or
    if one of its arrays goes to an op that may depend on its type.
  }];
}

def LowerToLoopsPass : Pass<"texc-lower-to-loops", "::mlir::func::FuncOp"> {
  let summary = "Writes out the kernels that are loops, each as a `nest.step`";
  let description = [{
    | kernel | the pass chooses |
    | --- | --- |
    | `map` | one flat loop, columns or tiles; threads; runs for functions such as `exp` |
    | `loops` | where sums are kept, which are vectorised, and which go on in `f64` |
    | `fused` | the index whose runs fill vectors; which inputs are packed; sums in registers; threads |
    | `reduce` | threads |
    | `loop_gemm` | the views that each call gets |
    | `sparse_loops` | the loops over levels, searches, temporaries, strips, prefetches and threads |

    A sparse tensor that a `repeat` walks is converted before it. A kernel stays if it is on tensors,
    has an HLS schedule, or multiplies the rows of CSR or the columns of CSC by a vector, which is a
    call. So do `loop_gemm` and `sparse_loops` unless their arrays are contiguous and column-major;
    the others take any strides. A `repeat` whose passes write only their own parts of arrays is
    marked `parallel`, if they are many and short. Threads take no loop within such a one, and none
    with little work; where that depends on run-time sizes, a `nest.work` says so.

    For a GPU, a `map`, `fused`, `reduce` or `loops` becomes one `scf.parallel` over all the elements
    of its result, with a `nest.sum`, `nest.maximum` or `nest.product` for each index of its longest
    reduction. The other two kernels stay.
  }];
  let dependentDialects = ["::texc::nest::NestDialect", "::mlir::arith::ArithDialect",
                           "::mlir::memref::MemRefDialect", "::mlir::scf::SCFDialect"];
}

#endif // TEXC_LOOP_PASSES_TD
