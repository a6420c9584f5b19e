// The table of kernels that multiply two matrices.
#pragma once

#include "compiler/Planning/Kernels.h"
#include "compiler/Planning/Network/Expression.h"

#include "llvm/ADT/StringRef.h"

#include <optional>

namespace texc::la {

using planning::Kernel;

/// left * right = result. A kernel has no right-hand variant: it is also tried on the transposes.
struct ProductOperands {
  Expr left;
  Expr right;
  Expr result;

  double m() const { return left->rows(); }
  double k() const { return left->columns(); }
  double n() const { return right->columns(); }
  bool isGram() const { return left->cachedTranspose == right; }
};

/// How a kernel needs an operand to be stored, or leaves its result.
enum class Form : std::uint8_t {
  Dense,
  /// The lower triangle of a symmetric matrix.
  Symmetric,
  Triangle,
  /// The diagonal of a square matrix, as a vector.
  Diagonal,
  Band,
  /// Row numbers.
  Permutation,
  /// The Q of a QR factorization, as LAPACK leaves it.
  Reflectors,
  /// What band_lu leaves.
  BandFactors,
};

/// How a kernel's arguments are laid out.
enum class Calling : std::uint8_t {
  /// alpha, A, B, beta -> C
  Accumulate,
  /// alpha, A, beta -> C, where B is A'
  AccumulateGram,
  /// alpha, A, B -> C
  Assign,
  /// alpha, A -> B
  Overwrite,
  /// -> B, where A is B'
  OverwriteGram,
  /// A, B => scalar
  Reduce,
  /// Part of an elementwise pass.
  Fused,
  /// Left as algebra, for the passes that choose no kernels.
  Abstract,
};

struct ProductKernel {
  /// Nothing if `calling` is Abstract.
  std::optional<Kernel> op;
  bool (*matches)(const ProductOperands &);
  double (*flops)(const ProductOperands &);
  llvm::StringRef reason;
  Calling calling = Calling::Accumulate;
  Form left = Form::Dense;
  Form right = Form::Dense;
  Form result = Form::Dense;
  /// The left factor is an inverse, and the kernel takes what it is the inverse of.
  bool solves = false;
  /// The kernel takes the transpose of the right factor.
  bool transposesRight = false;
  /// The rate, as a share of GEMM's.
  double efficiency = 1;
};

/// Of two kernels that cost the same, the earlier is taken.
llvm::ArrayRef<ProductKernel> productKernels();

/// Whether some kernel applies this inverse as it stands, without a factorization.
bool isSolvable(Expr inverse);

} // namespace texc::la
