#ifndef TEXC_KERNEL_OPS_TD
#define TEXC_KERNEL_OPS_TD

include "dialects/Kernel/KernelOpBase.td"
include "dialects/Kernel/ContractionOps.td"
include "dialects/Kernel/DenseOps.td"
include "dialects/Kernel/FusedOps.td"
include "dialects/Kernel/GuardOps.td"
include "dialects/Kernel/PartOps.td"
include "dialects/Kernel/SparseOps.td"

def Kernel_MapOp : Kernel_Op<"map", [AttrSizedOperandSegments, SingleBlock]> {
  let summary = "One pass over the elements of the destination";
  let description = [{
    The body takes an element of each input and the destination's old element, and yields the new
    one. A column is repeated across the columns of a matrix destination, and a row down its rows.

    ```mlir
    %D = kernel.map ins(%d : tensor<3xf64>, trans %B : tensor<4x3xf64>) outs(%C : tensor<3x4xf64>) {
    ^bb0(%di: f64, %bji: f64, %cij: f64):
      %0 = arith.mulf %di, %bji : f64
      kernel.yield %0 : f64
    }
    ```
  }];
  let arguments = (ins Variadic<Kernel_Array>:$inputs, Variadic<Kernel_Array>:$outputs,
                       Kernel_Accesses:$accesses, OptionalAttr<Kernel_StepAttr>:$step);
  let regions = (region SizedRegion<1>:$region);
  let hasCustomAssemblyFormat = 1;
  let hasRegionVerifier = 1;
}

def Kernel_YieldOp : Op<Kernel_Dialect, "yield",
    [Pure, Terminator, ParentOneOf<["FusedOp", "MapOp", "SparseMapOp"]>]> {
  let summary = "The new element of a map's destination";
  let arguments = (ins Kernel_Scalar:$value);
  let assemblyFormat = "$value attr-dict `:` type($value)";
}

def Kernel_LeadingVectorsOp : Kernel_Op<"leading_vectors", [Kernel_MayBreakDown]> {
  let summary = "`algebra.leading_vectors`, from a Gram matrix if that is accurate, and else from an SVD";
  let arguments = (ins Kernel_Array:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$mode,
                       Kernel_Array:$output, OptionalAttr<Kernel_StepAttr>:$step);
  let assemblyFormat = [{
    $input `mode` $mode `outs` `(` $output `)` attr-dict `:` functional-type(operands, $results)
  }];
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() { return {getOperation(), 1, 1}; }
  }];
}

def Kernel_ReduceOp : Kernel_Op<"reduce"> {
  let summary = "`algebra.reduce`, in one pass over the input";
  let arguments = (ins StrAttr:$functionName, Kernel_Array:$input, DenseI64ArrayAttr:$kept,
                       Kernel_Array:$output, OptionalAttr<Kernel_StepAttr>:$step);
  let assemblyFormat = [{
    $functionName $input `keeping` $kept `outs` `(` $output `)` attr-dict
    `:` functional-type(operands, $results)
  }];
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() { return {getOperation(), 1, 1}; }
  }];
  let hasVerifier = 1;
}

def Kernel_WorkspaceOp : Op<Kernel_Dialect, "workspace"> {
  let summary = "A temporary array in memory that outlives the call";
  let description = [{
    Temporaries with the same `block` share memory: making one ends the life of the one before.
    `bytes` is its size at the estimated extents.
  }];
  let arguments = (ins ConfinedAttr<I64Attr, [IntNonNegative]>:$block, I64Attr:$bytes,
                       Variadic<Index>:$sizes);
  let results = (outs Res<MemRefOf<[F32, F64, I32]>, "", [MemAlloc]>:$result);
  let assemblyFormat = "`block` $block `bytes` $bytes (`(` $sizes^ `)`)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Kernel_SparseLoadOp : Op<Kernel_Dialect, "sparse_load", [AllTypesMatch<["argument", "result"]>]> {
  let summary = "The present value of a sparse argument that is about to be overwritten";
  let arguments = (ins Arg<Kernel_SparseType, "", [MemRead]>:$argument);
  let results = (outs Kernel_SparseType:$result);
  let assemblyFormat = "$argument attr-dict `:` qualified(type($argument))";
}

def Kernel_SparseStoreOp : Op<Kernel_Dialect, "sparse_store", [AllTypesMatch<["value", "argument"]>]> {
  let summary = "Gives a sparse output its value, at the end of a bufferized function";
  let arguments = (ins Kernel_SparseType:$value, Arg<Kernel_SparseType, "", [MemWrite]>:$argument);
  let assemblyFormat = "$value `,` $argument attr-dict `:` qualified(type($argument))";
}

#endif // TEXC_KERNEL_OPS_TD
