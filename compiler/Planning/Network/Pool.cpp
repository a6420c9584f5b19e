// Interning, leaves and transposition.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/Hashing.h"
#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace texc::la {

static std::size_t hashOf(const Expression &expression) {
  return llvm::hash_combine(expression.kind, expression.parameters[0],
                            std::bit_cast<std::uint64_t>(expression.number),
                            llvm::hash_combine_range(expression.operands));
}

static bool haveSameContents(const Expression &left, const Expression &right) {
  return left.kind == right.kind && left.shape == right.shape && left.operands == right.operands &&
         left.parameters == right.parameters && left.function == right.function &&
         std::bit_cast<std::uint64_t>(left.number) == std::bit_cast<std::uint64_t>(right.number);
}

Expr Pool::intern(Expression expression) {
  const std::size_t hash = hashOf(expression);
  for (const auto &[key, known] : llvm::make_range(byHash.equal_range(hash)))
    if (haveSameContents(*known, expression))
      return known;

  expression.readsSparse |= readsSparse(expression);
  expression.id = expressions.size();
  for (const Expr operand : expression.operands)
    expression.depth = std::max(expression.depth, operand->depth + 1);
  const Expr expr = &expressions.emplace_back(std::move(expression));
  byHash.emplace(hash, expr);
  const Facts facts = infer(*expr);
  expr->facts.merge(expr->readsSparse ? Facts{.symmetric = facts.symmetric} : facts);
  if (expr->isScalar())
    expr->facts.lower = expr->facts.upper = 0;
  expr->facts.close(expr->isSquare());
  return expr;
}

Expr Pool::operand(std::int64_t identifier, Shape shape) {
  return intern({.kind = Kind::Operand, .shape = shape, .parameters = {identifier}});
}

Expr Pool::constant(double number) {
  return intern({.kind = Kind::Times, .shape = {}, .number = number == 0 ? 0 : number});
}

Expr Pool::identity(Shape shape) {
  return shape == Shape{} ? constant(1) : intern({Kind::Identity, shape});
}

Expr Pool::zero(Shape shape) {
  return shape == Shape{} ? constant(0) : intern({Kind::Zero, shape});
}

Expr Pool::makeGroup(Expr expr, bool isBracket) {
  const Expr stored = representative(expr);
  const Expr grouped = intern({Kind::Group, stored->shape, {stored}, {isBracket ? 1 : 0}});
  return stored == expr ? grouped : transpose(grouped);
}

Expr Pool::group(Expr expr) { return makeGroup(ungroup(expr), /*isBracket=*/false); }

Expr Pool::bracket(Expr expr) {
  return ungroup(expr) == expr ? makeGroup(expr, /*isBracket=*/true) : expr;
}

Expr Pool::ungroup(Expr expr) {
  const Expr stored = withoutTranspose(expr);
  if (stored->kind != Kind::Group)
    return expr;
  return stored == expr ? stored->operand() : transpose(stored->operand());
}

/// Always safe: transposing moves elements and computes nothing.
Expr Pool::makeTranspose(Expr expr) {
  const Shape shape = expr->shape.transposed();
  const auto transposeAll = [&](auto &&operands) {
    Exprs transposes;
    for (const Expr operand : operands)
      transposes.push_back(transpose(operand));
    return transposes;
  };
  switch (expr->kind) {
  case Kind::Transpose:
    return expr->operand();
  case Kind::Identity:
  case Kind::Zero:
  case Kind::Scale:
  case Kind::Inverse:
    return intern({expr->kind, shape, transposeAll(expr->operands)});
  case Kind::Product:
    return subchain(transposeAll(llvm::reverse(expr->operands)));
  case Kind::Sum:
    return sum(transposeAll(expr->operands));
  default:
    return intern({Kind::Transpose, shape, {expr}});
  }
}

Expr Pool::transpose(Expr expr) {
  if (expr->cachedTranspose)
    return expr->cachedTranspose;
  if (expr->facts.symmetric || expr->kind == Kind::Factorization)
    return expr->cachedTranspose = expr;
  const Expr result = expr->cachedTranspose = makeTranspose(expr);
  if (!result->cachedTranspose)
    result->cachedTranspose = expr;
  result->facts.merge(expr->facts.transposed());
  result->facts.close(result->isSquare());
  return result;
}

void Pool::assume(Expr expr, const Facts &facts) {
  if (expr->readsSparse)
    return;
  expr->facts.merge(facts);
  expr->facts.close(expr->isSquare());
  const Expr twin = expr->kind == Kind::Transpose ? expr->operand() : expr->cachedTranspose;
  if (twin) {
    twin->facts.merge(expr->facts.transposed());
    twin->facts.close(twin->isSquare());
  }
}

Expr Pool::representative(Expr expr) {
  const Expr twin = transpose(expr);
  return twin->id < expr->id ? twin : expr;
}

std::size_t Pool::mirroredFactors(llvm::ArrayRef<Expr> factors) {
  std::size_t count = 0;
  while (count < factors.size() / 2 &&
         transpose(factors[count]) == factors[factors.size() - 1 - count])
    ++count;
  return count;
}

} // namespace texc::la
