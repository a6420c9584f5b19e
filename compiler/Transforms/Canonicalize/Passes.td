#ifndef TEXC_CANONICALIZE_PASSES_TD
#define TEXC_CANONICALIZE_PASSES_TD

include "mlir/Pass/PassBase.td"

def CanonicalizePass : Pass<"texc-canonicalize", "::mlir::func::FuncOp"> {
  let summary = "Keeps unfoldings, Kronecker products and the models of `fit` from being formed";
  let description = [{
    An unfolding, a Kronecker product or a Khatri-Rao product is an `algebra.reshape` of a tensor
    to a matrix. Products, einsums, traces, transposes, inverses, elementwise ops and norms are
    applied to the tensor instead, so the reshape moves towards the results and often vanishes:
    `unfold(X, 1)*khatri_rao(C, B)` becomes the einsum `X[i,j,k]*B[j,r]*C[k,r]`. See Kolda and
    Bader, "Tensor decompositions and applications" (2009), for the identities.

    An `algebra.fit` of a difference gets the products in its model as terms, and their multiplied
    out square as its hint. An einsum that only multiplies corresponding elements, and is then
    divided, becomes elementwise too.

    Each op is visited once, after its operands. An einsum takes over at most 40 factors, and a
    model is opened to about 16 terms. A run-time extent is known to be a product only if an
    `arith.muli` gives it.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::tensor::TensorDialect"];
}

#endif // TEXC_CANONICALIZE_PASSES_TD
