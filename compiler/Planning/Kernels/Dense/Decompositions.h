// The factorizations that a plan may use.
#pragma once

#include "compiler/Planning/Machine.h"
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/StringRef.h"

namespace texc::la {

/// The comments list the parts in order.
enum class Decomposition : std::uint8_t {
  /// L, with S = L L'.
  Cholesky,
  /// L and P, with S = P' L L' P.
  PivotedCholesky,
  /// L, U and P, with A = P' L U.
  Lu,
  /// Q, R and P, with A = P' Q R.
  Qr,
  /// Q and R, with A = Q R and A' A + B' B = R' R.
  StackedQr,
  /// Z and W, with S = Z W Z'.
  Eigen,
  /// U, D and V, with pinv(A) = V D U'.
  Svd,
  /// L, with S = L L' and both banded.
  BandCholesky,
  /// F, which is A in a form that can only be solved with, and U, which is only good for its
  /// diagonal.
  BandLu,
  /// The lower triangular T with S = T + T'.
  Halves,
  /// The pseudoinverse of a diagonal matrix. Beside singular values, a second operand is the U
  /// whose shape says which of them count as zero.
  Reciprocals,
};

struct DecompositionInfo {
  /// What a formula calls it.
  llvm::StringRef function;
  /// One letter for each part.
  llvm::StringRef letters;
  llvm::StringRef reason;
  /// For an m x n operand with `bands` nonzero diagonals.
  double (*flops)(double m, double n, double bands);
  /// The rate, as a share of GEMM's.
  double efficiency;
  /// On a GPU, each column waits for the one before it for as long as so many launches take.
  double launchesPerColumn = 0;

  /// The time that such waiting adds.
  double latency(const planning::Machine &machine, double columns) const {
    return machine.isGpu() ? columns * launchesPerColumn * machine.callSeconds : 0;
  }
};

const DecompositionInfo &describe(Decomposition decomposition);

/// The parts of a factorization. Only StackedQr and Reciprocals take two operands.
Exprs factorize(Pool &pool, Decomposition decomposition, llvm::ArrayRef<Expr> operands);

/// Of a Factorization.
Decomposition decompositionOf(Expr factorization);
double factorizationFlops(Expr factorization);

/// Whether `expr` is the given part of such a factorization.
bool isFactor(Expr expr, Decomposition decomposition, unsigned part);

} // namespace texc::la
