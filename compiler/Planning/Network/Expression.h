// Expressions in normal form. A Pool makes them.
#pragma once

#include "compiler/Planning/Extent.h"
#include "compiler/Planning/Network/Facts.h"
#include "dialects/Algebra/Scalars/Functions.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVector.h"

#include <array>
#include <cmath>

namespace texc::la {

using algebra::Function;
using planning::Extent;

enum class Kind : std::uint8_t {
  /// A value from outside; the first parameter identifies it.
  Operand,
  Identity,
  Zero,
  /// `number` times one scalar or two, of which an Inverse divides. With none it is a constant.
  Times,
  /// A scalar times a matrix that is no Scale.
  Scale,
  /// A chain of two or more matrices, none a Product, a Scale or a scalar.
  Product,
  /// A product that is no chain: its operands over the indices that `Pool::networkOf` gives. With
  /// one operand or none, it permutes, reduces or broadcasts.
  Network,
  /// The elements of its operand, in order, in another shape.
  Reshape,
  /// Two or more terms that may be added in any order. Where order matters, sums are nested.
  Sum,
  /// Of whatever a transposition cannot be pushed into.
  Transpose,
  Inverse,
  Pseudoinverse,
  /// Its operand as one rounded value, which no rule looks into. With a first parameter of 1 it is
  /// a bracket: a product that need not be formed, but meets only operands that are.
  Group,
  /// A one for each entry of its sparse operand.
  Pattern,
  /// The first operand, (d I + a U V) B, with the rows in which the diagonal cancels computed as
  /// written. The others are d, a, U, V and B.
  Redone,
  /// A Decomposition, named by the first parameter. It has no value of its own.
  Factorization,
  /// The part of a Factorization that the first parameter gives.
  Factor,
  Trace,
  Logdet,
  DetSign,
  Det,
  /// The exponential and the principal square root of a matrix.
  Expm,
  Sqrtm,
  Norm,
  /// The sum of the elementwise product of two matrices.
  Dot,
  /// The diagonal of a matrix, as a column.
  Diagonal,
  DiagonalMatrix,
  /// The matrix that a band storage holds; the parameters are its bandwidths.
  BandMatrix,
  /// A few columns of pseudo-random numbers.
  Probe,
  /// Its operand with pseudo-random signs.
  Scrambled,
  /// The Test that the first parameter names. It has no value, and its last operand is its subject.
  Test,
  /// `function` of each element. The last operand may be a scalar if the function allows it.
  Elementwise,
};

/// A tensor of order 3 or more is one column to sums and functions. `Pool::modesOf` has its
/// extents.
struct Shape {
  Extent rows;
  Extent columns;

  Shape transposed() const { return {columns, rows}; }
  bool operator==(const Shape &) const = default;
};

struct Expression;
/// Equal expressions of one pool are the same object.
using Expr = const Expression *;
using Exprs = llvm::SmallVector<Expr, 4>;

struct Expression {
  Kind kind;
  Shape shape;
  Exprs operands = {};
  std::array<std::int64_t, 2> parameters = {};
  double number = 1;
  const Function *function = nullptr;

  /// Counts from zero in order of creation, and so orders expressions the same way in every run.
  unsigned id = 0;
  unsigned depth = 0;
  /// Whether it is sparse, or a sum of products that have a sparse factor. No kernel for dense
  /// matrices may take such an expression apart, and so none has any fact but symmetry.
  bool readsSparse = false;
  /// Facts only grow, as assertions reach the expression.
  mutable Facts facts = {};
  mutable Expr cachedTranspose = nullptr;

  Expr operand() const { return operands.front(); }
  double rows() const { return shape.rows.estimate; }
  double columns() const { return shape.columns.estimate; }

  bool isScalar() const { return shape.rows.isOne() && shape.columns.isOne(); }
  bool isVector() const { return shape.rows.isOne() != shape.columns.isOne(); }
  bool isSquare() const { return shape.rows == shape.columns; }
  bool isConstant() const { return kind == Kind::Times && operands.empty(); }
  bool isConstant(double value) const { return isConstant() && number == value; }
  /// A constant so near 1 that moving it changes the range of no value by much.
  bool isModerate() const {
    return isConstant() && std::abs(number) >= 0x1p-16 && std::abs(number) <= 0x1p16;
  }
  bool isZero() const { return kind == Kind::Zero || isConstant(0); }
  bool isIdentity() const { return kind == Kind::Identity && isSquare(); }
  bool isElementwise() const { return kind == Kind::Elementwise; }
  bool applies(const Function &other) const { return function && *function == other; }

  bool isSquareDiagonal() const { return isSquare() && facts.isDiagonal(); }
  bool isSquareTriangular() const { return isSquare() && facts.isTriangular(); }
  double bands() const { return static_cast<double>(facts.lower + facts.upper + 1); }
  /// Narrow enough for band storage to pay, and not diagonal.
  bool isBanded() const { return isSquare() && !facts.isDiagonal() && 4 * bands() <= rows(); }
  bool isNarrow() const { return isSquareDiagonal() || isBanded(); }

  /// The number of elements that a pass over the matrix visits.
  double storedElements() const {
    if (isNarrow())
      return bands() * rows();
    return facts.symmetric ? rows() * (rows() + 1) / 2 : rows() * columns();
  }
};

/// The factors of a product; anything else is its own only factor.
inline Exprs factorsOf(Expr expr) {
  return expr->kind == Kind::Product ? expr->operands : Exprs{expr};
}

/// The terms of a sum; anything else is its own only term.
inline Exprs termsOf(Expr expr) { return expr->kind == Kind::Sum ? expr->operands : Exprs{expr}; }

inline Exprs join(llvm::ArrayRef<Expr> left, llvm::ArrayRef<Expr> right) {
  Exprs both(left);
  both.append(right.begin(), right.end());
  return both;
}

inline Exprs without(llvm::ArrayRef<Expr> exprs, llvm::ArrayRef<Expr> removed) {
  Exprs rest(exprs);
  llvm::erase_if(rest, [&](Expr expr) { return llvm::is_contained(removed, expr); });
  return rest;
}

inline Expr withoutGroup(Expr expr) { return expr->kind == Kind::Group ? expr->operand() : expr; }

inline Expr withoutTranspose(Expr expr) {
  return expr->kind == Kind::Transpose ? expr->operand() : expr;
}

inline bool isBracket(Expr expr) {
  return withoutTranspose(expr)->kind == Kind::Group && withoutTranspose(expr)->parameters[0] == 1;
}

} // namespace texc::la
