// The normal form of products and inverses.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"

#include <algorithm>
#include <cmath>

using llvm::ArrayRef;

namespace texc::la {

Expr Pool::subchain(ArrayRef<Expr> factors) {
  if (factors.size() == 1)
    return factors.front();
  return intern({Kind::Product,
                 {factors.front()->shape.rows, factors.back()->shape.columns},
                 Exprs(factors)});
}

/// x' A y and y' A' x are one scalar.
Expr Pool::innerProduct(ArrayRef<Expr> factors) {
  Exprs mirrored;
  for (const Expr factor : llvm::reverse(factors))
    mirrored.push_back(transpose(factor));
  const auto id = [](Expr expr) { return expr->id; };
  return subchain(std::ranges::lexicographical_compare(mirrored, factors, {}, id, id) ? mirrored
                                                                                      : factors);
}

/// How many factors at the end of `chain` have the identity as their product.
std::size_t Pool::cancellingFactors(ArrayRef<Expr> chain) {
  const Expr last = chain.back();
  const ArrayRef<Expr> before = chain.drop_back();
  if (last->isIdentity())
    return 1;
  if (last->facts.orthonormalColumns && !before.empty() && before.back() == transpose(last))
    return 2;
  if (last->kind == Kind::Inverse)
    if (const Exprs inverted = factorsOf(last->operand());
        before.take_back(inverted.size()) == ArrayRef(inverted))
      return inverted.size() + 1;
  for (auto [position, factor] : llvm::enumerate(before))
    if (factor->kind == Kind::Inverse &&
        chain.drop_front(position + 1) == ArrayRef(factorsOf(factor->operand())))
      return chain.size() - position;
  return 0;
}

/// Always safe: a product is flattened and its scalars come out, since every order has the bound
/// eps |A| |B| |C|; and inv(A)*A and Q'*Q become the identity, which is exact.
/// Never: that last within a difference, which is there to measure the rounding errors.
Expr Pool::product(ArrayRef<Expr> factors, Inverses inverses) {
  Expr coefficient = constant(1);
  Exprs matrices;
  for (const Expr factor : factors) {
    const Term term = factor->isScalar() ? Term{factor, nullptr} : split(factor);
    coefficient = times(coefficient, term.coefficient);
    if (term.body)
      llvm::append_range(matrices, factorsOf(term.body));
  }
  if (matrices.empty())
    return coefficient;
  const Shape shape{matrices.front()->shape.rows, matrices.back()->shape.columns};
  if (llvm::any_of(matrices, [](Expr matrix) { return matrix->isZero(); }))
    return zero(shape);

  Exprs chain;
  for (const Expr matrix : matrices) {
    chain.push_back(matrix);
    if (const std::size_t length = cancellingFactors(chain); length > 0) {
      if (length == 1 || inverses == Inverses::Cancel) {
        chain.pop_back_n(length);
        continue;
      }
      Expr &hidden = matrix->kind == Kind::Inverse ? chain.end()[-2] : chain.back();
      hidden = group(hidden);
    }
    if (!matrix->shape.columns.isOne())
      continue;
    auto *row = llvm::find_if(chain, [](Expr factor) { return factor->shape.rows.isOne(); });
    if (row != chain.end()) {
      coefficient = times(coefficient, innerProduct(ArrayRef(row, chain.end())));
      chain.erase(row, chain.end());
    }
  }
  return scale(coefficient, chain.empty() ? identity(shape) : subchain(chain));
}

void Pool::assumeInverted(Expr expr) {
  if (!expr->isZero())
    assume(expr, {.fullColumnRank = true, .inverted = isReadingProgram});
}

/// Always safe: inv(A*B) as inv(B)*inv(A) perturbs each factor by no more than forming A*B does,
/// and the other forms are exact.
Expr Pool::inverse(Expr expr) {
  // Beyond this, a reciprocal may be out of the range of f32.
  if (expr->isConstant() && std::abs(std::log2(std::abs(expr->number))) < 100)
    return constant(1 / expr->number);
  if (expr->kind == Kind::Inverse)
    return expr->operand();
  if (expr->facts.isOrthogonal())
    return transpose(expr);
  assumeInverted(expr);
  const bool distributes =
      expr->kind == Kind::Scale ||
      (expr->kind == Kind::Product &&
       llvm::all_of(expr->operands, [](Expr factor) { return factor->isSquare(); }));
  if (!distributes)
    return intern({Kind::Inverse, expr->shape, {expr}});
  Exprs inverses;
  for (const Expr operand : llvm::reverse(expr->operands))
    inverses.push_back(inverse(operand));
  return product(inverses);
}

/// Always safe: all singular values of these are equal, so none is dropped. A matrix that is only
/// said to have full rank may have some to drop, and is left to a guard.
Expr Pool::pseudoinverse(Expr expr) {
  if (expr->facts.orthonormalColumns || expr->facts.orthonormalRows || expr->isZero())
    return transpose(expr);
  if (expr->isScalar() && expr->facts.isNonSingular())
    return inverse(expr);
  if (expr->isVector()) {
    // The square of the length may be out of range.
    const Expr reciprocal = pseudoinverse(norm(expr));
    return scale(reciprocal, group(scale(reciprocal, transpose(expr))));
  }
  if (representative(expr) != expr)
    return transpose(pseudoinverse(representative(expr)));
  return intern({Kind::Pseudoinverse, expr->shape.transposed(), {expr}});
}

} // namespace texc::la
