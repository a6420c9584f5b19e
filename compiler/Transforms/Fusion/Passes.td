#ifndef TEXC_FUSION_PASSES_TD
#define TEXC_FUSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def FuseKernelsPass : Pass<"texc-fuse-kernels", "::mlir::func::FuncOp"> {
  let summary = "Computes the elements of large intermediates where they are read";
  let description = [{
    Runs on planned kernels on tensors, and so changes neither the order of a product nor the
    operations that give an element. Maps, reductions, and products that read no element twice are
    stages. From the last to the first, each large result that only stages read is computed in its
    readers, unless doing so several times would cost more than storing it. A result that is stored
    becomes a `kernel.fused` of the stages that it has taken in.

    So does a large reduction on its own, if its loops would cut across the layout of its operand.
    A thin matrix product is a stage if its result is then reduced. Others are left to GEMM, and
    `texc-tile-chains` joins them to their neighbours. For that, a large `A*A'` that is only reduced
    gets both triangles, and a product leaves its result in the layout that its reader wants.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect",
                           "::texc::kernel::KernelDialect"];
}

def TileChainsPass : Pass<"texc-tile-chains", "::mlir::func::FuncOp"> {
  let summary = "Runs a chain of kernels on one block of an index at a time";
  let description = [{
    Runs on kernels on memrefs, before workspace is assigned. A chain is a series of maps, reductions
    and general products that share an index, and agree on where it lies in each array that they
    write. It becomes an `algebra.repeat` over blocks of that index, in which kernels take views, and
    a temporary that only the chain uses has the size of a block.

    A kernel that sums over the index leaves partial sums, whose number depends on the sizes alone,
    and they are added after the loop. So threads can take the passes, and the loop is `parallel`.

    The cost model counts the bytes that each level of the target's memory serves, and chooses the
    index, the length of the chain and the size of a block.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::memref::MemRefDialect",
                           "::texc::algebra::AlgebraDialect", "::texc::kernel::KernelDialect"];
}

#endif // TEXC_FUSION_PASSES_TD
