#ifndef TEXC_CONTRACTION_PASSES_TD
#define TEXC_CONTRACTION_PASSES_TD

include "mlir/Pass/PassBase.td"

def SinkPermutationsPass : Pass<"texc-sink-permutations", "::mlir::func::FuncOp"> {
  let summary = "Moves permutations past the ops that do not care about them";
  let description = [{
    An elementwise op whose operands are all permuted alike works on them as they are, and its
    result is permuted instead. A norm ignores a permutation. Row-major tensors then need no copies.
  }];
}

def LowerUnfoldingsPass : Pass<"texc-lower-unfoldings", "::mlir::func::FuncOp"> {
  let summary = "Turns the ops that read a tensor as a matrix into kernels";
  let description = [{
    An `algebra.reshape` becomes a copy. An `algebra.leading_vectors` reads its tensor in whichever
    order of modes it is stored, since the order of an unfolding's columns does not matter to it.
    So do `algebra.column_norms` and `algebra.fit`.
  }];
  let options = [Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">];
  let dependentDialects = ["::mlir::tensor::TensorDialect", "::texc::kernel::KernelDialect"];
}

def OrderContractionsPass : Pass<"texc-order-contractions", "::mlir::func::FuncOp"> {
  let summary = "Breaks einsums into contractions of two tensors, with the fewest flops";
  let description = [{
    The search of `texc-plan`, with no kernel chosen and no matrix factorized. Products are ordered,
    common factors are pulled out of sums, a sum with a contraction in it is applied term by term, and
    intermediates that are equal up to the names of their indices are computed once, each where that
    pays.

    A sum keeps the order and the brackets of its terms, except for those that sum over an index, and
    a division stays where it is. Where a dynamic extent has no `algebra.estimate` or
    `texc.estimates`, nested einsums are reordered only if that cannot take more than twice the
    iterations, at any value of the extent.

    A product with no order that fits in `memory-limit` is left whole, to become one nest of loops.
    It is an error if that would take more than 10^11 flops.
  }];
  let options = [Option<"memoryLimit", "memory-limit", "int64_t", "0",
                        "The most bytes for intermediates; 0 takes the target's">];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def LowerContractionsPass : Pass<"texc-lower-contractions", "::mlir::func::FuncOp"> {
  let summary = "Chooses a kernel for each einsum";
  let description = [{
    Each einsum becomes the candidate that the cost model ranks first among loops over GEMM, TTGT,
    GETT and plain loops. Scales become alpha, the terms of a sum accumulate through beta, and
    permutations fold into their neighbours. An intermediate gets the layout that is cheapest for
    its producer and its consumers together.

    It is an error if none of `strategies` can evaluate a contraction.
  }];
  let options = [
    ListOption<"strategies", "strategies", "std::string",
               "Which of log, ttgt, gett and loops may be used; all by default">,
    Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">,
    Option<"vectorBytes", "vector-bytes", "int", "0",
           "The width of the processor's vectors; 0 takes the target's">,
    Option<"memoryLimit", "memory-limit", "int64_t", "0",
           "The most bytes for intermediates and copies; 0 takes the target's">];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect",
                           "::texc::kernel::KernelDialect"];
}

#endif // TEXC_CONTRACTION_PASSES_TD
