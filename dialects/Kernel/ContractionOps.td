#ifndef TEXC_KERNEL_CONTRACTION_OPS_TD
#define TEXC_KERNEL_CONTRACTION_OPS_TD

include "dialects/Kernel/KernelOpBase.td"

def Kernel_IndexLists : TypedArrayAttrBase<StrArrayAttr, "lists of index names">;

// output = alpha * product of the inputs + beta * output, summed over the indices that the output
// lacks. A beta of 0 leaves the output unread. `method` has the attributes that say how.
class Kernel_ContractionOp<string mnemonic, dag method, string methodFormat>
    : Kernel_Op<mnemonic, [AttrSizedOperandSegments]> {
  let arguments = !con((ins Kernel_Scalar:$alpha, Variadic<Kernel_Array>:$inputs,
                            Kernel_Scalar:$beta, Variadic<Kernel_Array>:$outputs,
                            Kernel_IndexLists:$inputIndices, Kernel_IndexLists:$outputIndices),
                       method, (ins OptionalAttr<Kernel_StepAttr>:$step));
  let assemblyFormat = [{
    $alpha `,` $beta `:` custom<Coefficients>(type($alpha), type($beta))
    `ins` `` custom<IndexedArrays>($inputs, type($inputs), $inputIndices)
    `outs` `` custom<IndexedArrays>($outputs, type($outputs), $outputIndices)
  }] # methodFormat # " attr-dict (`->` type($results)^)?";
  let hasVerifier = 1;
}

def Kernel_GettOp : Kernel_ContractionOp<"gett",
    (ins OptionalAttr<DenseI64ArrayAttr>:$blocking), "(`blocking` $blocking^)?"> {
  let summary = "A GEMM-like product of two tensors that packs straight from them";
  let description = [{
    `blocking` is `[mc, kc, nc]`; the runtime derives a size that is 0 or absent.

    ```mlir
    %1 = kernel.gett %one, %zero : f64
        ins(%A[i, k, a] : tensor<2x3x4xf64>, %B[k, j] : tensor<3x5xf64>)
        outs(%0[a, i, j] : tensor<4x2x5xf64>) -> tensor<4x2x5xf64>
    ```
  }];
}

def Kernel_PermuteOp : Kernel_ContractionOp<"permute", (ins), ""> {
  let summary = "A blocked transposition of one tensor";
}

def Kernel_LoopGemmOp : Kernel_ContractionOp<"loop_gemm",
    (ins StrArrayAttr:$m, StrArrayAttr:$n, StrArrayAttr:$k, StrArrayAttr:$loops,
         UnitAttr:$batched), [{
    `m` custom<IndexNames>($m) `n` custom<IndexNames>($n) `k` custom<IndexNames>($k)
    `loops` custom<IndexNames>($loops) (`batched` $batched^)?
  }]> {
  let summary = "Loops over GEMM, or one GEMM on tensors read as matrices";
  let description = [{
    The indices in each of `m`, `n` and `k` are adjacent in both of their tensors and are fused.
    With no `m` or no `n` the call is a GEMV. `loops` has the other indices, outermost first and
    the summed ones last. If the op is `batched`, threads share the outermost loop, which may be a summed one only if the result
    is one number. An index of
    extent 1 is in none of the lists.

    ```mlir
    %1 = kernel.loop_gemm %one, %zero : f64
        ins(%A[a, b, k] : tensor<2x3x4xf64>, %B[k, j, c] : tensor<4x5x6xf64>)
        outs(%0[a, b, c, j] : tensor<2x3x6x5xf64>)
        m [a, b] n [c] k [k] loops [j] batched -> tensor<2x3x6x5xf64>
    ```
  }];
}

def Kernel_LoopsOp : Kernel_ContractionOp<"loops",
    (ins StrArrayAttr:$order, UnitAttr:$parallel),
    "`order` custom<IndexNames>($order) (`parallel` $parallel^)?"> {
  let summary = "Any einsum, as a nest of loops";
  let description = [{
    `order` has the indices whose extent is not 1, outermost first, with the summed ones adjacent.
    Without inputs the op fills its output with `alpha`; without an output it returns a scalar. If
    it is `parallel`, threads share the outermost loop.
  }];
}

def Kernel_Tensor : AnyTypeOf<[Kernel_Array, Kernel_SparseType]>;

def Kernel_ColumnNormsOp : Kernel_Op<"column_norms"> {
  let summary = "`algebra.column_norms`, of a dense or sparse tensor";
  let arguments = (ins Kernel_Tensor:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$mode,
                       Kernel_Array:$output, OptionalAttr<Kernel_StepAttr>:$step);
  let assemblyFormat = [{
    $input `mode` $mode `outs` `(` $output `)` attr-dict `:` functional-type(operands, $results)
  }];
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() { return {getOperation(), 1, 1}; }
  }];
  let hasVerifier = 1;
}

def Kernel_FitOp : Kernel_Op<"fit"> {
  let summary = "`algebra.fit`, from `square` if that passes a test, and otherwise from the inputs";
  let description = [{ Only the first input may be sparse. }];
  let arguments = (ins Variadic<AnyTypeOf<[Kernel_Value, Kernel_SparseType]>>:$inputs,
                       Kernel_Scalar:$norm, Kernel_Scalar:$square, Kernel_IndexLists:$inputIndices,
                       OptionalAttr<Kernel_StepAttr>:$step);
  let results = (outs Kernel_Scalar:$result);
  let assemblyFormat = [{
    custom<IndexedOperands>($inputs, $inputIndices) `norm` $norm `square` $square attr-dict
    `:` functional-type(operands, $result)
  }];
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() { return {getOperation(), 0, 0}; }
  }];
  let hasVerifier = 1;
}

#endif // TEXC_KERNEL_CONTRACTION_OPS_TD
