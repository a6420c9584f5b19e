#include "compiler/Planning/LinearAlgebra/Rules.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {

/// Each rewrite of a chain brings a cubic number of new ways with it.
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

void Rules::addRewrite(Ways &ways, Expr from, Expr to, const char *rule,
                       llvm::ArrayRef<Expr> tests) const {
  // A product in index notation gives a column, where a row may be wanted.
  if (to && to->shape != from->shape)
    to = pool.transpose(to);
  if (to && to != from)
    ways.push_back({.method = Method::Rewrite,
                    .operands = {to},
                    .rule = rule,
                    .tests = {tests.begin(), tests.end()}});
}

Way Rules::costed(Way way, double elements, double efficiency) const {
  way.seconds = options.machine.seconds(way.flops, elements, efficiency);
  return way;
}

Ways Rules::essentialWays(Expr expr) {
  if (const Expr inverse = unresolvedInverse(expr))
    return {resolve(expr, inverse)};
  if (expr->kind == Kind::Network)
    return networkWays(expr);
  Ways ways;
  if (expr->kind == Kind::Product && options.isPlain && expr->operands.size() > 2 &&
      !pool.columnName(expr->operands.front()).empty() &&
      llvm::none_of(expr->operands, hasStructure))
    ways.push_back(orderWithinMemory(expr, flatten(pool, expr)));
  else if (expr->kind == Kind::Product)
    addSplits(ways, expr);
  else if (expr->kind == Kind::Logdet && options.rewrite && !expr->operand()->facts.isTriangular())
    ways.push_back(factorLogdet(expr));
  else if (expr->kind == Kind::DetSign && options.rewrite && !expr->operand()->facts.isTriangular())
    ways.push_back(factorDetSign(expr));
  else if (expr->kind == Kind::Inverse && expr->operand()->isBanded() && options.rewrite)
    addProducts(ways, expr, expr, pool.identity(expr->shape));
  else
    ways.push_back(directWay(expr));
  if ((expr->kind == Kind::Trace || expr->kind == Kind::Diagonal) && options.rewrite)
    addReductions(ways, expr);
  return ways;
}

Ways Rules::optionalWays(Expr expr) {
  Ways ways = options.isPlain ? Ways() : contractionRewrites(expr);
  if (expr->kind != Kind::Network && !(options.isPlain && Pool::isTensor(expr)))
    addMatrixRewrites(ways, expr);
  return ways;
}

Ways Rules::contractionRewrites(Expr expr) {
  Ways ways;
  if (expr->kind == Kind::Network) {
    addOtherSplits(ways, expr);
    addNetworkDistributions(ways, expr);
  } else if (expr->kind == Kind::Sum && !expr->isScalar()) {
    addNetworkFactorings(ways, expr);
  } else if (options.flatten && isWritten(expr)) {
    addFlattening(ways, expr);
  }
  return ways;
}

void Rules::addMatrixRewrites(Ways &ways, Expr expr) {
  if (expr->kind == Kind::Sum && !expr->isScalar() && options.share && isWritten(expr))
    addCommonSums(ways, expr);
  if (!options.rewrite)
    return;

  if (expr->kind == Kind::Sum && !expr->isScalar()) {
    addSymmetricFactorings(ways, expr);
    addFactorings(ways, expr);
    addRewrite(ways, expr, conjugateForm(pool, expr), "an orthogonal factor comes out of the sum");
  } else if ((expr->kind == Kind::Logdet || expr->kind == Kind::DetSign) && options.guarded) {
    addDeterminantLemma(ways, expr);
  } else if (expr->operands.size() <= longestRewrittenChain) {
    const Expr inverse = unresolvedInverse(expr);
    if (inverse)
      addOtherResolutions(ways, expr, inverse);
    if (expr->kind != Kind::Product)
      return;
    addDistributions(ways, expr);
    if (!inverse)
      addMiddleFactorizations(ways, expr);
  }
}

} // namespace texc::la
