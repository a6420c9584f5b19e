#ifndef TEXC_KERNEL_PART_OPS_TD
#define TEXC_KERNEL_PART_OPS_TD

include "dialects/Kernel/KernelOpBase.td"
include "mlir/Interfaces/ViewLikeInterface.td"

// A part is given as for `algebra.slice`.
defvar Kernel_Part = (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes,
                          DenseI64ArrayAttr:$steps, StrAttr:$label);
defvar Kernel_PartFormat = "` ` `[` $offsets `]` `steps` $steps (`sizes` `(` $sizes^ `)`)? $label";

// These copy, so that nothing has an alias until `texc-make-views` knows which copies can go.
class Kernel_MovePartOp<string mnemonic, string meaning>
    : Kernel_Op<mnemonic, [AttrSizedOperandSegments]> {
  let summary = meaning;
  let arguments = !con((ins Kernel_Array:$input), Kernel_Part,
                       (ins Kernel_Array:$output, OptionalAttr<Kernel_StepAttr>:$step));
  let assemblyFormat = !strconcat("$input `outs` `(` $output `)` ", Kernel_PartFormat,
      " attr-dict `:` type($input) `,` type($output) (`->` type($results)^)?");
  let extraClassDeclaration = kernelDeclarations # [{
    ::mlir::MutableOperandRange getOutputsMutable() {
      return {getOperation(), getOperation()->getNumOperands() - 1, 1};
    }
  }];
  let hasVerifier = 1;
}

def Kernel_ExtractOp : Kernel_MovePartOp<"extract", "Copies a part of the input to the output">;
def Kernel_InsertOp : Kernel_MovePartOp<"insert", "Copies the input to a part of the output">;

def Kernel_ViewOp
    : Op<Kernel_Dialect, "view", [Pure, AttrSizedOperandSegments, ViewLikeOpInterface]> {
  let summary = "A part of an array, in the array's own memory";
  let description = [{
    Fails unless the part lies within the array. A `contiguous` part of a column-major array is
    column-major too.

    ```mlir
    %y = kernel.view %Y [%c0, %t] steps [1, 0] "Y[:,t]"
        : memref<3x?xf64> -> memref<3xf64, strided<[?], offset: ?>>
    ```
  }];
  let arguments = !con((ins MemRefOf<[F32, F64]>:$viewSource), Kernel_Part, (ins UnitAttr:$contiguous));
  let results = (outs MemRefOf<[F32, F64]>:$result);
  let assemblyFormat = !strconcat("(`contiguous` $contiguous^)? $viewSource ", Kernel_PartFormat,
                                  " attr-dict `:` type($viewSource) `->` type($result)");
  let hasVerifier = 1;
}

#endif // TEXC_KERNEL_PART_OPS_TD
