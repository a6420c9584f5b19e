#ifndef TEXC_ALGEBRA_BASE_TD
#define TEXC_ALGEBRA_BASE_TD

include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"

def Algebra_Dialect : Dialect {
  let name = "algebra";
  let cppNamespace = "::texc::algebra";
  let summary = "Linear algebra and tensor contractions, as written on paper";
  let description = [{
    The dialect says what to compute and nothing of how. Its values are builtin tensors, which
    have no layout, and `f32` or `f64` scalars. Only a function's arguments and results say how they
    are stored, with an `#algebra.storage` as the encoding of their types.

    The matrix ops read a scalar as a 1x1 matrix and a rank-1 tensor as a column. Extents that must
    agree are both static and equal, or both dynamic.

    There is no subtraction or division of matrices: a coefficient of -1, or the inverse of a
    scalar, gives CSE one form to compare. There is no solve either. Whether an inverse becomes a
    factorization, and which, is for the planner to say.

    A function's arguments and results may carry these attributes:

    | attribute | meaning |
    | --- | --- |
    | `algebra.name` | the user's name; a result named like an argument updates it |
    | `algebra.description` | words for the generated header |
    | `algebra.extents` | for each dimension, the name of its size, a formula such as `"n - 1"`, or `""` |
    | `algebra.estimate` | on an `index` argument: the run-time size to plan for |
    | `algebra.reversed` | a row-major operand whose dimensions `texc-resolve-layouts` has reversed |
    | `algebra.nonzeros` | the number of nonzeros to plan for |
    | `algebra.fibers` | for each set of a sparse operand's modes, as a bit mask, how many choices of their indices occur |
    | `algebra.definite_modes` | of a tensor: the two modes in which its matrices are positive definite |
    | `algebra.inferred` | an output without a declaration, which may be made sparse |

    On the function itself, `algebra.equations` lists the assignments as they were typed, and
    `algebra.unused` the names that were declared and never used.
  }];
  // For the ops in the table of functions, and for the casts to and from a storage.
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::math::MathDialect",
                           "::mlir::tensor::TensorDialect"];
  let useDefaultAttributePrinterParser = 1;
  let hasRegionArgAttrVerify = 1;
  let hasRegionResultAttrVerify = 1;
}

def Algebra_Property : I32BitEnum<"Property", "what is known of a value", [
    I32BitEnumCaseNone<"None", "none">,
    I32BitEnumCaseBit<"Diagonal", 0, "diagonal">,
    I32BitEnumCaseBit<"LowerTriangular", 1, "lower_triangular">,
    I32BitEnumCaseBit<"UpperTriangular", 2, "upper_triangular">,
    I32BitEnumCaseBit<"UnitDiagonal", 3, "unit_diagonal">,
    I32BitEnumCaseBit<"Symmetric", 4, "symmetric">,
    I32BitEnumCaseBit<"SPD", 5, "spd">,
    I32BitEnumCaseBit<"SPSD", 6, "spsd">,
    I32BitEnumCaseBit<"Orthogonal", 7, "orthogonal">,
    I32BitEnumCaseBit<"OrthogonalColumns", 8, "orthogonal_columns">,
    I32BitEnumCaseBit<"OrthogonalRows", 9, "orthogonal_rows">,
    I32BitEnumCaseBit<"Permutation", 10, "permutation">,
    I32BitEnumCaseBit<"Positive", 11, "positive">,
    I32BitEnumCaseBit<"FullRank", 12, "full_rank">,
    I32BitEnumCaseBit<"NonSingular", 13, "non_singular">,
    I32BitEnumCaseBit<"Square", 14, "square">,
    I32BitEnumCaseBit<"RowPanel", 15, "row_panel">,
    I32BitEnumCaseBit<"ColumnPanel", 16, "column_panel">]> {
  let cppNamespace = "::texc::algebra";
  let separator = "|";
}

def Algebra_PropertiesAttr : AttrDef<Algebra_Dialect, "Properties"> {
  let mnemonic = "properties";
  let summary = "Properties of a scalar or matrix";
  let description = [{
    `lower` and `upper` bound the number of nonzero diagonals below and above the main one. A
    tridiagonal matrix is `<none, lower = 1, upper = 1>`. A row panel has no more rows than
    columns, a column panel no more columns than rows. `positive` holds for a scalar, for the
    diagonal of a diagonal matrix, and for every element of anything else.
  }];
  let parameters = (ins EnumParameter<Algebra_Property>:$flags,
                        OptionalParameter<"std::optional<int64_t>">:$lower,
                        OptionalParameter<"std::optional<int64_t>">:$upper);
  let assemblyFormat = "`<` $flags (`,` struct($lower, $upper)^)? `>`";
  let genVerifyDecl = 1;
}

def Algebra_StorageAttr : AttrDef<Algebra_Dialect, "Storage"> {
  let mnemonic = "storage";
  let summary = "How the caller stores a tensor, unless that is dense and column-major";
  let description = [{
    It is the encoding of the type of a function's argument or result. `row_major` has the last
    index run fastest. `sparse` is a format, such as `"csr"` or `"mode_generic"`, or `"auto"`.

    No op of the dialect takes such a type: a `tensor.cast` drops the encoding of an argument, and
    another gives a result its own. `texc-resolve-layouts` and `texc-lower-sparse` remove them.

    ```mlir
    %A = tensor.cast %arg0 : tensor<3x4xf64, #algebra.storage<sparse = "csr">> to tensor<3x4xf64>
    ```
  }];
  let parameters = (ins DefaultValuedParameter<"bool", "false">:$row_major,
                        OptionalParameter<"::mlir::StringAttr">:$sparse);
  let assemblyFormat = "`<` struct(params) `>`";
  let genVerifyDecl = 1;
}

def Algebra_IndexedOpInterface : OpInterface<"IndexedOpInterface"> {
  let cppNamespace = "::texc::algebra";
  let description = [{ An op that computes values, whose extents follow from its operands'. }];
  let methods = [InterfaceMethod<"An index for each dimension of each operand and result.",
                                 "::texc::algebra::IndexMap", "getIndexMap">];
  let verify = [{ return ::texc::algebra::verifyPlainTypes($_op); }];
}

def Algebra_ProductOpInterface : OpInterface<"ProductOpInterface"> {
  let cppNamespace = "::texc::algebra";
  let description = [{ An op that may be nothing but the product that its index map spells. }];
  let methods = [InterfaceMethod<"Whether it is.", "bool", "isProduct", (ins), "", "return true;">];
}

def Algebra_PropertiesOpInterface : OpInterface<"PropertiesOpInterface"> {
  let cppNamespace = "::texc::algebra";
  let description = [{ An op whose results have some properties whatever its operands are. }];
  let methods = [InterfaceMethod<"Those of one result.", "::texc::algebra::PropertiesAttr",
                                 "getResultProperties", (ins "unsigned":$position)>];
}

// Each has a row in ElementTypes.cpp.
defvar Algebra_Elements = [F32, F64];

def Algebra_Scalar : AnyTypeOf<Algebra_Elements>;
def Algebra_Tensor : Non0RankedTensorOf<Algebra_Elements>;
def Algebra_Vector : TensorRankOf<Algebra_Elements, [1]>;
def Algebra_Matrix : TensorRankOf<Algebra_Elements, [2]>;
def Algebra_VectorOrMatrix : TensorRankOf<Algebra_Elements, [1, 2]>;
def Algebra_MatrixLike : AnyTypeOf<[Algebra_Scalar, Algebra_VectorOrMatrix]>;
def Algebra_Value : AnyTypeOf<[Algebra_Scalar, Algebra_Tensor]>;

#endif // TEXC_ALGEBRA_BASE_TD
