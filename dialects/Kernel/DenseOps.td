#ifndef TEXC_KERNEL_DENSE_OPS_TD
#define TEXC_KERNEL_DENSE_OPS_TD

include "dialects/Kernel/KernelOpBase.td"

def Kernel_Accesses : TypedArrayAttrBase<Kernel_AccessAttr, "one access for each operand">;

// A kernel that is one call into the runtime, with the inputs, the outputs and the subject as its
// arguments. `signature` drives the verifier and the printer. Each word of it is an operand:
//
//   .       a scalar                  mk      an m x k matrix; a digit is that extent
//   *       an array of any shape     T:mm    a triangle
//   n       a vector                  B:mm    band storage
//   P:n     row numbers (i32)
//
// `->` comes before the outputs, and `=>` ends the signature of a kernel that returns a scalar.
class Kernel_CallOp<string mnemonic, string signature, string meaning, list<Trait> traits = []>
    : Kernel_Op<mnemonic, [AttrSizedOperandSegments, Kernel_CallInterface] # traits> {
  let summary = meaning;
  let description = "Signature: `" # signature # "`";
  let arguments = (ins Variadic<Kernel_Value>:$inputs, Variadic<Kernel_Array>:$outputs,
                       Kernel_Accesses:$accesses, OptionalAttr<StrAttr>:$subject,
                       OptionalAttr<Kernel_StepAttr>:$step);
  let skipDefaultBuilders = 1;
  let builders = [OpBuilder<(ins "::llvm::ArrayRef<Operand>":$inputs,
                                 "::llvm::ArrayRef<Operand>":$outputs, "const Step &":$step), [{
    buildKernel($_state, inputs, outputs, step);
  }]>];
  let extraClassDeclaration = kernelDeclarations # [{
    static ::llvm::StringRef getSignature() { return "}] # signature # [{"; }
  }];
  let hasCustomAssemblyFormat = 1;
  let hasVerifier = 1;
  let extraClassDefinition = [{
    ::mlir::ParseResult $cppClass::parse(::mlir::OpAsmParser &parser, ::mlir::OperationState &state) {
      return parseKernel(parser, state);
    }
    void $cppClass::print(::mlir::OpAsmPrinter &printer) { printKernel(printer, *this); }
    ::llvm::LogicalResult $cppClass::verify() { return verifyCall(*this); }
  }];
}

// A symmetric operand or result is its lower triangle. A beta of 0 leaves the output unread.

def Kernel_GemmOp : Kernel_CallOp<"gemm", ". mk kn . -> mn", "C = alpha A B + beta C">;
def Kernel_GemmtOp : Kernel_CallOp<"gemmt", ". nk kn . -> nn", "C = alpha A B + beta C, known to be symmetric">;
def Kernel_SymmOp : Kernel_CallOp<"symm", ". mm mn . -> mn", "C = alpha S B + beta C">;
def Kernel_SyrkOp : Kernel_CallOp<"syrk", ". nk . -> nn", "S = alpha A A' + beta S">;
def Kernel_Syr2kOp : Kernel_CallOp<"syr2k", ". nk nk . -> nn", "S = alpha (A B' + B A') + beta S">;
def Kernel_TrmmOp : Kernel_CallOp<"trmm", ". T:mm -> mn", "B = alpha T B">;
def Kernel_TrsmOp : Kernel_CallOp<"trsm", ". T:mm -> mn", "B = alpha inv(T) B">;
def Kernel_CholeskySolveOp : Kernel_CallOp<"cholesky_solve", ". T:mm -> mn", "B = alpha inv(L L') B; only as an inlined kernel">;
def Kernel_TzmmOp : Kernel_CallOp<"tzmm", ". T:mk kn -> mn", "C = alpha T B, for a trapezoid T">;
def Kernel_DgmmOp : Kernel_CallOp<"dgmm", ". mk kn -> mn", "C = alpha D B, for a rectangular diagonal D">;
def Kernel_RedoRowsOp : Kernel_CallOp<"redo_rows", ". . mk km mn -> mn", "In C = (delta I + alpha U V) B, computes anew the rows in which the diagonal cancels">;

def Kernel_GemvOp : Kernel_CallOp<"gemv", ". mn n . -> m", "y = alpha A x + beta y">;
def Kernel_SymvOp : Kernel_CallOp<"symv", ". nn n . -> n", "y = alpha S x + beta y">;
def Kernel_TrmvOp : Kernel_CallOp<"trmv", ". T:nn -> n", "x = alpha T x">;
def Kernel_TrsvOp : Kernel_CallOp<"trsv", ". T:nn -> n", "x = alpha inv(T) x">;
def Kernel_GerOp : Kernel_CallOp<"ger", ". m n . -> mn", "A = alpha x y' + beta A">;
def Kernel_SyrOp : Kernel_CallOp<"syr", ". n . -> nn", "S = alpha x x' + beta S">;
def Kernel_Syr2Op : Kernel_CallOp<"syr2", ". n n . -> nn", "S = alpha (x y' + y x') + beta S">;

def Kernel_DotOp : Kernel_CallOp<"dot", "mn mn =>", "The sum of the elements of A .* B">;
def Kernel_RowDotsOp : Kernel_CallOp<"row_dots", ". mn mn -> m", "y = alpha diag(A B')">;
def Kernel_NormOp : Kernel_CallOp<"norm", "* =>", "The Frobenius norm">;
def Kernel_TotalOp : Kernel_CallOp<"total", "n =>", "The sum of a vector's elements">;
def Kernel_LogProductOp : Kernel_CallOp<"log_product", "n =>", "The logarithm of the absolute product of a vector's elements">;
def Kernel_ProductOp : Kernel_CallOp<"product", "n =>", "The product of a vector's elements, which overflows only if its value does">;
def Kernel_DetOp : Kernel_CallOp<"det", "nn =>", "The determinant of a matrix that may be singular">;
def Kernel_SignProductOp : Kernel_CallOp<"sign_product", "n =>", "The sign of the product of a vector's elements">;
def Kernel_LuSignOp : Kernel_CallOp<"lu_sign", "n P:n =>", "The sign of a determinant, from the pivots and row numbers of `lu`">;
def Kernel_BandLuSignOp : Kernel_CallOp<"band_lu_sign", "n P:n =>", "The same from the pivots and swaps of `band_lu`">;

def Kernel_CopyOp : Kernel_CallOp<"copy", "mn -> mn", "B = A">;
def Kernel_ReshapeOp : Kernel_CallOp<"reshape", "* -> *", "B = the elements of A, in the order of memory">;
def Kernel_SymmetrizeOp : Kernel_CallOp<"symmetrize", "-> nn", "Mirrors the lower triangle into the upper">;
def Kernel_CopyTriangleOp : Kernel_CallOp<"copy_triangle", "T:mn -> mn", "B = T, zeros included">;
def Kernel_HalveOp : Kernel_CallOp<"halve", "nn -> nn", "The lower triangular T with S = T + T'">;
def Kernel_PositionsOp : Kernel_CallOp<"positions", "-> n", "x = 1, 2, 3, ...">;
def Kernel_CheckPivotsOp : Kernel_CallOp<"check_pivots", "n ->", "Fails if an element is zero", [Kernel_MayBreakDown]>;

def Kernel_FindPermutationOp : Kernel_CallOp<"find_permutation", "nn -> P:n", "The column of the 1 in each row", [Kernel_MayBreakDown]>;
def Kernel_GatherRowsOp : Kernel_CallOp<"gather_rows", ". P:m mn -> mn", "C = alpha P B">;
def Kernel_ScatterRowsOp : Kernel_CallOp<"scatter_rows", ". P:m mn -> mn", "C = alpha P' B">;

def Kernel_CholeskyOp : Kernel_CallOp<"cholesky", "-> nn", "S = L L'", [Kernel_MayBreakDown]>;
def Kernel_PivotedCholeskyOp : Kernel_CallOp<"pivoted_cholesky", "-> nn P:n", "S = P' L L' P, for an S that may be singular", [Kernel_MayBreakDown]>;
def Kernel_LuOp : Kernel_CallOp<"lu", "-> nn P:n", "A = P' L U", [Kernel_MayBreakDown]>;
def Kernel_PivotedQrOp : Kernel_CallOp<"pivoted_qr", "-> mn P:m n nn", "A = P' Q R; yields Q as reflectors and their scales, and R">;
def Kernel_StackedQrOp : Kernel_CallOp<"stacked_qr", "mn kn -> mn nn", "[A; B] = Q R; yields the rows of Q beside A, and R">;
def Kernel_ApplyQOp : Kernel_CallOp<"apply_q", ". mk k kn -> mn", "C = alpha Q B">;
def Kernel_ApplyQTransposedOp : Kernel_CallOp<"apply_q_transposed", ". mk m kn -> mn", "C = alpha Q' B">;
def Kernel_EigOp : Kernel_CallOp<"eig", "-> nn n", "S = Z diag(w) Z'", [Kernel_MayBreakDown]>;
def Kernel_LeadingEigenvectorsOp : Kernel_CallOp<"leading_eigenvectors", "nn -> nk", "The eigenvectors of the k largest eigenvalues of S", [Kernel_MayBreakDown]>;
def Kernel_SvdOp : Kernel_CallOp<"svd", "-> mn n nn", "A = U diag(s) V'", [Kernel_MayBreakDown]>;
def Kernel_InvertNonzerosOp : Kernel_CallOp<"invert_nonzeros", "-> n", "Reciprocals, with 0 for what is negligible">;
def Kernel_InvertSingularValuesOp : Kernel_CallOp<"invert_singular_values", "mn -> n", "Reciprocals, with 0 for what is negligible in a matrix of that shape">;
def Kernel_ExpmOp : Kernel_CallOp<"expm", "nn -> nn", "B = the exponential of A">;
def Kernel_SqrtmOp : Kernel_CallOp<"sqrtm", "nn -> nn", "B = the principal square root of A", [Kernel_MayBreakDown]>;
def Kernel_TrtriOp : Kernel_CallOp<"trtri", "-> T:nn", "T = inv(T)", [Kernel_MayBreakDown]>;
def Kernel_LauumOp : Kernel_CallOp<"lauum", "-> nn", "S = L' L, over L">;

def Kernel_GbmmOp : Kernel_CallOp<"gbmm", ". B:mm mn . -> mn", "C = alpha A B + beta C, for a banded A">;
def Kernel_BandProductOp : Kernel_CallOp<"band_product", ". B:nn B:nn -> B:nn", "C = alpha A B, all banded">;
def Kernel_BandAddOp : Kernel_CallOp<"band_add", ". B:nn . -> B:nn", "C = alpha A + beta C, both banded">;
def Kernel_PackBandOp : Kernel_CallOp<"pack_band", "nn -> B:nn", "The bands of a dense matrix">;
def Kernel_UnpackBandOp : Kernel_CallOp<"unpack_band", "B:nn -> nn", "A banded matrix as a dense one">;
def Kernel_BandCholeskyOp : Kernel_CallOp<"band_cholesky", "-> B:nn", "S = L L', for the lower bands of S", [Kernel_MayBreakDown]>;
def Kernel_BandLuOp : Kernel_CallOp<"band_lu", "-> B:nn P:n", "A = P L U, for an A with room for the fill above", [Kernel_MayBreakDown]>;
def Kernel_TbsmOp : Kernel_CallOp<"tbsm", ". B:mm -> mn", "B = alpha inv(T) B, for a triangular banded T">;
def Kernel_BandSolveOp : Kernel_CallOp<"band_solve", ". B:mm P:m -> mn", "B = alpha inv(A) B, from `band_lu`">;

#endif // TEXC_KERNEL_DENSE_OPS_TD
