// The normal form of scalings and sums.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {

bool divides(Expr coefficient) {
  if (coefficient->isConstant())
    return !coefficient->isModerate();
  return coefficient->kind == Kind::Inverse || coefficient->kind == Kind::Group ||
         (coefficient->kind == Kind::Times && llvm::any_of(coefficient->operands, [](Expr scalar) {
            return scalar->kind == Kind::Inverse || scalar->kind == Kind::Group;
          }));
}

/// Always safe: signs and moderate constants are gathered, which costs a rounding each.
/// Never: regrouping other scalars. (a/b)*(c/d) is in range where a*c and b*d are not.
Expr Pool::times(Expr left, Expr right) {
  if (left->isConstant(1) || right->isConstant(1))
    return left->isConstant(1) ? right : left;
  if (left->isConstant() && right->isConstant())
    return constant(left->number * right->number);
  if (left->isZero() || right->isZero())
    return constant(0);

  double number = 1;
  Exprs scalars;
  for (const Expr side : {left, right}) {
    const Term parts = split(side);
    if (constant(number * parts.coefficient->number)->isModerate()) {
      number *= parts.coefficient->number;
      if (!side->isConstant())
        scalars.push_back(parts.body);
    } else if (side->isConstant()) {
      number *= side->number < 0 ? -1 : 1;
      scalars.push_back(group(constant(std::abs(side->number))));
    } else {
      scalars.push_back(side);
    }
  }
  if (number == 1 && scalars.size() == 1)
    return scalars.front();
  std::ranges::sort(scalars, {}, &Expression::id);
  return intern({.kind = Kind::Times, .shape = {}, .operands = scalars, .number = number});
}

Term Pool::split(Expr expr) {
  if (expr->kind == Kind::Scale)
    return {expr->operands[0], expr->operands[1]};
  if (expr->kind != Kind::Times)
    return {constant(1), expr};
  const Expr body =
      expr->operands.size() == 1 ? expr->operand() : intern({Kind::Times, {}, expr->operands});
  return {constant(expr->number), body};
}

Expr Pool::scale(Expr scalar, Expr expr) {
  if (expr->isScalar())
    return times(scalar, expr);
  const auto [inner, body] = split(expr);
  const Expr coefficient = times(scalar, inner);
  // A sparse value keeps its entries, even where they cancel.
  if ((coefficient->isZero() && !sparsityOf(body)) || body->isZero())
    return zero(expr->shape);
  return coefficient->isConstant(1) ? body
                                    : intern({Kind::Scale, expr->shape, {coefficient, body}});
}

bool isOuterProduct(Expr expr) {
  return expr->kind == Kind::Product && llvm::any_of(llvm::drop_end(expr->operands), [](Expr each) {
           return each->shape.columns.isOne();
         });
}

bool Pool::isRounded(Expr term, ArrayRef<Expr> terms) {
  if (term->isScalar())
    return false;
  const Expr body = split(term).body;
  if (const Expr stored = withoutTranspose(body); stored->kind == Kind::Network) {
    const Network &network = networkOf(stored);
    return network.sums() || (network.isPermutation() && isRounded(stored->operand(), {}));
  }
  if (withoutTranspose(body)->kind == Kind::Diagonal)
    return isRounded(withoutTranspose(body)->operand(), {});
  const auto solves = [](Expr factor) {
    return factor->kind == Kind::Inverse && !isMonomial(factor);
  };
  const Exprs factors = factorsOf(body);
  // With a vector of ones, as in X - e*mu', an outer product is exact. A symmetric update is not
  // of that kind.
  if (isOuterProduct(body))
    return body->isSquare() && llvm::is_contained(terms, transpose(term));
  return llvm::any_of(factors, solves) || factors.size() - llvm::count_if(factors, isMonomial) > 1;
}

bool Pool::hasRoundedTerm(ArrayRef<Expr> terms) {
  return llvm::any_of(terms, [&](Expr term) { return isRounded(term, terms); });
}

/// A nested sum comes first, so that a long one reads from left to right.
Expr Pool::internSum(Exprs terms) {
  std::ranges::sort(terms, {}, [&](Expr term) {
    const Expr body = split(term).body;
    return std::tuple(body->kind != Kind::Sum, body->id, term->id);
  });
  return intern({Kind::Sum, terms.front()->shape, terms});
}

/// Always safe: a*X + b*X as (a + b)*X has no more roundings, and none of a larger value.
Expr Pool::addPair(Expr left, Expr right) {
  if (left->isZero() || right->isZero())
    return left->isZero() ? right : left;
  if (left->isConstant() && right->isConstant())
    return constant(left->number + right->number);
  const Term first = split(left);
  const Term second = split(right);
  if (first.body == second.body)
    return scale(addPair(first.coefficient, second.coefficient), first.body);
  return internSum({left, right});
}

/// Always safe: rounded terms are taken out of brackets, merged and added in any order. Whatever
/// cancels one of them is no larger, and so neither are the new rounding errors.
/// Never: the same for the other terms. (X - Y) + Z and a*(X - Y) are accurate where X + Z and a*X
/// are not.
Expr Pool::sum(ArrayRef<Expr> terms) {
  if (terms.size() == 1)
    return terms.front();
  Exprs flat;
  for (const Expr term : terms) {
    const auto [outer, body] = split(term);
    if (body->kind != Kind::Sum || !outer->isModerate() || !hasRoundedTerm(body->operands))
      flat.push_back(term);
    else
      for (const Expr inner : body->operands)
        flat.push_back(scale(outer, inner));
  }

  Expr exact = zero(terms.front()->shape);
  llvm::MapVector<Expr, Exprs> coefficients;
  for (const Expr term : flat) {
    if (const auto [coefficient, body] = split(term); isRounded(term, flat))
      coefficients[body].push_back(coefficient);
    else
      exact = addPair(exact, term);
  }
  Exprs merged{exact};
  for (const auto &[body, parts] : coefficients)
    merged.push_back(scale(sum(parts), body));
  llvm::erase_if(merged, [](Expr term) { return term->isZero(); });
  return merged.empty() ? exact : merged.size() == 1 ? merged.front() : internSum(merged);
}

} // namespace texc::la
