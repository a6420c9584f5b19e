// The normal form of functions of matrices.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

namespace texc::la {

/// Applies a linear function to each term's body.
template <class Function>
static Expr applyToTerms(Pool &pool, Expr expr, Function function) {
  Exprs results;
  for (const Expr term : termsOf(expr)) {
    const auto [coefficient, body] = pool.split(term);
    results.push_back(pool.scale(coefficient, function(body)));
  }
  return pool.sum(results);
}

static bool isCombination(Expr expr) {
  return expr->kind == Kind::Sum || expr->kind == Kind::Scale;
}

/// Always safe: term by term where a term is rounded anyway.
/// Never: trace(A - B) as trace(A) - trace(B). The diagonals are subtracted first.
Expr Pool::trace(Expr expr) {
  if (expr->isScalar())
    return expr;
  if (expr->isZero())
    return constant(0);
  if (expr->kind == Kind::Sum && !hasRoundedTerm(expr->operands))
    expr = diagonalMatrix(diagonal(expr));
  if (isCombination(expr))
    return applyToTerms(*this, expr, [&](Expr body) { return trace(body); });
  return intern({Kind::Trace, {}, {representative(expr)}});
}

/// The square factors whose determinants multiply to that of `expr`, if it has several.
///
/// Always safe: factor by factor, for the reason that Pool::inverse gives.
static Exprs splitDeterminant(Pool &pool, Expr expr) {
  if (expr->kind == Kind::Scale && !expr->operands[1]->isIdentity())
    return {pool.scale(expr->operands[0], pool.identity(expr->shape)), expr->operands[1]};
  if (expr->kind == Kind::Product &&
      llvm::all_of(expr->operands, [](Expr factor) { return factor->isSquare(); }))
    return expr->operands;
  return {};
}

static bool isUnitTriangular(Expr expr) {
  return expr->facts.unitDiagonal && expr->facts.isTriangular();
}

Expr Pool::logdet(Expr expr) {
  if (expr->facts.isOrthogonal() || isUnitTriangular(expr))
    return constant(0);
  if (expr->kind == Kind::Inverse)
    return scale(-1, logdet(expr->operand()));
  assumeInverted(expr);
  Exprs parts = splitDeterminant(*this, expr);
  for (Expr &part : parts)
    part = logdet(part);
  return parts.empty() ? intern({Kind::Logdet, {}, {representative(expr)}}) : sum(parts);
}

Expr Pool::detSign(Expr expr) {
  if (expr->facts.semidefinite || isUnitTriangular(expr))
    return constant(1);
  if (expr->kind == Kind::Inverse)
    return detSign(expr->operand());
  assumeInverted(expr);
  Exprs parts = splitDeterminant(*this, expr);
  for (Expr &part : parts)
    part = detSign(part);
  return parts.empty() ? intern({Kind::DetSign, {}, {representative(expr)}}) : product(parts);
}

Expr Pool::det(Expr expr) {
  if (expr->isScalar())
    return expr;
  if (isUnitTriangular(expr))
    return constant(1);
  if (expr->kind == Kind::Inverse)
    return inverse(det(expr->operand()));
  return intern({Kind::Det, {}, {representative(expr)}});
}

/// Always safe: a function of a diagonal matrix is that of each element on the diagonal.
Expr Pool::expm(Expr expr) {
  if (!expr->isScalar() && !expr->isSquareDiagonal())
    return intern({Kind::Expm, expr->shape, {expr}});
  return diagonalMatrix(elementwise(*algebra::findFunction("exp"), diagonal(expr)));
}

Expr Pool::sqrtm(Expr expr) {
  if (!expr->isScalar() && !expr->isSquareDiagonal())
    return intern({Kind::Sqrtm, expr->shape, {expr}});
  return elementwise(Function::Sqrt, expr);
}

/// Always safe: scalars and orthonormal factors come out exactly, and nothing is squared.
Expr Pool::norm(Expr expr) {
  if (expr->isScalar())
    return elementwise(Function::Abs, expr);
  if (expr->isZero())
    return constant(0);
  if (expr->kind == Kind::Scale)
    return scale(norm(expr->operands[0]), norm(expr->operands[1]));
  if (expr->isSquareDiagonal())
    return norm(diagonal(expr));
  Exprs factors = factorsOf(expr);
  if (factors.size() > 1 && factors.front()->facts.orthonormalColumns)
    return norm(subchain(llvm::ArrayRef(factors).drop_front()));
  if (factors.size() > 1 && factors.back()->facts.orthonormalRows)
    return norm(subchain(llvm::ArrayRef(factors).drop_back()));
  return intern({Kind::Norm, {}, {representative(expr)}});
}

/// Always safe: it is a product.
Expr Pool::dot(Expr left, Expr right) {
  if (left->isScalar() || left->shape.columns.isOne())
    return product({transpose(left), right});
  if (left->shape.rows.isOne())
    return product({left, transpose(right)});
  if (left->kind == Kind::Scale || right->kind == Kind::Scale) {
    const Term first = split(left);
    const Term second = split(right);
    return product({first.coefficient, second.coefficient, dot(first.body, second.body)});
  }
  return intern({Kind::Dot, {}, {left, right}});
}

/// Always safe: each element of the diagonal gets the additions that it would have had.
Expr Pool::diagonal(Expr expr) {
  const Shape shape{expr->shape.rows, {}};
  if (expr->isScalar())
    return expr;
  if (expr->isZero())
    return zero(shape);
  if (expr->kind == Kind::DiagonalMatrix)
    return expr->operand();
  if (isCombination(expr))
    return applyToTerms(*this, expr, [&](Expr body) { return diagonal(body); });
  return intern({Kind::Diagonal, shape, {representative(expr)}});
}

Expr Pool::diagonalMatrix(Expr vector) {
  if (vector->isScalar())
    return vector;
  return intern({Kind::DiagonalMatrix, {vector->shape.rows, vector->shape.rows}, {vector}});
}

Expr Pool::bandMatrix(Expr storage, Extent order, std::int64_t lower, std::int64_t upper) {
  if (lower + upper == 0)
    return diagonalMatrix(transpose(storage));
  return intern({Kind::BandMatrix, {order, order}, {storage}, {lower, upper}});
}

Expr Pool::elementwise(const Function &function, llvm::ArrayRef<Expr> operands) {
  const Expr first = operands.front();
  if (first->isScalar()) {
    if (function == Function::Multiply)
      return product(operands);
    if (function == Function::Divide)
      return product({first, inverse(operands.back())});
    if (function == Function::Abs && first->facts.semidefinite)
      return first;
    if (function.arity == 1 && first->isConstant())
      if (const double value = function.evaluate(first->number); std::isfinite(value))
        return constant(value);
  }
  // Always safe: only zeros are left out.
  if (!first->isScalar() && function.arity == 1 && function.keepsZeros() &&
      first->isSquareDiagonal()) {
    const Expr matrix = diagonalMatrix(elementwise(function, diagonal(first)));
    if (function.sign == algebra::Sign::Magnitude && first->facts.definite)
      assume(matrix, {.definite = true});
    return matrix;
  }
  Exprs ordered(operands);
  if (function == Function::Multiply && ordered[1]->id < ordered[0]->id)
    std::swap(ordered[0], ordered[1]);
  return intern({.kind = Kind::Elementwise,
                 .shape = first->shape,
                 .operands = ordered,
                 .function = algebra::findFunction(function.name)});
}

} // namespace texc::la
