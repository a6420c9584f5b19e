#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {

/// Each rewrite of a chain brings a cubic number of new alternatives with it.
static constexpr std::size_t longestRewrittenChain = 24;

Rules::Rules(Pool &pool, const Options &options, llvm::ArrayRef<Expr> roots)
    : pool(pool), options(options) {
  pool.endProgram();
  for (const Expr root : roots)
    written.insert(pool.representative(root));
  for (std::size_t next = 0; next < written.size(); ++next)
    for (const Expr operand : written[next]->operands)
      written.insert(pool.representative(operand));
}

void Rules::addRewrite(Alternatives &alternatives, Expr from, Expr to, const char *rule,
                       llvm::ArrayRef<Expr> tests) const {
  // A product in index notation gives a column, where a row may be wanted.
  if (to && to->shape != from->shape)
    to = pool.transpose(to);
  if (to && to != from)
    alternatives.push_back({.method = Method::Rewrite,
                            .operands = {to},
                            .rule = rule,
                            .tests = {tests.begin(), tests.end()}});
}

Alternative Rules::costed(Alternative alternative, double elements, double efficiency) const {
  alternative.seconds = options.machine.seconds(alternative.flops, elements, efficiency);
  return alternative;
}

Alternatives Rules::essentialAlternatives(Expr expr) {
  if (expr->readsSparse)
    return sparseAlternatives(expr);
  if (const Expr inverse = unresolvedInverse(expr))
    return {resolve(expr, inverse)};
  if (expr->kind == Kind::Network)
    return networkAlternatives(expr);
  Alternatives alternatives;
  if (expr->kind == Kind::Product && options.isPlain && expr->operands.size() > 2 &&
      !pool.columnName(expr->operands.front()).empty() &&
      llvm::none_of(expr->operands, hasStructure))
    alternatives.push_back(orderWithinMemory(expr, flatten(pool, expr)));
  else if (expr->kind == Kind::Product)
    addSplits(alternatives, expr);
  else if (expr->kind == Kind::Logdet && options.rewrite && !expr->operand()->facts.isTriangular())
    alternatives.push_back(factorLogdet(expr));
  else if (expr->kind == Kind::DetSign && options.rewrite && !expr->operand()->facts.isTriangular())
    alternatives.push_back(factorDetSign(expr));
  else if (expr->kind == Kind::Inverse && expr->operand()->isBanded() && options.rewrite)
    addProducts(alternatives, expr, expr, pool.identity(expr->shape));
  else
    alternatives.push_back(direct(expr));
  if ((expr->kind == Kind::Trace || expr->kind == Kind::Diagonal) && options.rewrite)
    addReductions(alternatives, expr);
  return alternatives;
}

Alternatives Rules::optionalAlternatives(Expr expr) {
  if (expr->readsSparse)
    return sparseRewrites(expr);
  Alternatives alternatives = options.isPlain ? Alternatives() : contractionRewrites(expr);
  if (expr->kind != Kind::Network && !(options.isPlain && Pool::isTensor(expr)))
    addMatrixRewrites(alternatives, expr);
  return alternatives;
}

Alternatives Rules::contractionRewrites(Expr expr) {
  Alternatives alternatives;
  if (expr->kind == Kind::Network) {
    addOtherSplits(alternatives, expr);
    addNetworkDistributions(alternatives, expr);
  } else if (expr->kind == Kind::Sum && !expr->isScalar()) {
    addNetworkFactorings(alternatives, expr);
  } else if (options.flatten && isWritten(expr)) {
    addFlattening(alternatives, expr);
  }
  return alternatives;
}

void Rules::addMatrixRewrites(Alternatives &alternatives, Expr expr) {
  if (expr->kind == Kind::Sum && !expr->isScalar() && options.share && isWritten(expr))
    addCommonSums(alternatives, expr);
  if (!options.rewrite)
    return;

  if (expr->kind == Kind::Sum && !expr->isScalar()) {
    addSymmetricFactorings(alternatives, expr);
    addFactorings(alternatives, expr);
    addRewrite(alternatives, expr, conjugateForm(pool, expr),
               "an orthogonal factor comes out of the sum");
  } else if ((expr->kind == Kind::Logdet || expr->kind == Kind::DetSign) && options.guarded) {
    addKnownDeterminant(alternatives, expr);
    addDeterminantLemma(alternatives, expr);
  } else if (expr->kind == Kind::Det) {
    addFactoredDeterminant(alternatives, expr);
    if (options.guarded)
      addKnownDeterminant(alternatives, expr);
  } else if (expr->operands.size() <= longestRewrittenChain) {
    const Expr inverse = unresolvedInverse(expr);
    if (inverse)
      addOtherResolutions(alternatives, expr, inverse);
    if (expr->kind != Kind::Product)
      return;
    addDistributions(alternatives, expr);
    if (!inverse)
      addMiddleFactorizations(alternatives, expr);
  }
}

} // namespace texc::la
