// Makes expressions, simplified and with their facts inferred.
#pragma once

#include "compiler/Planning/LinearAlgebra/Expression.h"

#include <deque>
#include <unordered_map>

namespace texc::la {

struct Term {
  Expr coefficient;
  Expr body;
};

/// What becomes of a matrix that meets its inverse in a product.
enum class Inverses : std::uint8_t { Cancel, Stay };

/// Each function returns the normal form of its result: transposes and inverses are pushed inward,
/// and scalars are pulled out of products. A normal form is taken whatever the data, so each is
/// always safe, and says why. docs/accuracy.md has the three kinds of rewrite.
class Pool {
public:
  Pool() = default;
  Pool(const Pool &) = delete;
  Pool &operator=(const Pool &) = delete;

  Expr operand(std::int64_t identifier, Shape shape);
  Expr constant(double number);
  Expr identity(Shape shape);
  Expr zero(Shape shape);
  Expr transpose(Expr expr);
  Expr group(Expr expr);

  Expr scale(Expr scalar, Expr expr);
  Expr scale(double number, Expr expr) { return scale(constant(number), expr); }
  /// The terms, added from left to right.
  Expr sum(llvm::ArrayRef<Expr> terms);
  /// Whether `term`, one of `terms`, has rounding errors of its own size before it is added: it is
  /// a real product or an inverse. Adding it earlier or later then loses no more than that.
  bool isRounded(Expr term, llvm::ArrayRef<Expr> terms);
  bool hasRoundedTerm(llvm::ArrayRef<Expr> terms);
  /// The coefficient of a scalar is its number.
  Term split(Expr expr);

  /// A scalar may stand anywhere among the factors.
  Expr product(llvm::ArrayRef<Expr> factors, Inverses inverses = Inverses::Cancel);
  /// The product of consecutive factors of a Product, which needs no simplifying.
  Expr subchain(llvm::ArrayRef<Expr> factors);
  /// Asserts that `expr` is non-singular.
  Expr inverse(Expr expr);
  Expr pseudoinverse(Expr expr);

  Expr trace(Expr expr);
  /// Asserts that `expr` is non-singular.
  Expr logdet(Expr expr);
  Expr detSign(Expr expr);
  Expr norm(Expr expr);
  Expr dot(Expr left, Expr right);
  Expr diagonal(Expr expr);
  Expr diagonalMatrix(Expr vector);
  Expr bandMatrix(Expr storage, Extent order, std::int64_t lower, std::int64_t upper);
  Expr elementwise(const Function &function, llvm::ArrayRef<Expr> operands);

  /// The expression exactly as given.
  Expr intern(Expression expression);

  void assume(Expr expr, const Facts &facts);
  /// Ends the user's program. What is inverted afterwards is a planner's idea, and not `inverted`.
  void endProgram() { isReadingProgram = false; }

  /// The one of `expr` and its transpose that stands for both.
  Expr representative(Expr expr);
  /// How many of the outer factors mirror each other: 2 for A B S B' A'.
  std::size_t mirroredFactors(llvm::ArrayRef<Expr> factors);

private:
  Expr makeTranspose(Expr expr);
  Expr times(Expr left, Expr right);
  Expr innerProduct(llvm::ArrayRef<Expr> factors);
  Expr addPair(Expr left, Expr right);
  Expr internSum(Exprs terms);
  std::size_t cancellingFactors(llvm::ArrayRef<Expr> chain);
  void assumeInverted(Expr expr);

  Facts infer(const Expression &expression);
  Facts inferProduct(llvm::ArrayRef<Expr> factors);
  Facts inferSum(llvm::ArrayRef<Expr> terms);

  std::deque<Expression> expressions;
  std::unordered_multimap<std::size_t, Expr> byHash;
  bool isReadingProgram = true;
};

/// Whether a coefficient is a quotient, or a constant so large or small that it may stand for one.
bool divides(Expr coefficient);

/// Whether a factor only scales or moves the elements of its neighbours.
inline bool isMonomial(Expr factor) {
  return factor->facts.permutation || factor->isSquareDiagonal();
}

/// Whether a product passes through a vector.
bool isOuterProduct(Expr expr);

} // namespace texc::la
