#ifndef TEXC_KERNEL_FUSED_OPS_TD
#define TEXC_KERNEL_FUSED_OPS_TD

include "dialects/Kernel/ContractionOps.td"

def Kernel_FusedOp : Kernel_Op<"fused", [AttrSizedOperandSegments, SingleBlock]> {
  let summary = "A formula in index notation, with maps and reductions, that stores nothing on the way";
  let description = [{
    The body takes an element of each input, and yields one of the output, whose old value is not
    read. Without an output, the op returns a scalar. Each value in the body is a function of some
    indices: those of the elements that it comes from, less those that a `kernel.fold` has removed.
    What is yielded has only indices of the output. An index of extent 1 needs no fold.

    ```mlir
    %D = kernel.fused ins(%X[i, k] : tensor<9x3xf64>, %X[j, k] : tensor<9x3xf64>)
        outs(%0[i, j] : tensor<9x9xf64>) -> tensor<9x9xf64> {
    ^bb0(%xi: f64, %xj: f64):
      %1 = arith.subf %xi, %xj : f64
      %2 = arith.mulf %1, %1 : f64
      %3 = kernel.fold add %2 over [k] : f64
      kernel.yield %3 : f64
    }
    ```
  }];
  let arguments = (ins Variadic<Kernel_Array>:$inputs, Variadic<Kernel_Array>:$outputs,
                       Kernel_IndexLists:$inputIndices, Kernel_IndexLists:$outputIndices,
                       OptionalAttr<Kernel_StepAttr>:$step);
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = [{
    `ins` `` custom<IndexedArrays>($inputs, type($inputs), $inputIndices)
    `outs` `` custom<IndexedArrays>($outputs, type($outputs), $outputIndices)
    (`->` type($results)^)? attr-dict-with-keyword $region
  }];
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::Value getYielded() { return getBody()->back().getOperand(0); }
    /// The indices that each value of the body is a function of.
    ::llvm::DenseMap<::mlir::Value, ::texc::algebra::IndexNames> findFreeIndices();
  }];
  let hasRegionVerifier = 1;
}

def Kernel_FoldOp : Op<Kernel_Dialect, "fold",
    [Pure, HasParent<"FusedOp">, AllTypesMatch<["term", "result"]>]> {
  let summary = "The sum, the maximum or the product of a term over all values of some indices";
  let description = [{
    The indices are the fold's own: no other fold has them, nor has the output. A sum may be taken
    in any order, and a long one in `f32` is carried in `f64`. A maximum is NaN if a term is. A
    product is taken in order, with the first index fastest, since another order could overflow;
    or else with its exponent apart.
  }];
  let arguments = (ins Kernel_FoldKind:$kind, Kernel_Scalar:$term, StrArrayAttr:$indices);
  let results = (outs Kernel_Scalar:$result);
  let assemblyFormat = "$kind $term `over` custom<IndexNames>($indices) attr-dict `:` type($term)";
}

#endif // TEXC_KERNEL_FUSED_OPS_TD
