// One way to compute an expression from others: an AND node of the graph.
#pragma once

#include "compiler/Planning/Kernels/Dense/ProductKernels.h"
#include "compiler/Planning/Machine.h"
#include "compiler/Planning/Network/Network.h"

#include <limits>
#include <memory>
#include <vector>

namespace texc::la {

/// A factorization that the program asks for, and that is there whatever the plan.
struct KnownFactors {
  enum class Kind : std::uint8_t { Qr, Eigen, Svd };

  Kind kind;
  Expr matrix;
  /// `matrix` is left*middle*right', or for QR left*middle. `middle` is diagonal or triangular.
  Expr left;
  Expr middle;
  Expr right;
};

struct Options {
  planning::Machine machine = {};
  /// Solve least-squares problems by QR, and not by the normal equations.
  bool stable = false;
  /// Take the rewrites that are safe only for some data, each with its tests. The caller must have
  /// another plan for when a test fails.
  bool guarded = false;
  /// Factorize, and apply algebraic identities. Without this, inverses stay as they are written.
  bool rewrite = true;
  /// Search for subexpressions that pay for being computed once.
  bool share = true;
  /// Flatten matrix expressions into products of any shape, whose steps may be einsums.
  bool flatten = false;
  /// Give each product in index notation its own best order whose intermediates take at most
  /// `memory` elements, and try nothing else for it.
  bool isPlain = false;
  double memory = std::numeric_limits<double>::infinity();
  /// The most values in a sparse intermediate, unless a plan without it is far slower.
  double sparseMemory = std::numeric_limits<double>::infinity();
  /// Minimise seconds and not operations, which say little about the time of sparse loops.
  bool minimisesTime = false;
  /// In the body of a loop: its passes, and the operands whose values are the same in each. What
  /// depends on those alone will be computed once.
  double passes = 1;
  std::vector<bool> invariantOperands = {};
  std::vector<KnownFactors> knownFactors = {};
};

enum class Method : std::uint8_t {
  /// As the expression's own kind says, from its own operands.
  Direct,
  /// As the one operand, which has the same value.
  Rewrite,
  /// As the sum of the operands, each of which may be scaled.
  Add,
  /// By `kernel`, as the product of the two operands or, if `flipped`, as its transpose.
  Multiply,
  /// As A B' + B A'. B may be scaled.
  SymmetricProduct,
  /// As the diagonal of A B'.
  RowDots,
  /// By one nest of loops over the entries of the sparse factors of `nest`.
  Nest,
};

struct Alternative {
  Method method = Method::Direct;
  llvm::SmallVector<Expr, 2> operands = {};
  double flops = 0;
  double seconds = 0;
  const ProductKernel *kernel = nullptr;
  bool flipped = false;
  /// The identity that the alternative rests on.
  const char *rule = nullptr;
  /// For a Rewrite: what the data must pass for it to be accurate.
  llvm::SmallVector<Expr, 0> tests = {};
  /// For a Nest: the operands with their indices.
  std::shared_ptr<const Network> nest = {};
};

using Alternatives = llvm::SmallVector<Alternative, 1>;

} // namespace texc::la
