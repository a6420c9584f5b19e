#include "compiler/Target/Cuda/Lacks.h"

#include <fmt/core.h>

#include <algorithm>

namespace texc::cuda {
namespace {

using enum planning::Kernel;

struct Lack {
  planning::Kernel kernel;
  const char *what;
  const char *instead;
};

constexpr const char *makeDense = "dense(...) around an operand makes it dense";
constexpr const char *iterate = "iterate, as by conjugate gradients, or put dense(...) around it";
constexpr const char *diagonalize =
    "for a symmetric matrix, take eigh and apply the function to its eigenvalues";

/// They branch on their data and NVIDIA's libraries do not have them, or they assemble sparse
/// arrays.
constexpr Lack lacks[] = {
    {ExpectFactor, "test a pivoted Cholesky factor", "--accuracy=stable has no such test"},
    {Expm, "take a matrix exponential", diagonalize},
    {Sqrtm, "take a matrix square root", diagonalize},
    {Fit, "take a fit", "give the loop a fixed count, or write 1 - norm(X - M)/norm(X)"},
    {SparseLeadingVectors, "find the leading vectors of a sparse operand", makeDense},
    {SparseFactor, "factor a sparse matrix", iterate},
    {SparseSolve, "solve with a sparse matrix", iterate},
    {SparseLogdet, "take the determinant of a sparse matrix", makeDense},
    {SparseDetSign, "take the determinant of a sparse matrix", makeDense},
    {SparseCompress, "store a dense value as a sparse one",
     "declare the result as a dense operand"},
    {SparseConvert, "give a sparse result a format", "declare the result as a dense operand"},
    {SparseReshape, "reshape a sparse operand", "write the product in index notation"},
    {SparseZero, "make a sparse matrix of blocks", makeDense},
    {SparseInsert, "make a sparse matrix of blocks", makeDense},
    {SparseExtract, "take a part of a sparse operand",
     "pass the part as an operand, or make the whole dense, as in dense(A)[1:k, :]"},
    {SparseTriangle, "take a triangle of a sparse matrix", makeDense},
    {SparseKron, "form a sparse Kronecker product",
     "write the product in index notation, or pass the matrix as an operand"},
};

} // namespace

planning::KernelTable listKernels() {
  planning::KernelTable kernels = planning::KernelTable::all();
  for (const Lack &lack : lacks)
    kernels.erase(lack.kernel);
  return kernels;
}

std::string explainLack(planning::Kernel kernel, std::string_view formula) {
  const Lack &lack = *std::ranges::find(lacks, kernel, &Lack::kernel);
  return fmt::format("--target=cuda cannot {}, as in {}; {}", lack.what, formula, lack.instead);
}

} // namespace texc::cuda
