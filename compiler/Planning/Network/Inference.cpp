// The facts of an expression, from those of its operands.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>

using llvm::ArrayRef;

namespace texc::la {

static bool all(ArrayRef<Expr> exprs, bool Facts::*fact) {
  return llvm::all_of(exprs, [&](Expr expr) { return expr->facts.*fact; });
}

/// The operands of nested expressions of one kind, opened only so far that the work stays small.
static Exprs leavesOf(ArrayRef<Expr> operands, llvm::function_ref<bool(Expr)> opens) {
  constexpr std::size_t mostOpened = 32;
  Exprs leaves(operands);
  for (std::size_t position = 0, opened = 0; position < leaves.size() && opened < mostOpened;) {
    if (const Expr nested = leaves[position]; opens(nested)) {
      leaves.erase(leaves.begin() + position);
      leaves.append(nested->operands);
      ++opened;
    } else {
      ++position;
    }
  }
  return leaves;
}

static Facts inferTimes(const Expression &times) {
  const Exprs scalars = leavesOf(times.operands, [](Expr scalar) {
    return (scalar->kind == Kind::Times && scalar->number > 0) || scalar->kind == Kind::Inverse;
  });
  const bool nonNegative =
      times.number >= 0 && llvm::all_of(scalars, [&](Expr scalar) {
        return scalar->facts.semidefinite || llvm::count(scalars, scalar) % 2 == 0;
      });
  return {.semidefinite =
              nonNegative || (times.number >= 0 && all(times.operands, &Facts::semidefinite)),
          .fullColumnRank = times.number != 0 && all(times.operands, &Facts::fullColumnRank),
          .orthonormalColumns = times.operands.empty() && std::abs(times.number) == 1};
}

static Facts inferScale(const Facts &scalar, const Facts &body) {
  return {.lower = body.lower,
          .upper = body.upper,
          .symmetric = body.symmetric,
          .semidefinite = scalar.semidefinite && body.semidefinite,
          .fullColumnRank = scalar.isNonSingular() && body.fullColumnRank,
          .fullRowRank = scalar.isNonSingular() && body.fullRowRank,
          .orthonormalColumns = scalar.isOrthogonal() && body.orthonormalColumns,
          .orthonormalRows = scalar.isOrthogonal() && body.orthonormalRows};
}

static Facts inferInverse(const Facts &facts) {
  return {.lower = facts.lower == 0 ? 0 : Facts::unbounded,
          .upper = facts.upper == 0 ? 0 : Facts::unbounded,
          .unitDiagonal = facts.unitDiagonal && facts.isTriangular(),
          .symmetric = facts.symmetric,
          .semidefinite = facts.semidefinite,
          .fullColumnRank = true};
}

Facts Pool::inferProduct(ArrayRef<Expr> factors) {
  Facts facts{.lower = 0,
              .upper = 0,
              .fullColumnRank = all(factors, &Facts::fullColumnRank),
              .fullRowRank = all(factors, &Facts::fullRowRank),
              .orthonormalColumns = all(factors, &Facts::orthonormalColumns),
              .orthonormalRows = all(factors, &Facts::orthonormalRows),
              .permutation = all(factors, &Facts::permutation)};
  for (const Expr factor : factors) {
    facts.lower = std::min(facts.lower + factor->facts.lower, Facts::unbounded);
    facts.upper = std::min(facts.upper + factor->facts.upper, Facts::unbounded);
  }
  facts.unitDiagonal = facts.isTriangular() && all(factors, &Facts::unitDiagonal) &&
                       llvm::all_of(factors, [](Expr factor) { return factor->isSquare(); });
  facts.semidefinite = facts.isDiagonal() && all(factors, &Facts::semidefinite);

  // B' M B keeps the symmetry and the sign of M.
  if (const std::size_t mirrored = mirroredFactors(factors)) {
    const ArrayRef<Expr> inner = factors.drop_front(mirrored).drop_back(mirrored);
    const Facts middle = inner.empty()
                             ? Facts{.symmetric = true, .semidefinite = true, .definite = true}
                             : subchain(inner)->facts;
    facts.symmetric = middle.symmetric;
    facts.semidefinite |= middle.semidefinite;
    facts.definite = middle.definite && all(factors.take_back(mirrored), &Facts::fullColumnRank);
  }
  return facts;
}

Facts Pool::inferSum(ArrayRef<Expr> terms) {
  Facts facts{.lower = 0, .upper = 0, .semidefinite = all(terms, &Facts::semidefinite)};
  for (const Expr term : terms) {
    facts.lower = std::max(facts.lower, term->facts.lower);
    facts.upper = std::max(facts.upper, term->facts.upper);
    facts.definite |= facts.semidefinite && term->facts.definite;
  }
  if (!terms.front()->isSquare() || terms.front()->isScalar())
    return facts;
  const Exprs leaves =
      leavesOf(terms, [](Expr term) { return term->kind == Kind::Sum && !term->facts.symmetric; });
  const auto pairUp = [&](ArrayRef<Expr> some) {
    return llvm::all_of(some, [&](Expr term) {
      return term->facts.symmetric || llvm::count(some, transpose(term)) == llvm::count(some, term);
    });
  };
  facts.symmetric = pairUp(leaves) || pairUp(terms);
  return facts;
}

static Facts inferSign(const Function &function, ArrayRef<Expr> scalars) {
  switch (function.sign) {
  case algebra::Sign::Unknown:
    return {};
  case algebra::Sign::Magnitude:
    return {.semidefinite = true, .fullColumnRank = scalars.front()->facts.isNonSingular()};
  case algebra::Sign::UpperBound:
    return {.semidefinite =
                llvm::any_of(scalars, [](Expr scalar) { return scalar->facts.semidefinite; })};
  case algebra::Sign::Positive:
    return {.definite = true};
  }
  llvm_unreachable("unknown sign");
}

static Facts inferElementwise(const Expression &expression) {
  const ArrayRef<Expr> operands = expression.operands;
  if (expression.isScalar())
    return inferSign(*expression.function, operands);
  // By Schur's theorem, an elementwise product keeps definiteness.
  const bool product = expression.applies(Function::Multiply);
  return {.symmetric = all(operands, &Facts::symmetric),
          .semidefinite = product && all(operands, &Facts::semidefinite),
          .definite = product && all(operands, &Facts::definite)};
}

Facts Pool::infer(const Expression &expression) {
  const auto operand = [&](unsigned position) { return expression.operands[position]->facts; };
  const Shape shape = expression.shape;
  switch (expression.kind) {
  case Kind::Identity: {
    const bool fixed = shape.rows.isFixed() && shape.columns.isFixed();
    return {.lower = 0,
            .upper = 0,
            .unitDiagonal = true,
            .orthonormalColumns = fixed && shape.rows.estimate >= shape.columns.estimate,
            .orthonormalRows = fixed && shape.rows.estimate <= shape.columns.estimate,
            .permutation = expression.isSquare()};
  }
  case Kind::Zero:
    return {.lower = 0, .upper = 0, .semidefinite = expression.isSquare()};
  case Kind::Times:
    return inferTimes(expression);
  case Kind::Scale:
    return inferScale(operand(0), operand(1));
  case Kind::Product:
    return inferProduct(expression.operands);
  case Kind::Sum:
    return inferSum(expression.operands);
  case Kind::Transpose:
    return operand(0).transposed();
  case Kind::Group:
    return operand(0);
  case Kind::Inverse:
    return inferInverse(operand(0));
  case Kind::Pseudoinverse: {
    const std::int64_t bands = expression.operand()->isSquareDiagonal() ? 0 : Facts::unbounded;
    return {bands, bands, false, operand(0).symmetric, operand(0).semidefinite};
  }
  case Kind::Trace:
  case Kind::Det:
    return {.semidefinite = operand(0).semidefinite};
  case Kind::Expm:
    return {.symmetric = operand(0).symmetric};
  case Kind::Sqrtm:
    return {.symmetric = operand(0).symmetric,
            .semidefinite = operand(0).symmetric,
            .definite = operand(0).definite};
  case Kind::Norm:
    return {.semidefinite = true};
  case Kind::Dot:
    return {.semidefinite = expression.operands[0] == expression.operands[1]};
  case Kind::DiagonalMatrix:
    return {.lower = 0, .upper = 0};
  case Kind::BandMatrix:
    return {.lower = expression.parameters[0], .upper = expression.parameters[1]};
  case Kind::Elementwise:
    return inferElementwise(expression);
  default:
    return {};
  }
}

} // namespace texc::la
