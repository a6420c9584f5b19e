#ifndef TEXC_SPARSE_PASSES_TD
#define TEXC_SPARSE_PASSES_TD

include "mlir/Pass/PassBase.td"

def SparsifyBandsPass : Pass<"texc-sparsify-bands", "::mlir::func::FuncOp"> {
  let summary = "Stores banded and diagonal matrices as sparse ones where they would become dense";
  let description = [{
    Band storage holds square matrices, and their sums and products. An op that needs more, such as a
    slice off the diagonal, a block matrix, or a sum with a sparse matrix, gets a sparse copy of a large
    banded operand. What then cannot take a sparse value, and each result that was dense, gets an
    `algebra.dense`.
  }];
  let options = [
    Option<"leastOrder", "least-order", "int64_t", "512", "A smaller matrix than a square of this order may be dense">];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::tensor::TensorDialect"];
}

def FormKroneckersPass : Pass<"texc-form-kroneckers", "::mlir::func::FuncOp"> {
  let summary = "Makes sparse matrices of the Kronecker products that cannot dissolve into their factors";
  let description = [{
    A Kronecker product of sparse and diagonal matrices becomes a `kernel.kron` where it is a
    result, a term of a sparse sum or the operand of a determinant. One of diagonal matrices alone
    does so only beside a sparse term. `texc-canonicalize` would make such a sum one of tensors,
    which has to be sorted.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::tensor::TensorDialect"];
}

def PlaceSolvesPass : Pass<"texc-place-solves", "::mlir::func::FuncOp"> {
  let summary = "Replaces the inverses and determinants of sparse matrices by factorizations and solves";
  let description = [{
    Each matrix is factored once, however often it is spelled or transposed, and before every loop
    that does not change it. A product of square matrices is factored piece by piece.

    In a product, of either notation, an inverse is applied to the factors on one side of it: to
    those that leave the fewest right-hand sides. A sum or product that holds an inverse is applied
    term by term, unless forming it takes fewer solves. An inverse whose elements are needed is the
    solution for an identity; a large one is an error unless `algebra.dense` asks for it.

    The kernels get their steps from `texc-lower-sparse`. The algebra between them is left unplanned.
  }];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::arith::ArithDialect",
                           "::mlir::tensor::TensorDialect"];
}

def InferSparsityPass : Pass<"texc-infer-sparsity", "::mlir::func::FuncOp"> {
  let summary = "Decides which results are sparse, and rejects what would make an operand dense";
  let description = [{
    A result marked `algebra.inferred` becomes sparse if its value is. Any other keeps its
    declaration and gets an `algebra.dense` or `algebra.sparse` where its value disagrees. The
    `leading_vectors` of a sparse tensor get its Gram matrix, and a quotient with a sparse numerator
    samples its denominator. An op that has no sparse form, such as a pseudoinverse, is an error.
  }];
  let dependentDialects = ["::texc::algebra::AlgebraDialect"];
}

def OrderSparsePass : Pass<"texc-order-sparse", "::mlir::func::FuncOp"> {
  let summary = "Rewrites each sum of products with a sparse factor as one einsum for each nest";
  let description = [{
    The search of `texc-plan`, by estimated seconds, on the ops that read a sparse operand and the
    dense algebra that feeds them. A nest of loops is one more kernel to it, which takes any number of
    factors, so it chooses orders, fusions, distributions and shared partial products together. The
    products of one tensor then form a dimension tree, as in Baskaran et al., "Efficient and scalable
    computations with sparse tensors" (2012).

    An einsum whose result is to be sparse is wrapped in `algebra.sparse`. The dense steps are left
    unplanned, since `texc-lower-sparse` has yet to say which of their results it wants transposed.

    Under a memory limit, the largest intermediates are given up first, unless that is far slower.
  }];
  let options = [
    Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">,
    Option<"memoryLimit", "memory-limit", "int64_t", "0", "In bytes; 0 takes the target's">,
    Option<"mergeDivisions", "merge-divisions", "bool", "false",
           "Make a scalar divisor part of its term's coefficient, for a kernel that cannot divide">];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def ShareProductsPass : Pass<"texc-share-products", "::mlir::func::FuncOp"> {
  let summary = "Computes once the sparse partial products that several einsums have in common";
  let description = [{
    The search of `texc-order-sparse`, but a block in which sharing does not pay stays as it is.
  }];
  let options = [
    Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">,
    Option<"memoryLimit", "memory-limit", "int64_t", "0", "In bytes; 0 takes the target's">];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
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
