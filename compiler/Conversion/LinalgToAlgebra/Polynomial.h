// Reads a linalg op as a sum of products of its operands.
#pragma once

#include "dialects/Algebra/Scalars/Functions.h"

#include "mlir/IR/Value.h"

#include <variant>
#include <vector>

namespace mlir::linalg {
class LinalgOp;
} // namespace mlir::linalg

namespace texc::conversion {

/// A product, summed over the loops that the op's result lacks.
struct Term {
  double constant = 1;
  /// Values from outside the op.
  llvm::SmallVector<mlir::Value, 1> scalars = {};
  /// The positions of tensor operands, among which the destination is the last.
  llvm::SmallVector<unsigned, 2> operands = {};
  /// In place of operands: a sum in brackets.
  std::vector<Term> bracket = {};
  /// Applied to each element of the bracket, if there is one.
  const algebra::Function *function = nullptr;
};

struct Polynomial {
  /// Added from the first to the last.
  std::vector<Term> terms;
  /// The terms are added to the destination, which is not one of them.
  bool accumulates = false;

  bool appliesFunction() const;
};

/// The op's polynomial, or why it has none.
std::variant<Polynomial, llvm::StringRef> readPolynomial(mlir::linalg::LinalgOp op);

} // namespace texc::conversion
