#ifndef TEXC_LINEAR_ALGEBRA_PASSES_TD
#define TEXC_LINEAR_ALGEBRA_PASSES_TD

include "mlir/Pass/PassBase.td"

class FunctionPass<string name> : Pass<name, "::mlir::func::FuncOp">;

def InferProperties : FunctionPass<"texc-infer-properties"> {
  let summary = "States what is known of each result of a function";
  let description = [{
    Puts an `algebra.assume` with the inferred properties on each returned value that an algebra op
    computes. The other passes ask the analysis themselves; this one is for reading, and for
    passes that know only `assume`.
  }];
}

def Simplify : FunctionPass<"texc-simplify"> {
  let summary = "Brings expressions into a normal form, using their properties";
  let description = [{
    Flattens products, pushes transposes and inverses inward, pulls scalars out, merges like terms,
    and removes what cancels, such as `Q' Q` for an orthogonal `Q`. It leaves differences and scalar
    divisions as they are written. Reassociation changes rounding, but not its first-order bound.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def OrderChains : FunctionPass<"texc-order-chains"> {
  let summary = "Turns each product into the cheapest tree of products of two factors";
  let description = [{
    Solves the generalised matrix-chain problem (Barthels, Copik and Bientinesi, CGO 2018) by
    dynamic programming: transposed, inverted and structured factors are costed by the kernel that
    would take them. The order is optimal for up to 160 factors. A value with several uses stays
    as it is. Reassociation changes rounding.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def ShareSubexpressions : FunctionPass<"texc-cse"> {
  let summary = "Computes once what several products or sums have in common, where that pays";
  let description = [{
    Finds common parts of products and sums, up to transposition and inversion and across
    statements. One is set apart only if the best order with it is cheaper than the best order
    without it. Products are otherwise left unordered. Reassociation changes rounding.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

def PlanPass : FunctionPass<"texc-plan"> {
  let summary = "Replaces the algebra with the cheapest sequence of steps found";
  let description = [{
    One search orders every product, in matrix or index notation, and chooses shared subexpressions,
    common factors, distributions, factorizations and identities along with the order. It follows
    Linnea (Barthels, Psarras and Bientinesi, TOMS 2021), but works on a graph in which equal
    subproblems are one node. It has a budget of steps, so the same input gives the same plan.

    A step on matrices becomes a kernel. Any other is left as an einsum of two tensors, for
    `texc-lower-contractions`; so is a product of two general matrices that was written with indices.

    A product with no order that fits the memory limit is left whole, to become one nest of loops. It
    is an error if that would take more than 10^11 flops.
  }];
  let options = [
    Option<"stable", "stable", "bool", "false", "Solve least-squares problems by QR">,
    Option<"guarded", "guarded", "bool", "false",
           "Take the rewrites that depend on the data, with tests that need a `kernel.guard`">,
    Option<"keepEinsums", "keep-einsums", "bool", "false",
           "Leave every step of an einsum to strategy selection, whatever its operands' structure">,
    Option<"plain", "plain", "bool", "false",
           "Give each einsum its own best order and share no intermediate, which takes less memory">];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::arith::ArithDialect",
                           "::mlir::math::MathDialect", "::mlir::tensor::TensorDialect"];
}

def PlanLinearAlgebra : FunctionPass<"texc-plan-linear-algebra"> {
  let summary = "Replaces linear algebra with the cheapest sequence of kernels found";
  let description = [{
    The search of `texc-plan`, on all ops but `einsum`. It leaves those as they are, and makes none.
  }];
  let options = [
    Option<"stable", "stable", "bool", "false", "Solve least-squares problems by QR">,
    Option<"guarded", "guarded", "bool", "false",
           "Take the rewrites that depend on the data, with tests that need a `kernel.guard`">,
    Option<"threads", "threads", "int", "0", "The number of threads; 0 takes the target's">];
  let dependentDialects = ["::texc::kernel::KernelDialect", "::mlir::arith::ArithDialect",
                           "::mlir::math::MathDialect", "::mlir::tensor::TensorDialect"];
}

#endif // TEXC_LINEAR_ALGEBRA_PASSES_TD
