#ifndef TEXC_ALGEBRA_OPS_TD
#define TEXC_ALGEBRA_OPS_TD

include "dialects/Algebra/AlgebraBase.td"
include "dialects/Algebra/ControlOps.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

// An op that computes values. It must define `getIndexMap`, in IndexMap.cpp.
class Algebra_Op<string mnemonic, list<Trait> traits = []>
    : Op<Algebra_Dialect, mnemonic,
         !listconcat([Pure, DeclareOpInterfaceMethods<Algebra_IndexedOpInterface>], traits)>;

class Algebra_UnaryOp<string mnemonic, Type from, Type to, list<Trait> traits = []>
    : Algebra_Op<mnemonic, !listconcat([SameOperandsAndResultElementType], traits)> {
  let arguments = (ins from:$input);
  let results = (outs to:$result);
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type($result)";
  let hasVerifier = 1;
}

def Algebra_ProductOp
    : Algebra_Op<"product", [Algebra_ProductOpInterface, SameOperandsAndResultElementType]> {
  let summary = "A chain of matrix products, in no particular order of evaluation";
  let description = [{
    Each factor has as many rows as its left neighbour has columns. The builder makes a 1x1 result
    a scalar and an Nx1 result a rank-1 tensor. A product of one factor converts among those types.

    ```mlir
    %y = algebra.product %A, %B, %x : (tensor<3x4xf64>, tensor<4x5xf64>, tensor<5xf64>) -> tensor<3xf64>
    ```
  }];
  let arguments = (ins Variadic<Algebra_VectorOrMatrix>:$factors);
  let results = (outs Algebra_MatrixLike:$result);
  let builders = [OpBuilder<(ins "::mlir::ValueRange":$factors)>];
  let assemblyFormat = "$factors attr-dict `:` functional-type($factors, $result)";
  let hasVerifier = 1;
}

def Algebra_ScaleOp : Algebra_Op<"scale", [Algebra_ProductOpInterface,
    AllTypesMatch<["input", "result"]>,
    TypesMatchWith<"the factor is of the input's element type", "input", "factor",
                   "::mlir::getElementTypeOrSelf($_self)">]> {
  let summary = "A scalar times a scalar or a tensor";
  let arguments = (ins Algebra_Scalar:$factor, Algebra_Value:$input);
  let results = (outs Algebra_Value:$result);
  let assemblyFormat = "$factor `,` $input attr-dict `:` type($input)";
  let hasFolder = 1;
}

def Algebra_SumOp : Algebra_Op<"sum"> {
  let summary = "A sum of scalars or of tensors of one type, from left to right";
  let arguments = (ins Variadic<Algebra_Value>:$terms);
  let results = (outs Algebra_Value:$result);
  let builders = [OpBuilder<(ins "::mlir::ValueRange":$terms), [{
    build($_builder, $_state, terms.front().getType(), terms);
  }]>];
  let assemblyFormat = "$terms attr-dict `:` custom<SharedType>(ref($terms), type($terms), type($result))";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Algebra_TransposeOp : Algebra_UnaryOp<"transpose", Algebra_VectorOrMatrix, Algebra_VectorOrMatrix,
                                          [Algebra_ProductOpInterface]> {
  let summary = "The transpose of a matrix or vector";
  let description = [{
    A row vector is the transpose of a rank-1 tensor. The builder makes an Nx1 result rank-1.
  }];
  let builders = [OpBuilder<(ins "::mlir::Value":$input)>];
  let hasFolder = 1;
}

def Algebra_InverseOp : Algebra_Op<"inverse", [AllTypesMatch<["input", "result"]>]> {
  let summary = "The inverse of a square matrix, or the reciprocal of a scalar";
  let description = [{ Inverting a value asserts that it is non-singular. }];
  let arguments = (ins Algebra_MatrixLike:$input);
  let results = (outs Algebra_MatrixLike:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
  let hasVerifier = 1;
  let hasFolder = 1;
}

def Algebra_PseudoinverseOp
    : Algebra_UnaryOp<"pseudoinverse", Algebra_VectorOrMatrix, Algebra_VectorOrMatrix> {
  let summary = "The Moore-Penrose inverse";
  let builders = [OpBuilder<(ins "::mlir::Value":$input)>];
}

class Algebra_ConstantOp<string mnemonic, Type type> : Algebra_Op<mnemonic> {
  let description = [{ `sizes` gives the result's dynamic extents. }];
  let arguments = (ins Variadic<Index>:$sizes);
  let results = (outs type:$result);
  let assemblyFormat = "(`(` $sizes^ `)`)? attr-dict `:` type($result)";
  let hasVerifier = 1;
}

def Algebra_IdentityOp : Algebra_ConstantOp<"identity", Algebra_Matrix> {
  let summary = "Ones on the diagonal and zeros elsewhere; may be rectangular";
}

def Algebra_ZeroOp : Algebra_ConstantOp<"zero", Algebra_Tensor> {
  let summary = "A tensor of zeros";
}

def Algebra_DiagonalOp
    : Algebra_UnaryOp<"diagonal", Algebra_Matrix, Algebra_Vector, [Algebra_ProductOpInterface]> {
  let summary = "The diagonal of a square matrix";
}

def Algebra_DiagonalMatrixOp : Algebra_UnaryOp<"diagonal_matrix", Algebra_Vector, Algebra_Matrix,
                                               [Algebra_ProductOpInterface]> {
  let summary = "The square matrix with the given diagonal";
}

def Algebra_BandMatrixOp : Algebra_Op<"band_matrix", [SameOperandsAndResultElementType]> {
  let summary = "The square matrix with the given bands";
  let description = [{
    `input` is in LAPACK's band storage: it has `lower + upper + 1` rows, and holds element (i, j)
    at (upper + i - j, j).
  }];
  let arguments = (ins Algebra_Matrix:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$lower,
                       ConfinedAttr<I64Attr, [IntNonNegative]>:$upper);
  let results = (outs Algebra_Matrix:$result);
  let assemblyFormat = [{
    $input `lower` $lower `upper` $upper attr-dict `:` type($input) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Algebra_TraceOp
    : Algebra_UnaryOp<"trace", Algebra_Matrix, Algebra_Scalar, [Algebra_ProductOpInterface]> {
  let summary = "The sum of a square matrix's diagonal";
}

def Algebra_LogdetOp : Algebra_UnaryOp<"logdet", Algebra_Matrix, Algebra_Scalar> {
  let summary = "The logarithm of the absolute value of a non-singular matrix's determinant";
}

def Algebra_DetSignOp : Algebra_UnaryOp<"det_sign", Algebra_Matrix, Algebra_Scalar> {
  let summary = "The sign of a non-singular matrix's determinant: 1 or -1";
}

def Algebra_DetOp : Algebra_UnaryOp<"det", Algebra_Matrix, Algebra_Scalar> {
  let summary = "The determinant of a square matrix, which may be singular";
}

def Algebra_ExpmOp : Algebra_UnaryOp<"expm", Algebra_Matrix, Algebra_Matrix> {
  let summary = "The exponential of a square matrix";
}

def Algebra_SqrtmOp : Algebra_UnaryOp<"sqrtm", Algebra_Matrix, Algebra_Matrix> {
  let summary = "The principal square root of a square matrix; fails if that is not real";
}

def Algebra_PositionsOp : Algebra_ConstantOp<"positions", Algebra_Vector> {
  let summary = "The vector 1, 2, 3, ...";
}

def Algebra_ReduceOp : Algebra_Op<"reduce", [AllElementTypesMatch<["input", "result"]>]> {
  let summary = "The maxima or the products of a tensor's elements, over some of its dimensions";
  let description = [{
    The function is `max` or `mul`; a sum is an einsum. The result has the dimensions that are
    `kept`, in their order, and one element if there are none. The maximum of no elements is minus
    infinity.

    ```mlir
    %m = algebra.reduce max %A keeping [0] : tensor<3x4xf64> -> tensor<3xf64>
    ```
  }];
  let arguments = (ins StrAttr:$functionName, Algebra_Tensor:$input, DenseI64ArrayAttr:$kept);
  let results = (outs Algebra_Tensor:$result);
  let assemblyFormat = [{
    custom<Keyword>($functionName) $input `keeping` $kept attr-dict
    `:` type($input) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Algebra_NormOp : Algebra_UnaryOp<"norm", Algebra_Tensor, Algebra_Scalar> {
  let summary = "The square root of the sum of the squares of all elements";
  let hasVerifier = 0;
}

def Algebra_ElementwiseOp
    : Algebra_Op<"elementwise", [DeclareOpInterfaceMethods<Algebra_ProductOpInterface, ["isProduct"]>]> {
  let summary = "A function of its inputs, element by element";
  let description = [{
    The functions are those of the table in `Scalars/Functions.cpp`. The inputs have the type of the
    result, except that some functions take a scalar as their last. There is no minimum: it is
    the negated maximum of the negated values.

    ```mlir
    %0 = algebra.elementwise div %x, %y : tensor<4xf64>
    %1 = algebra.elementwise max %x, %zero : tensor<4xf64>, f64
    ```
  }];
  let arguments = (ins StrAttr:$functionName, Variadic<Algebra_Value>:$inputs);
  let results = (outs Algebra_Value:$result);
  let builders = [OpBuilder<(ins "const Function &":$function, "::mlir::ValueRange":$inputs), [{
    build($_builder, $_state, inputs.front().getType(), function.name, inputs);
  }]>];
  let assemblyFormat = [{
    custom<Keyword>($functionName) $inputs attr-dict
    `:` custom<SharedType>(ref($inputs), type($inputs), type($result))
  }];
  let extraClassDeclaration = [{
    const Function &getFunction() { return *findFunction(getFunctionName()); }
    /// The exponent, if this is a power to a positive constant.
    std::optional<double> getPositiveExponent();
    /// Whether the result is zero wherever that input is.
    bool keepsZerosOf(unsigned input);
  }];
  let hasVerifier = 1;
}

def Algebra_ReshapeOp : Algebra_Op<"reshape", [AllElementTypesMatch<["input", "result"]>]> {
  let summary = "The same elements in another shape, with the first index running fastest in both";
  let description = [{
    `sizes` gives the result's dynamic extents. There is no Kronecker or Khatri-Rao product and no
    unfolding: each is an einsum, and is reshaped only if the matrix itself is needed.
  }];
  let arguments = (ins Algebra_Tensor:$input, Variadic<Index>:$sizes);
  let results = (outs Algebra_Tensor:$result);
  let assemblyFormat = [{
    $input (`sizes` `(` $sizes^ `)`)? attr-dict `:` type($input) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Algebra_LeadingVectorsOp : Algebra_Op<"leading_vectors",
    [AllElementTypesMatch<["input", "result"]>, AttrSizedOperandSegments]> {
  let summary = "The leading left singular vectors of a tensor's unfolding";
  let description = [{
    The unfolding has a row for each value of the index `mode`, which counts from 0. The largest
    element of each column of the result is positive, and `count` is their number if that is
    dynamic. `gram` is the unfolding times its transpose, which is computed beforehand if the input
    is sparse.
  }];
  let arguments = (ins Algebra_Tensor:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$mode,
                       Optional<Algebra_Matrix>:$gram, Optional<Index>:$count);
  let results = (outs Algebra_Matrix:$result);
  let assemblyFormat = [{
    $input `mode` $mode (`gram` `(` $gram^ `:` type($gram) `)`)? (`count` $count^)?
    attr-dict `:` type($input) `->` type($result)
  }];
  let hasVerifier = 1;
}

def Algebra_ColumnNormsOp
    : Algebra_Op<"column_norms", [AllElementTypesMatch<["input", "result"]>]> {
  let summary = "The norm of each slice of a tensor";
  let description = [{
    There is a slice for each value of the index `mode`, which counts from 0. The columns of a
    matrix are those of mode 1.
  }];
  let arguments = (ins Algebra_Tensor:$input, ConfinedAttr<I64Attr, [IntNonNegative]>:$mode);
  let results = (outs Algebra_Vector:$result);
  let assemblyFormat = "$input `mode` $mode attr-dict `:` type($input) `->` type($result)";
  let hasVerifier = 1;
}

def Algebra_FitOp : Algebra_Op<"fit", [SameOperandsAndResultElementType]> {
  let summary = "1 - |tensor - model| / norm, for a model that is not formed";
  let description = [{
    The first input is the tensor, and the others are the terms of the model, if it has any. A term
    is a scalar and the factors after it, summed over the indices that the tensor lacks. The result
    is 1 if the difference is zero, whatever `norm` is.

    `square` is |tensor - model|^2 multiplied out. That is cheap and shares its work with the rest
    of the program, but it may have cancelled or overflowed, and so is only a hint.

    ```mlir
    %f = algebra.fit %X[i, j], %one[], %U[i, k], %V[j, k] norm %n square %s
        : (tensor<4x3xf64>, f64, tensor<4x2xf64>, tensor<3x2xf64>, f64, f64) -> f64
    ```
  }];
  let arguments = (ins Variadic<Algebra_Value>:$inputs, Algebra_Scalar:$norm, Algebra_Scalar:$square,
                       TypedArrayAttrBase<StrArrayAttr, "lists of index names">:$inputIndices);
  let results = (outs Algebra_Scalar:$result);
  let assemblyFormat = [{
    custom<IndexedOperands>($inputs, $inputIndices) `norm` $norm `square` $square attr-dict
    `:` functional-type(operands, $result)
  }];
  let hasVerifier = 1;
}

def Algebra_DenseOp : Algebra_Op<"dense", [AllTypesMatch<["input", "result"]>]> {
  let summary = "Its input, with leave to store all of its zeros";
  let arguments = (ins Algebra_Tensor:$input);
  let results = (outs Algebra_Tensor:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Algebra_SparseOp : Algebra_Op<"sparse", [AllTypesMatch<["input", "result"]>]> {
  let summary = "Its input, stored without its zeros";
  let arguments = (ins Algebra_Tensor:$input);
  let results = (outs Algebra_Tensor:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Algebra_PatternOp : Algebra_Op<"pattern", [AllTypesMatch<["input", "result"]>]> {
  let summary = "A one for each entry that its sparse input stores";
  let arguments = (ins Algebra_Tensor:$input);
  let results = (outs Algebra_Tensor:$result);
  let assemblyFormat = "$input attr-dict `:` type($input)";
}

def Algebra_AssumeOp : Algebra_Op<"assume", [AllTypesMatch<["input", "result"]>,
    Algebra_ProductOpInterface, DeclareOpInterfaceMethods<Algebra_PropertiesOpInterface>]> {
  let summary = "Its input, with a promise that it has some properties";
  let description = [{
    ```mlir
    %1 = algebra.assume %0 <spd|diagonal> : tensor<4x4xf64>
    ```
  }];
  let arguments = (ins Algebra_Value:$input, Algebra_PropertiesAttr:$facts);
  let results = (outs Algebra_Value:$result);
  let assemblyFormat = "$input $facts attr-dict `:` type($input)";
  let hasVerifier = 1;
}

def Algebra_EinsumOp
    : Algebra_Op<"einsum", [Algebra_ProductOpInterface, AttrSizedOperandSegments]> {
  let summary = "A product of tensors, summed over the indices that the result lacks";
  let description = [{
    An index may repeat within an input (a diagonal) but not in the result. A result index that no
    input has is a broadcast; `sizes` gives the extents of those that are dynamic. A result
    or an input without indices is a scalar.

    ```mlir
    %C = algebra.einsum %A[i, k, a], %B[k, j] -> [a, i, j]
        : (tensor<2x3x4xf64>, tensor<3x5xf64>) -> tensor<4x2x5xf64>
    ```
  }];
  let arguments = (ins Variadic<Algebra_Value>:$inputs, Variadic<Index>:$sizes,
                       TypedArrayAttrBase<StrArrayAttr, "lists of index names">:$inputIndices,
                       StrArrayAttr:$resultIndices);
  let results = (outs Algebra_Value:$result);
  let builders = [OpBuilder<(ins "::mlir::Type":$type, "::mlir::ValueRange":$inputs,
                                 "::llvm::ArrayRef<IndexNames>":$inputIndices,
                                 "const IndexNames &":$resultIndices,
                                 CArg<"::mlir::ValueRange", "{}">:$sizes)>];
  let assemblyFormat = [{
    custom<IndexedOperands>($inputs, $inputIndices) `->` custom<IndexNames>($resultIndices)
    (`sizes` `(` $sizes^ `)`)? attr-dict `:` functional-type($inputs, $result)
  }];
  let extraClassDeclaration = [{
    IndexNames getInputNames(unsigned position);
    IndexNames getResultNames();
  }];
  let hasVerifier = 1;
}

// Unlike the factorizations that a planner chooses for an inverse, these are values that the
// program asks for.
class Algebra_FactorizationOp<string mnemonic, dag factors>
    : Algebra_Op<mnemonic, [SameOperandsAndResultElementType,
                            DeclareOpInterfaceMethods<Algebra_PropertiesOpInterface>]> {
  let arguments = (ins Algebra_Matrix:$input);
  let results = factors;
  let assemblyFormat = "$input attr-dict `:` type($input) `->` type(results)";
  let hasVerifier = 1;
}

def Algebra_CholOp : Algebra_FactorizationOp<"chol", (outs Algebra_Matrix:$l)> {
  let summary = "The lower triangular L, with a positive diagonal, for which S = L L'";
  let description = [{ Reads the lower triangle of S, and fails if S is not positive definite. }];
}

def Algebra_QrOp : Algebra_FactorizationOp<"qr", (outs Algebra_Matrix:$q, Algebra_Matrix:$r)> {
  let summary = "A = Q R, with orthonormal columns in Q and a square, upper triangular R";
  let description = [{
    A has at least as many rows as columns. The sign of each column of Q is left open.
  }];
}

def Algebra_EighOp : Algebra_FactorizationOp<"eigh", (outs Algebra_Vector:$w, Algebra_Matrix:$z)> {
  let summary = "S = Z diag(w) Z', with an ascending w and an orthogonal Z";
  let description = [{
    Reads the lower triangle of S, which is symmetric. The sign of each column of Z is left open.
  }];
}

def Algebra_SvdOp : Algebra_FactorizationOp<"svd",
    (outs Algebra_Matrix:$u, Algebra_Vector:$s, Algebra_Matrix:$v)> {
  let summary = "A = U diag(s) V', with orthonormal columns in U, a descending s and an orthogonal V";
  let description = [{
    A has at least as many rows as columns; for a wide matrix, factor its transpose. The sign of
    each pair of columns is left open.
  }];
}

include "dialects/Algebra/PartOps.td"

#endif // TEXC_ALGEBRA_OPS_TD
