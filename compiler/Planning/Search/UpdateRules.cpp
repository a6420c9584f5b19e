// The inverse and the determinant of a sum, without the sum.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Planning/Kernels/Dense/Guards.h"
#include "compiler/Planning/Network/Substitution.h"
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {
namespace {

/// A sum as A + c U C V.
struct Update {
  Expr base;
  Expr coefficient;
  Expr left;
  Expr middle;
  Expr right;

  /// inv(C) + c V inv(A) U, which is non-singular just when the sum is.
  Expr capacitance(Pool &pool) const {
    return pool.sum(
        {pool.inverse(middle), pool.product({coefficient, right, pool.inverse(base), left})});
  }

  /// The same update with C taken into U and V, half into each if it has a root.
  Update withoutMiddle(Pool &pool) const {
    const Expr one = pool.identity(middle->shape);
    const Expr root = middle->facts.definite ? squareRoot(pool, middle, true) : nullptr;
    if (!root)
      return {base, coefficient, left, one, pool.product({middle, right})};
    return {base, coefficient, pool.product({left, pool.transpose(root)}), one,
            pool.product({root, right})};
  }

  /// The inverse of the sum, by the Woodbury identity.
  Expr inverse(Pool &pool) const {
    const Expr outer = pool.inverse(base);
    return pool.sum({outer, pool.product({pool.constant(-1), coefficient, outer, left,
                                          pool.inverse(capacitance(pool)), right, outer})});
  }
};

/// The readings of `sum` in which the capacitance may be the cheaper matrix to invert.
llvm::SmallVector<Update, 1> updatesOf(Pool &pool, Expr sum) {
  llvm::SmallVector<Update, 1> updates;
  if (sum->kind != Kind::Sum || sum->isScalar())
    return updates;
  for (const Expr term : sum->operands) {
    const auto [coefficient, body] = pool.split(term);
    if (body->kind != Kind::Product)
      continue;
    const Expr base = pool.sum(without(sum->operands, term));
    const ArrayRef<Expr> factors = body->operands;
    std::size_t first = 1;
    std::size_t last = 1;
    for (std::size_t position = 2; position < factors.size(); ++position) {
      if (factors[position]->rows() < factors[first]->rows())
        first = position;
      if (factors[position]->shape.rows == factors[first]->shape.rows)
        last = position;
    }
    if (!base->facts.isNonSingular() ||
        (factors[first]->rows() >= sum->rows() && pool.split(base).body->kind != Kind::Inverse))
      continue;
    if (first < last && !pool.subchain(factors.slice(first, last - first))->facts.isNonSingular())
      first = last;
    const Extent rank = factors[first]->shape.rows;
    updates.push_back({base, coefficient, pool.subchain(factors.take_front(first)),
                       first < last ? pool.subchain(factors.slice(first, last - first))
                                    : pool.identity({rank, rank}),
                       pool.subchain(factors.drop_front(last))});
  }
  return updates;
}

/// S + a I as Z (W + a I) Z', which serves every shift a; or null.
Expr diagonalize(Pool &pool, Expr sum) {
  if (sum->kind != Kind::Sum || sum->operands.size() != 2 || !sum->facts.symmetric)
    return nullptr;
  for (const unsigned position : {0, 1}) {
    const auto [coefficient, body] = pool.split(sum->operands[position]);
    const Expr shift = sum->operands[1 - position];
    if (!pool.split(shift).body->isIdentity() || body->isBanded())
      continue;
    const Exprs eigen = factorize(pool, Decomposition::Eigen, body);
    return pool.product(
        {eigen[0], pool.sum({pool.scale(coefficient, eigen[1]), shift}), pool.transpose(eigen[0])});
  }
  return nullptr;
}

Expr testWholeInverse(Pool &pool, Expr matrix, Expr cheap) {
  return testInverse(pool, pool.identity(matrix->shape), matrix, cheap);
}

} // namespace

/// Guarded: the base or the capacitance may be far worse conditioned than the sum, and Woodbury's
/// subtraction may cancel. Each form that the chain uses is tried on a probe.
void Rules::addWoodburyForms(Alternatives &alternatives, Expr chain, Expr inverse) {
  const Expr matrix = withoutGroup(inverse->operand());
  for (const Update &update : updatesOf(pool, matrix)) {
    const Expr base = pool.inverse(update.base);
    const Expr middle = pool.inverse(update.middle);
    const Expr inner = pool.inverse(update.capacitance(pool));
    const Expr whole = update.inverse(pool);
    written.insert(pool.representative(whole));
    const Substitution after{join(inverse, factorsOf(update.left)),
                             pool.product({base, update.left, inner, middle})};
    const Substitution before{join(factorsOf(update.right), inverse),
                              pool.product({middle, inner, update.right, base})};

    llvm::SmallSetVector<Expr, 3> tests;
    if (occurs(pool, chain, after.pattern))
      tests.insert(testInverse(pool, pool.transpose(update.left), pool.transpose(matrix),
                               pool.transpose(after.replacement)));
    if (occurs(pool, chain, before.pattern))
      tests.insert(testInverse(pool, update.right, matrix, before.replacement));
    const bool pushes = !tests.empty();
    const Expr pushed = substitute(pool, chain, {after, before});
    const Expr rewritten = substitute(pool, chain, {after, before, {{inverse}, whole}});
    if (rewritten != pushed)
      tests.insert(testWholeInverse(pool, matrix, whole));
    addRewrite(alternatives, chain, rewritten,
               pushes ? "the push-through identity" : "the Woodbury identity", tests.getArrayRef());
  }
}

/// Guarded: eigenvalues are accurate beside the largest, where Cholesky and LU keep the small
/// elements of a graded matrix.
void Rules::addSharedEigenvectors(Alternatives &alternatives, Expr chain, Expr inverse) {
  const Expr matrix = withoutGroup(inverse->operand());
  if (const Expr diagonalized = diagonalize(pool, matrix)) {
    const Expr cheap = pool.inverse(diagonalized);
    addRewrite(alternatives, chain, substitute(pool, chain, {{{inverse}, cheap}}),
               "an eigendecomposition, which serves every shift",
               testWholeInverse(pool, matrix, cheap));
  }
}

/// Guarded: it rests on the factorizations of the Woodbury identity, and so takes the same test.
/// Never: with logdet(C) as a term. Its errors would cancel in that test, but not in the result.
void Rules::addDeterminantLemma(Alternatives &alternatives, Expr function) {
  const Expr matrix = withoutGroup(function->operand());
  for (const Update &found : updatesOf(pool, matrix)) {
    const Update update = found.withoutMiddle(pool);
    const Expr whole = update.inverse(pool);
    written.insert(pool.representative(whole));
    const Expr capacitance = update.capacitance(pool);
    addRewrite(alternatives, function,
               function->kind == Kind::Logdet
                   ? pool.sum({pool.logdet(update.base), pool.logdet(capacitance)})
                   : pool.product({pool.detSign(update.base), pool.detSign(capacitance)}),
               "the matrix determinant lemma", testWholeInverse(pool, matrix, whole));
  }
}

} // namespace texc::la
