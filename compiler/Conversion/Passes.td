#ifndef TEXC_CONVERSION_PASSES_TD
#define TEXC_CONVERSION_PASSES_TD

include "mlir/Pass/PassBase.td"

def RaiseLinalgPass : Pass<"texc-raise-linalg"> {
  let summary = "Restates linalg's sums of products in the algebra dialect";
  let description = [{
    Takes every structured op on `f32` or `f64` tensors whose subscripts are plain loop indices and
    whose body is a sum of products: `matmul` and its variants, `matvec`, `vecmat`, `dot`,
    `contract`, `transpose`, `broadcast`, `add`, `sub`, `mul`, a `reduce` that adds, and any
    `generic` of that shape. Each product becomes an `algebra.einsum`, and an `outs` operand that is
    read and not known to be zero becomes a term of an `algebra.sum`. Without a reduction or a sparse
    operand, a term may also be a function of one argument that `algebra.elementwise` knows.

    An operand with a sparse encoding enters through `sparse_tensor.convert` and `algebra.sparse`,
    and a result leaves through them. `texc-lower-to-linalg` takes both away, so nothing is made
    dense. Where linalg pairs a dynamic extent with a static one, the static one is taken.

    Other linalg ops stay, each with a remark that says why. No op is reordered, and a body
    keeps the brackets of its sums, but the algebra dialect forgets the order of its factors and of
    a reduction. A reduction of `x - y` stays, since `x` and `y` would be reduced apart.
  }];
  let options = [Option<"skipLone", "skip-lone", "bool", "false",
                        "Leave an op of two factors that has no neighbour to be reordered with">];
  let dependentDialects = ["::texc::algebra::AlgebraDialect", "::mlir::arith::ArithDialect",
                           "::mlir::sparse_tensor::SparseTensorDialect",
                           "::mlir::tensor::TensorDialect"];
}

def RaiseSparseSignaturePass : Pass<"texc-raise-sparse-signature", "::mlir::func::FuncOp"> {
  let summary = "Turns a raised function's sparse encodings into texc's own sparse operands";
  let description = [{
    Between `texc-raise-linalg` and `texc-pipeline`, this takes sparse linalg to C++. An argument or
    result with an encoding gets an `#algebra.storage` in its place: CSR, CSC, COO or
    CSF if the encoding is that format, and the compiler's choice otherwise. It is an error if an op
    that was not raised needs the encoding.

    The function's type changes, and its callers are not updated.
  }];
  let dependentDialects = ["::texc::algebra::AlgebraDialect"];
}

def LowerToLinalgPass : Pass<"texc-lower-to-linalg"> {
  let summary = "Lowers the algebra dialect to linalg on tensors, in the order written";
  let description = [{
    A contraction becomes a named op if one fits and a `linalg.generic` otherwise, and accumulates
    into the terms before it in a sum. A product or sum is evaluated from the left. Sparse values
    get encodings, for upstream's sparsifier. Loops become those of `scf`.

    Linalg has no factorizations, so the inverse of a matrix, `pseudoinverse`, `logdet`,
    `det_sign`, `leading_vectors`, `chol`, `qr`, `eigh` and `svd` stay, each with a remark.
    `texc-linalg-to-kernels` takes those.
  }];
  let options = [Option<"scope", "scope", "::texc::conversion::Scope", "::texc::conversion::Scope::All",
      "Which ops to lower: all; sparse, those that read or write a sparse value; or sparse-nests, "
      "only those of them with a sparse result or over two factors", [{
    ::llvm::cl::values(
        clEnumValN(::texc::conversion::Scope::All, "all", "Every op"),
        clEnumValN(::texc::conversion::Scope::Sparse, "sparse", "Those with a sparse value"),
        clEnumValN(::texc::conversion::Scope::SparseNests, "sparse-nests", "Fused sparse ops"))
  }]>];
  let dependentDialects = ["::texc::algebra::AlgebraDialect", "::mlir::arith::ArithDialect",
                           "::mlir::cf::ControlFlowDialect",
                           "::mlir::linalg::LinalgDialect", "::mlir::math::MathDialect",
                           "::mlir::scf::SCFDialect",
                           "::mlir::sparse_tensor::SparseTensorDialect",
                           "::mlir::tensor::TensorDialect"];
}

def LowerToRuntimePass : Pass<"texc-lower-to-runtime", "::mlir::ModuleOp"> {
  let summary = "Lowers bufferized kernels to calls of the runtime's C ABI";
  let description = [{
    Each kernel becomes a `func.call` of its function in `texc/c/kernels.h` or
    `texc/c/sparse_kernels.h`, and a `cf.assert` on the status. Strides are taken from the memrefs,
    so any strided layout is right. A sparse value becomes an `!llvm.ptr` to its handle.

    | kernel | becomes |
    | --- | --- |
    | `map`, `sparse_loops` | the loops of `texc-lower-to-loops` |
    | `loops` | those loops if it is small or has three inputs or more; else `gett` or `permute` |
    | `loop_gemm` | those loops on column-major arrays; on others `gemm` or `gemv` if one call does it, or else `gett` |
    | `nest.step` | `scf` loops. Sparse ones run on one thread, and prefetches are dropped |
    | `guard`, `by_size` | the safe plan, and the first plan |
    | `algebra.repeat` | `scf.for`; with a condition, `scf.while` and assertions that it meets no NaN and does not overflow |
    | `algebra.show` | a call that reports as generated C++ does |
    | `workspace` | `memref.alloc`, which the host's deallocation frees |

    It is an error if a kernel is still on tensors, if the arrays of a `sparse_loops` are not
    contiguous and column-major, or if a sparse value is returned or yielded.
  }];
  let dependentDialects = ["::mlir::arith::ArithDialect", "::mlir::cf::ControlFlowDialect",
                           "::mlir::func::FuncDialect", "::mlir::linalg::LinalgDialect",
                           "::mlir::math::MathDialect", "::mlir::memref::MemRefDialect",
                           "::mlir::LLVM::LLVMDialect", "::mlir::scf::SCFDialect",
                           "::texc::nest::NestDialect"];
}

#endif // TEXC_CONVERSION_PASSES_TD
