#ifndef TEXC_BUFFER_PASSES_TD
#define TEXC_BUFFER_PASSES_TD

include "mlir/Pass/PassBase.td"

def ResolveLayoutsPass : Pass<"texc-resolve-layouts", "::mlir::func::FuncOp"> {
  let summary = "Restates row-major operands as column-major ones";
  let description = [{
    A row-major array is a column-major array with its dimensions reversed. Each argument and
    result whose storage is row-major gets that type and the mark `algebra.reversed`, and an
    `algebra.transpose` or a permuting `algebra.einsum` restores the user's order. The planners
    then know one layout only, and fold the transposition like any other.

    The variable of a loop is stored like the operand of its name. A matrix whose rows a sparse
    tensor selects is stored by rows in any case, and so is not transposed in every pass.
    Slices, updates and reductions are applied to an array as it is stored.
  }];
  let dependentDialects = ["::texc::algebra::AlgebraDialect"];
}

def BufferizePass : Pass<"texc-bufferize", "::mlir::func::FuncOp"> {
  let summary = "Takes a function from tensors to the caller's arrays";
  let description = [{
    Runs One-Shot Bufferize, which decides which kernels overwrite their operands, with every
    argument read-only. Each result becomes a memref argument marked `kernel.output`, of rank 0 for
    a scalar, or marks the argument of the same name `kernel.updated`. Results are copied there at
    the end; `texc-coalesce-buffers` removes those copies where it can.

    Each tensor that a loop carries gets a buffer, and is treated in the body like an updated
    argument. The loop then carries only scalars.

    The function's type changes, and its callers are not updated.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect",
                           "::mlir::bufferization::BufferizationDialect",
                           "::mlir::memref::MemRefDialect", "::mlir::tensor::TensorDialect",
                           "::texc::kernel::KernelDialect"];
}

def CoalesceBuffersPass : Pass<"texc-coalesce-buffers", "::mlir::func::FuncOp"> {
  let summary = "Computes values in the buffers that they are headed for";
  let description = [{
    Going backwards, a temporary that ends in a copy or an elementwise map is replaced by the
    destination, if nothing else needs the destination meanwhile. A temporary that starts as a copy
    of the operand that it updates trades places with it, so at most the old value is copied.

    Every `memref.copy` that remains becomes a kernel with a step, and so shows in the plan.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect"];
}

def MakeViewsPass : Pass<"texc-make-views", "::mlir::func::FuncOp"> {
  let summary = "Reads and writes the parts of arrays where they lie";
  let description = [{
    Each `kernel.extract` and `kernel.insert` becomes a `kernel.view` and a copy. The view then takes
    the place of the temporary at the other end, and the copy goes, unless the array is written while
    an extracted part is still needed, or is used while a part is being computed. Loops over GEMM,
    sparse kernels and `reshape` need contiguous arrays, and keep their copies.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect"];
}

def DropFillsPass : Pass<"texc-drop-fills", "::mlir::func::FuncOp"> {
  let summary = "Leaves out the zeros that a batch starts from";
  let description = [{
    A `map` without inputs goes if the next to use its array is a loop with a pass for each position
    of one dimension, and each pass starts by overwriting all of its part.
  }];
}

def AssignWorkspacePass : Pass<"texc-assign-workspace", "::mlir::func::FuncOp"> {
  let summary = "Shares blocks of workspace among temporaries";
  let description = [{
    Replaces each `memref.alloc` that only kernels use by a `kernel.workspace`. The largest
    temporary goes first, and each takes the first block that is free throughout its life.
  }];
  let options = [Option<"memoryLimit", "memory-limit", "int64_t", "0",
                        "Fail if the blocks take more bytes than this; 0 takes the target's">];
  let dependentDialects = ["::texc::kernel::KernelDialect"];
}

#endif // TEXC_BUFFER_PASSES_TD
