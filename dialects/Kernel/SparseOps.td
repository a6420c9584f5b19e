#ifndef TEXC_KERNEL_SPARSE_OPS_TD
#define TEXC_KERNEL_SPARSE_OPS_TD

include "dialects/Kernel/ContractionOps.td"
include "dialects/Kernel/PartOps.td"

def Kernel_SparseLoopsOp : Kernel_Op<"sparse_loops", [AttrSizedOperandSegments]> {
  let summary = "A product of sparse and dense tensors, as one fused nest of loops";
  let description = [{
    Computes `alpha` times the product of the inputs, summed over the indices that the result
    lacks. The first inputs are sparse and are walked in their order, each in its layout. All but
    the first of them are in a format that can be searched: CSR, CSC or CSF. Any further sparse
    input repeats one of those, with the same indices. The layouts settle the loops.

    With `divisor`, the operand of that number, which may be `alpha`, divides the one other input.

    A dense result is written to the output or, with `accumulate`, added to it. A scalar or sparse
    one is returned, and `sizes` has the dynamic extents of a sparse one.

    With an ordering, the entries are met as if the indices had been renumbered for locality; the
    indices that the loops see stay the user's. An ordering, F-COO and HiCOO all need a lone sparse
    input and a dense or scalar result, and HiCOO a dense one.

    ```mlir
    %y = kernel.sparse_loops %one, %A[i, j], %x[j] -> [i] outs(%0) walks [#kernel.layout<csr [0, 1]>]
        : (f64, !kernel.sparse<3x4xf64>, tensor<4xf64>, tensor<3xf64>) -> tensor<3xf64>
    ```
  }];
  let arguments = (ins Kernel_Scalar:$alpha, Variadic<AnyTypeOf<[Kernel_Array, Kernel_SparseType]>>:$inputs,
                       Variadic<Index>:$sizes, Variadic<Kernel_Array>:$outputs,
                       Kernel_IndexLists:$inputIndices, StrArrayAttr:$resultIndices,
                       TypedArrayAttrBase<Kernel_LayoutAttr, "layouts">:$layouts,
                       OptionalAttr<Kernel_SparseOrdering>:$ordering,
                       OptionalAttr<ConfinedAttr<I64Attr, [IntNonNegative]>>:$divisor,
                       UnitAttr:$accumulate, OptionalAttr<Kernel_StepAttr>:$step);
  let results = (outs Variadic<AnyTypeOf<[Kernel_Value, Kernel_SparseType]>>:$results);
  let assemblyFormat = [{
    $alpha `,` custom<IndexedOperands>($inputs, $inputIndices) `->` custom<IndexNames>($resultIndices)
    (`sizes` `(` $sizes^ `)`)? (`accumulate` $accumulate^)? (`outs` `(` $outputs^ `)`)?
    `walks` $layouts (`ordered` $ordering^)? (`divisor` $divisor^)? attr-dict
    `:` functional-type(operands, $results)
  }];
  let hasVerifier = 1;
}

// A kernel that is one call into the runtime and writes no dense array.
class Kernel_SparseCallOp<string mnemonic, dag operands, string format, list<Trait> traits = []>
    : Kernel_Op<mnemonic, traits> {
  let arguments = !con(operands, (ins OptionalAttr<Kernel_StepAttr>:$step));
  let results = (outs Kernel_SparseType:$result);
  let assemblyFormat = format # " attr-dict `:` functional-type(operands, results)";
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() { return {getOperation(), 0, 0}; }
  }];
}

def Kernel_SparseAddOp : Kernel_SparseCallOp<"sparse_add",
    (ins Kernel_Scalar:$alpha, Kernel_SparseType:$left, Kernel_Scalar:$beta, Kernel_SparseType:$right),
    "operands", [AllTypesMatch<["left", "right", "result"]>]> {
  let summary = "alpha * left + beta * right, with the entries of both";
}

def Kernel_SparseMapOp : Kernel_SparseCallOp<"sparse_map", (ins Kernel_SparseType:$input), "$input",
    [AllTypesMatch<["input", "result"]>, IsolatedFromAbove, SingleBlock]> {
  let summary = "A function of each stored value";
  let description = [{
    The body takes the old value and yields the new one. It is one expression: only its
    argument and constants are used more than once.
  }];
  let regions = (region SizedRegion<1>:$region);
  let assemblyFormat = "$input attr-dict `:` functional-type(operands, results) $region";
  let hasRegionVerifier = 1;
}

def Kernel_SparseCompressOp : Kernel_SparseCallOp<"sparse_compress", (ins Kernel_Array:$input),
    "$input", [AllShapesMatch<["input", "result"]>]> {
  let summary = "The elements of a dense array that are not zero";
}

def Kernel_SparseBandsOp : Kernel_SparseCallOp<"sparse_bands",
    (ins Kernel_Array:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$upper), "$input `upper` $upper"> {
  let summary = "`algebra.band_matrix`, with an entry for each element of its bands";
  let hasVerifier = 1;
}

def Kernel_SparseIdentityOp : Kernel_SparseCallOp<"sparse_identity", (ins Variadic<Index>:$sizes),
    "$sizes"> {
  let summary = "Ones on the diagonal of a matrix; `sizes` has its dynamic extents";
  let hasVerifier = 1;
}

def Kernel_SparseReshapeOp : Kernel_SparseCallOp<"sparse_reshape",
    (ins Kernel_SparseType:$input, Variadic<Index>:$sizes), "$input (`sizes` `(` $sizes^ `)`)?"> {
  let summary = "`algebra.reshape` of the stored entries; `sizes` has the result's dynamic extents";
  let hasVerifier = 1;
}

def Kernel_SparseZeroOp : Kernel_SparseCallOp<"sparse_zero", (ins Variadic<Index>:$sizes), "$sizes"> {
  let summary = "A tensor without entries; `sizes` has its dynamic extents";
  let hasVerifier = 1;
}

def Kernel_SparseExtractOp : Kernel_SparseCallOp<"sparse_extract",
    !con((ins Kernel_SparseType:$input), Kernel_Part), !strconcat("$input ", Kernel_PartFormat),
    [AttrSizedOperandSegments]> {
  let summary = "`algebra.slice` of the stored entries";
  let hasVerifier = 1;
}

def Kernel_SparseInsertOp : Kernel_SparseCallOp<"sparse_insert",
    !con((ins Kernel_SparseType:$part, Kernel_SparseType:$input), Kernel_Part),
    !strconcat("$part `into` $input ", Kernel_PartFormat),
    [AttrSizedOperandSegments, AllTypesMatch<["input", "result"]>]> {
  let summary = "`algebra.update` of the stored entries";
  let hasVerifier = 1;
}

def Kernel_SparseTriangleOp : Kernel_SparseCallOp<"sparse_triangle",
    (ins Kernel_SparseType:$input, UnitAttr:$upper, SI64Attr:$diagonal),
    "(`upper` $upper^)? $input `to` $diagonal", [AllTypesMatch<["input", "result"]>]> {
  let summary = "`algebra.triangle` of the stored entries";
  let hasVerifier = 1;
}

def Kernel_SparseKronOp : Kernel_SparseCallOp<"sparse_kron",
    (ins Variadic<Kernel_SparseType>:$inputs, Variadic<Index>:$sizes),
    "$inputs (`sizes` `(` $sizes^ `)`)?", [AttrSizedOperandSegments]> {
  let summary = "The Kronecker product of two or more matrices; `sizes` has its dynamic extents";
  let hasVerifier = 1;
}

def Kernel_KronOp : Op<Kernel_Dialect, "kron", [Pure, AttrSizedOperandSegments]> {
  let summary = "Stands for a `sparse_kron` while sparse values are still builtin tensors";
  let arguments = (ins Variadic<RankedTensorOf<[F32, F64]>>:$inputs, Variadic<Index>:$sizes);
  let results = (outs RankedTensorOf<[F32, F64]>:$result);
  let assemblyFormat = [{
    $inputs (`sizes` `(` $sizes^ `)`)? attr-dict `:` functional-type(operands, results)
  }];
  let hasVerifier = 1;
}

def Kernel_SparseConvertOp : Kernel_SparseCallOp<"sparse_convert",
    (ins Kernel_SparseType:$input, Kernel_LayoutAttr:$layout), "$input `to` $layout"> {
  let summary = "Has a kernel's result held in another layout from here on; its value is unchanged";
  let results = (outs);
  let hasVerifier = 1;
}

def Kernel_SparseNormOp : Kernel_SparseCallOp<"sparse_norm", (ins Kernel_SparseType:$input), "$input"> {
  let summary = "The Frobenius norm";
  let results = (outs Kernel_Scalar:$result);
}

def Kernel_SparseLeadingVectorsOp : Kernel_Op<"sparse_leading_vectors"> {
  let summary = "`algebra.leading_vectors`, from `gram` if that passes a test, and otherwise from the input";
  let arguments = (ins Kernel_SparseType:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$mode,
                       Kernel_Array:$gram, Kernel_Array:$output, OptionalAttr<Kernel_StepAttr>:$step);
  let assemblyFormat = [{
    $input `mode` $mode `gram` $gram `outs` `(` $output `)` attr-dict
    `:` functional-type(operands, $results)
  }];
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() { return {getOperation(), 2, 1}; }
  }];
  let hasVerifier = 1;
}

def Kernel_SparseFactorOp : Kernel_SparseCallOp<"sparse_factor",
    (ins Kernel_Tensor:$input, Kernel_SparseKind:$kind, StrAttr:$subject), "$kind $input $subject"> {
  let summary = "Factors a square matrix, or fails with an error that names `subject`";
  let description = [{
    A triangle is its own factor, and is only checked. The input is a builtin tensor until
    `texc-lower-sparse` has run.

    ```mlir
    %F = kernel.sparse_factor definite %A "A" : (!kernel.sparse<9x9xf64>) -> !kernel.sparse_factors<f64>
    ```
  }];
  let results = (outs Kernel_SparseFactorsType:$result);
  let hasVerifier = 1;
}

def Kernel_SparseSolveOp : Kernel_Op<"sparse_solve"> {
  let summary = "Multiplies each fiber along `mode` by the inverse of a factored matrix, or of its transpose";
  let arguments = (ins Kernel_SparseFactorsType:$factors, UnitAttr:$transposed,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$mode, Kernel_Array:$output,
                       OptionalAttr<Kernel_StepAttr>:$step);
  let assemblyFormat = [{
    (`trans` $transposed^)? $factors `mode` $mode `outs` `(` $output `)` attr-dict
    `:` functional-type(operands, $results)
  }];
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() { return {getOperation(), 1, 1}; }
  }];
  let hasVerifier = 1;
}

class Kernel_SparseDeterminantOp<string mnemonic>
    : Kernel_SparseCallOp<mnemonic, (ins Kernel_SparseFactorsType:$factors), "$factors", [
        TypesMatchWith<"the result is of the matrix's element type", "factors", "result",
                       "::llvm::cast<SparseFactorsType>($_self).getElementType()">]> {
  let results = (outs Kernel_Scalar:$result);
}

def Kernel_SparseLogdetOp : Kernel_SparseDeterminantOp<"sparse_logdet"> {
  let summary = "`algebra.logdet` of a factored matrix";
}

def Kernel_SparseDetSignOp : Kernel_SparseDeterminantOp<"sparse_det_sign"> {
  let summary = "`algebra.det_sign` of a factored matrix";
}

#endif // TEXC_KERNEL_SPARSE_OPS_TD
