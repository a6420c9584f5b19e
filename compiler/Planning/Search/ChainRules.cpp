// The ways to compute a product.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Planning/Kernels/Dense/Guards.h"
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {

/// A longer chain is cut down to this length by a rule of thumb.
static constexpr std::size_t longestOrderedChain = 160;

/// The operations that bring `expr` into `form`.
static double conversionFlops(Expr expr, Form form) {
  const Expr q = withoutTranspose(expr);
  if (form == Form::Reflectors || !isFactor(q, Decomposition::Qr, 0))
    return 0;
  return 2 * q->columns() * q->columns() * (2 * q->rows() - q->columns());
}

static double elementsIn(Expr expr, Form form) {
  const double all = expr->rows() * expr->columns();
  if (form == Form::Permutation)
    return expr->rows();
  if (form == Form::Triangle)
    return all / 2;
  return form == Form::Dense ? all : expr->storedElements();
}

/// Adds the cheapest kernel that multiplies, and the cheapest that solves with either side.
/// Always safe: a kernel skips only zeros, or the triangle that mirrors the other.
void Rules::addProducts(Alternatives &alternatives, Expr result, Expr left, Expr right) {
  const auto rank = [&](const Alternative &alternative) {
    const bool isMissing = alternative.kernel->op && !options.machine.has(*alternative.kernel->op);
    return std::tuple(isMissing, alternative.flops, alternative.seconds);
  };
  const auto isBetter = [&](const Alternative &alternative, const Alternative &best) {
    return !best.kernel || rank(alternative) < rank(best);
  };
  const std::array<ProductOperands, 2> sides{
      {{left, right, result},
       {pool.transpose(right), pool.transpose(left), pool.transpose(result)}}};
  Alternative multiplying;
  std::array<Alternative, 2> solving;
  for (const ProductKernel &kernel : productKernels()) {
    for (const bool flipped : {false, true}) {
      ProductOperands operands = sides[flipped];
      if (kernel.solves && operands.left->kind != Kind::Inverse)
        continue;
      if (kernel.solves)
        operands.left = operands.left->operand();
      if (result->isScalar() != (kernel.calling == Calling::Reduce) || !kernel.matches(operands))
        continue;
      const Alternative alternative =
          costed({.method = Method::Multiply,
                  .operands = {operands.left, operands.right},
                  .flops = kernel.flops(operands) + conversionFlops(operands.left, kernel.left) +
                           conversionFlops(operands.right, kernel.right),
                  .kernel = &kernel,
                  .flipped = flipped},
                 elementsIn(operands.left, kernel.left) + elementsIn(operands.right, kernel.right) +
                     elementsIn(operands.result, kernel.result),
                 kernel.efficiency);
      if (Alternative &best = kernel.solves ? solving[flipped] : multiplying;
          isBetter(alternative, best))
        best = alternative;
    }
  }
  for (const Alternative &alternative : solving)
    if (alternative.kernel)
      alternatives.push_back(alternative);
  // An inverse is formed only if it is diagonal, or meets nothing that it could be solved with.
  const auto mayForm = [&](Expr side, Expr other) {
    return side->kind != Kind::Inverse || side->facts.isDiagonal() ||
           other->kind == Kind::Inverse || (side != result && other->isSquareDiagonal());
  };
  if (mayForm(left, right) && mayForm(right, left))
    alternatives.push_back(multiplying);
}

bool isInverse(ArrayRef<Expr> factors) {
  return !llvm::all_of(factors, isMonomial) && llvm::all_of(factors, [](Expr factor) {
    return factor->kind == Kind::Inverse || isMonomial(factor);
  });
}

/// Work spreads from the narrowest place in the chain.
static std::size_t splitByRuleOfThumb(ArrayRef<Expr> factors) {
  const auto *narrowest = llvm::min_element(
      factors, [](Expr left, Expr right) { return left->rows() < right->rows(); });
  if (factors.back()->columns() <= (*narrowest)->rows())
    return 1;
  return narrowest == factors.begin() ? factors.size() - 1 : narrowest - factors.begin();
}

/// Always safe: every order of a product has the same first-order error bound.
void Rules::addSplits(Alternatives &alternatives, Expr chain) {
  const ArrayRef<Expr> factors = chain->operands;
  const auto addSplit = [&](std::size_t split) {
    addProducts(alternatives, chain, pool.subchain(factors.take_front(split)),
                pool.subchain(factors.drop_front(split)));
  };
  if (factors.size() > longestOrderedChain)
    return addSplit(splitByRuleOfThumb(factors));

  const bool inverseWanted = isInverse(factors);
  const auto formsInverse = [](ArrayRef<Expr> side) { return side.size() > 1 && isInverse(side); };
  for (std::size_t split = 1; split < factors.size(); ++split)
    if (inverseWanted ||
        !(formsInverse(factors.take_front(split)) || formsInverse(factors.drop_front(split))))
      addSplit(split);
}

/// Whether applying the terms of `sum` one by one has no larger errors than forming it would. Two
/// terms that are exact may cancel without any, unless one is a diagonal or a band.
bool Rules::isOperator(Expr sum) {
  if (isBracket(sum))
    return true;
  if (sum->kind != Kind::Sum || (sum->isVector() && !Pool::isTensor(sum)) || !isWritten(sum))
    return false;
  const auto any = [&](auto holds) {
    return llvm::any_of(sum->operands, [&](Expr term) { return holds(pool.split(term).body); });
  };
  return pool.hasRoundedTerm(sum->operands) ||
         (any(isOuterProduct) && any([](Expr body) { return body->isNarrow(); }));
}

Expr Rules::formOnce(Expr operand) {
  const bool mayBeOpened =
      operand->kind == Kind::Product || operand->kind == Kind::Sum || isBracket(operand);
  return mayBeOpened ? pool.group(operand) : operand;
}

/// Always safe: (I - K*H)*P as P - K*(H*P), for a P that is formed once. Either way the errors are
/// eps |K| |H| |P|.
/// Never: into the factors of P, or into two sums at once. Their cancellations would multiply. A
/// longer chain gets here through its splits, one sum after the other.
void Rules::addDistributions(Alternatives &alternatives, Expr chain) {
  const ArrayRef<Expr> factors = chain->operands;
  for (const bool onLeft : {true, false}) {
    const Expr sum = onLeft ? factors.front() : factors.back();
    const ArrayRef<Expr> others = onLeft ? factors.drop_front() : factors.drop_back();
    if (!isOperator(sum) || isInverse(others))
      continue;
    // Where it is formed for another operator, its products can be shared with that one's.
    if (others.size() == 1 && sum->kind == Kind::Sum && sum->facts.symmetric && isWritten(sum) &&
        formOnce(sum) != sum)
      addRewrite(
          alternatives, chain,
          pool.product(onLeft ? Exprs{formOnce(sum), others[0]} : Exprs{others[0], formOnce(sum)}),
          "the sum is formed once");
    const Expr operand = formOnce(pool.subchain(others));
    distribute(alternatives, chain, sum, [&](Expr part) {
      return pool.product(onLeft ? Exprs{part, operand} : Exprs{operand, part}, Inverses::Stay);
    });
  }
}

void Rules::distribute(Alternatives &alternatives, Expr product, Expr sum,
                       llvm::function_ref<Expr(Expr)> apply) {
  if (isBracket(sum))
    return addRewrite(alternatives, product, apply(pool.ungroup(sum)),
                      "a product that is a factor twice is applied in turn");
  const auto distributeOver = [&](ArrayRef<Expr> parts) {
    addRewrite(alternatives, product, pool.sum(llvm::map_to_vector(parts, apply)),
               "the sum is applied term by term");
  };
  distributeOver(sum->operands);
  if (sum->operands.size() < 3 || sum->operands.size() > longestPermutedSum)
    return;
  // It often pays to take out only one product, and to add up the other terms.
  for (const Expr term : sum->operands)
    if (pool.isRounded(term, sum->operands)) {
      const Expr rest = pool.sum(without(sum->operands, term));
      written.insert(pool.representative(rest));
      distributeOver({term, rest});
    }
}

Expr squareRoot(Pool &pool, Expr square, bool isInverted) {
  const Facts &facts = square->facts;
  if (square->isIdentity())
    return square;
  if (!facts.semidefinite)
    return nullptr;
  if (square->kind == Kind::Scale) {
    const Expr root = squareRoot(pool, square->operands[1], isInverted);
    return root ? pool.scale(pool.elementwise(Function::Sqrt, square->operand()), root) : nullptr;
  }
  if (facts.isDiagonal()) {
    if (!facts.definite)
      return nullptr;
    const Expr root = pool.diagonalMatrix(pool.elementwise(Function::Sqrt, pool.diagonal(square)));
    pool.assume(root, {.definite = true});
    return root;
  }
  if (square->kind == Kind::Inverse)
    return pool.inverse(pool.transpose(squareRoot(pool, square->operand(), true)));
  if (facts.inverted || isInverted) {
    const auto method = square->isBanded() ? Decomposition::BandCholesky : Decomposition::Cholesky;
    return pool.transpose(factorize(pool, method, square).front());
  }
  const Exprs parts = factorize(pool, Decomposition::PivotedCholesky, square);
  return pool.product({pool.transpose(parts[0]), parts[1]});
}

/// For A S A', where S is a symmetric factor or product.
/// Always safe: a diagonal root, S = T + T', and Cholesky of what the program inverts anyway. Each
/// perturbs an element of S by a rounding error of its row and column.
/// Guarded: pivoted Cholesky, which drops whatever makes S indefinite.
void Rules::addMiddleFactorizations(Alternatives &alternatives, Expr chain) {
  const ArrayRef<Expr> factors = chain->operands;
  if (chain->isScalar() || !chain->facts.symmetric)
    return;
  const std::size_t deepest = std::min(pool.mirroredFactors(factors), (factors.size() - 1) / 2);
  for (std::size_t outer = 1; outer <= deepest; ++outer) {
    const ArrayRef<Expr> inner = factors.drop_front(outer).drop_back(outer);
    const Expr middle = pool.subchain(inner);
    const Expr left = pool.subchain(factors.take_front(outer));
    // A product is worth factorizing only under a large A, and never if it is factorized already.
    const bool pays =
        inner.size() == 1 || (left->rows() >= middle->rows() && !middle->facts.isDiagonal() &&
                              inner.front()->kind != Kind::Inverse &&
                              withoutTranspose(inner.front())->kind != Kind::Factor);
    if (!pays || !middle->facts.symmetric || middle->isBanded())
      continue;

    const bool pivots =
        !middle->facts.inverted && !middle->facts.isDiagonal() && middle->kind != Kind::Inverse;
    // A GPU does the whole product in less time than it takes to factor the middle.
    if (pivots && (options.machine.isInlined || options.machine.isGpu()))
      continue;
    if (const Expr root = pivots && !options.guarded ? nullptr : squareRoot(pool, middle))
      addRewrite(alternatives, chain,
                 pool.product({left, pool.transpose(root), root, pool.transpose(left)}),
                 "the middle factor has a square root",
                 pivots ? Exprs{testPivotedCholesky(pool, middle)} : Exprs());
    if (!middle->facts.isDiagonal() && !options.machine.isInlined) {
      const Expr triangle = factorize(pool, Decomposition::Halves, middle).front();
      alternatives.push_back(
          symmetricProduct(left, pool.product({left, triangle}),
                           "the middle factor is a triangle plus its transpose"));
    }
  }
}

} // namespace texc::la
