#ifndef TEXC_SPARSE_PASSES_TD
#define TEXC_SPARSE_PASSES_TD

include "mlir/Pass/PassBase.td"

def InferSparsityPass : Pass<"texc-infer-sparsity", "::mlir::func::FuncOp"> {
  let summary = "Decides which results are sparse, and rejects what would make an operand dense";
  let description = [{
    A result marked `algebra.inferred` becomes sparse if its value is. Any other keeps its
    declaration and gets an `algebra.dense` or `algebra.sparse` where its value disagrees. The
    `leading_vectors` of a sparse tensor get its Gram matrix, and a quotient with a sparse numerator
    samples its denominator. An op that has no sparse form, such as an inverse, is an error.
  }];
  let dependentDialects = ["::texc::algebra::AlgebraDialect"];
}

def OrderSparsePass : Pass<"texc-order-sparse", "::mlir::func::FuncOp"> {
  let summary = "Rewrites each sum of products with a sparse factor as one einsum for each nest";
  let description = [{
    Flattens products, transposes, traces and diagonal matrices around a sparse operand, distributes
    over one sum at a time where that avoids forming a large product, orders each term by its estimated nonzeros,
    and fuses. A product of dense factors alone is left as an einsum for the later stages. An einsum
    whose result is to be sparse is wrapped in `algebra.sparse`. Stored terms are added as
    written, and divisions stay where they are.
    A term whose intermediates exceed the memory limit becomes one nest, unless that is far slower.
  }];
  let options = [
    Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">,
    Option<"memoryLimit", "memory-limit", "int64_t", "0", "In bytes; 0 takes the target's">,
    Option<"mergeDivisions", "merge-divisions", "bool", "false",
           "Make a scalar divisor part of its term's coefficient, for a kernel that cannot divide">];
  let dependentDialects = ["::mlir::tensor::TensorDialect"];
}

def LowerSparsePass : Pass<"texc-lower-sparse", "::mlir::func::FuncOp"> {
  let summary = "Turns the ops on sparse values into kernels, and chooses their formats";
  let description = [{
    Takes what `texc-order-sparse` leaves. Each einsum gets the formats and the order of loops that
    the cost model prefers. A dense operand whose rows are strided and often visited is transposed
    first, by an einsum that the later stages lower. Sparse values get the type `!kernel.sparse`.
    Under a memory limit, converted and transposed copies are made only while they fit beside the
    sparse values themselves. Sparse intermediates are marked with `kernel.held_bytes`.
  }];
  let options = [
    Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">,
    Option<"memoryLimit", "memory-limit", "int64_t", "0", "In bytes; 0 takes the target's">,
    Option<"reorder", "reorder", "std::string", [{"auto"}], "auto, none, lexi, bfs_mcs or random">];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::arith::ArithDialect",
                           "::mlir::tensor::TensorDialect"];
}

#endif // TEXC_SPARSE_PASSES_TD
