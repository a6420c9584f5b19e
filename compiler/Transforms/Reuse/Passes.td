#ifndef TEXC_REUSE_PASSES_TD
#define TEXC_REUSE_PASSES_TD

include "mlir/Pass/PassBase.td"

def CarryValuesPass : Pass<"texc-carry-values", "::mlir::func::FuncOp"> {
  let summary = "Hands a product from one pass of a loop to the next, which would compute it again";
  let description = [{
    Where the body takes the same product or norm of a variable's old value and of its new one, as
    CP-ALS does with the Gram matrix of each factor, the result becomes a variable of its own. Only
    a dense result that is no larger than its largest operand is carried.
  }];
}

def MoveInvariantsPass : Pass<"texc-move-invariants", "::mlir::func::FuncOp"> {
  let summary = "Sets the boundary of each loop where the planners do best";
  let description = [{
    What is the same in every pass moves out of the loop, unless it is an inverse, the matrix of
    normal equations, or larger than its operands: the planners may not need to form those. What
    costs nothing to read, such as a transpose or an identity, is copied into the loop, where the
    planners can fold it. Beside sparse operands so are `A*A'` and `X - e*mu'`, which the loop can
    apply without forming them.
  }];
}

def HoistKernelsPass : Pass<"texc-hoist-kernels", "::mlir::func::FuncOp"> {
  let summary = "Moves out of a loop the kernels whose results are the same in every pass";
  let description = [{
    Runs on tensors, after planning, and so takes the factorizations and transposed copies that the
    planners have introduced. A copy that the loop overwrites stays in it. Where the subject of a
    kernel's error has a name that `texc-move-invariants` made up, it gets the formula back.
  }];
}

#endif // TEXC_REUSE_PASSES_TD
