// The parts of arrays. AlgebraOps.td includes this.

class Algebra_PartOp<string mnemonic, dag arrays, list<Trait> traits = []>
    : Algebra_Op<mnemonic, !listconcat([AttrSizedOperandSegments], traits)> {
  let arguments = !con(arrays, (ins Variadic<Index>:$offsets, Variadic<Index>:$sizes,
                                    DenseI64ArrayAttr:$steps, StrAttr:$label));
  let results = (outs Algebra_Tensor:$result);
  code region = "` ` `[` $offsets `]` `steps` $steps (`sizes` `(` $sizes^ `)`)? $label attr-dict";
  let hasVerifier = 1;
}

def Algebra_SliceOp : Algebra_PartOp<"slice", (ins Algebra_Tensor:$input)> {
  let summary = "A part of a tensor";
  let description = [{
    Each dimension of the input has an offset, from 0, and a step. A step of 0 selects one position
    and drops the dimension. `sizes` gives the dynamic extents of the part. A part that does not lie
    within the tensor is an error, which names it by its `label`.

    ```mlir
    %y = algebra.slice %Y [%c0, %t] steps [1, 0] "Y[:,t]" : tensor<3x?xf64> -> tensor<3xf64>
    ```
  }];
  let assemblyFormat = "$input" # region # "`:` type($input) `->` type($result)";
}

def Algebra_UpdateOp : Algebra_PartOp<"update", (ins Algebra_Tensor:$part, Algebra_Tensor:$input),
                                      [AllTypesMatch<["input", "result"]>]> {
  let summary = "A tensor with one part replaced, which is given as for `algebra.slice`";
  let assemblyFormat = "$part `into` $input" # region # "`:` type($part) `into` type($input)";
}

def Algebra_TriangleOp : Algebra_Op<"triangle", [AllTypesMatch<["input", "result"]>]> {
  let summary = "A matrix with zeros above one of its diagonals or, if `upper`, below it";
  let description = [{
    The main diagonal is number 0, and those above it are positive.

    ```mlir
    %L = algebra.triangle %A to -1 : tensor<3x4xf64>
    ```
  }];
  let arguments = (ins Algebra_Matrix:$input, UnitAttr:$upper, SI64Attr:$diagonal);
  let results = (outs Algebra_Matrix:$result);
  let assemblyFormat = "(`upper` $upper^)? $input `to` $diagonal attr-dict `:` type($input)";
}

def Algebra_BlocksOp : Algebra_Op<"blocks", [AttrSizedOperandSegments]> {
  let summary = "A matrix of blocks";
  let description = [{
    The blocks are listed row by row, with so many `columns` of them. Those of a row have one
    height, and those of a column one width. `sizes` gives the result's dynamic extents.

    ```mlir
    %K = algebra.blocks %A, %Bt, %B, %Z columns 2
        : (tensor<3x3xf64>, tensor<3x2xf64>, tensor<2x3xf64>, tensor<2x2xf64>) -> tensor<5x5xf64>
    ```
  }];
  let arguments = (ins Variadic<Algebra_VectorOrMatrix>:$blocks, Variadic<Index>:$sizes,
                       ConfinedAttr<I64Attr, [IntPositive]>:$columns);
  let results = (outs Algebra_VectorOrMatrix:$result);
  let assemblyFormat = [{
    $blocks `columns` $columns (`sizes` `(` $sizes^ `)`)? attr-dict
    `:` functional-type($blocks, $result)
  }];
  let extraClassDeclaration = [{
    size_t getRows() { return getBlocks().size() / getColumns(); }
    ::mlir::Value getBlock(size_t row, size_t column) {
      return getBlocks()[(row * getColumns()) + column];
    }
  }];
  let hasVerifier = 1;
}
