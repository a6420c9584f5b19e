// The ways to compute what reads a sparse operand, other than the order of a product.
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {

Alternatives Rules::sparseAlternatives(Expr expr) {
  Alternatives alternatives;
  switch (expr->kind) {
  case Kind::Operand:
  case Kind::Group:
    return {direct(expr)};
  case Kind::Pattern:
  case Kind::DiagonalMatrix:
    return {costed({.operands = {expr->operand()}}, pool.storageOf(expr))};
  case Kind::Sum:
  case Kind::Scale:
    return {addition(expr, termsOf(expr))};
  case Kind::Network:
    if (pool.networkOf(expr).isPermutation())
      return {contraction(expr)};
    addSteps(alternatives, expr);
    addSampling(alternatives, expr);
    for (std::size_t position = 0; position < expr->operands.size(); ++position)
      addSparseDistribution(alternatives, expr, position);
    break;
  default:
    addRewrite(alternatives, expr, pool.contract(flatten(pool, expr)), nullptr);
  }
  return alternatives;
}

Alternatives Rules::sparseRewrites(Expr expr) {
  Alternatives alternatives;
  if (expr->kind == Kind::Network) {
    addRewrite(alternatives, expr, reduceFactors(pool, pool.networkOf(expr)), nullptr);
  } else if (expr->kind == Kind::Sum) {
    addFactorings(alternatives, expr);
    addNetworkFactorings(alternatives, expr);
  }
  llvm::erase_if(alternatives, [&](const Alternative &alternative) {
    return alternative.method == Method::Rewrite && pool.sparsityOf(expr) &&
           !pool.sparsityOf(alternative.operands.front());
  });
  return alternatives;
}

/// A sparse factor whose entries are the only elements of `factor` that the product needs, or null.
static const Indexed *findMask(Pool &pool, const Network &network, const Indexed &factor) {
  if (planning::joined({factor.indices}) != factor.indices)
    return nullptr;
  const auto *mask = llvm::find_if(network.factors, [&](const Indexed &other) {
    const sparse::Sparsity *sparsity = pool.sparsityOf(other.expr);
    return other.expr != factor.expr && !isBracket(other.expr) && sparsity &&
           sparsity->modes.size() == other.indices.size() &&
           std::ranges::is_permutation(other.indices, factor.indices);
  });
  return mask == network.factors.end() ? nullptr : mask;
}

/// The values in those terms of `sum` that are no larger than their factors.
double Rules::countStoredTerms(Expr sum) {
  double values = 0;
  for (const Expr term : sum->operands)
    if (const Expr body = pool.split(term).body; body->kind == Kind::Sum)
      values += countStoredTerms(body);
    else if (pool.growthOf(body) <= 1)
      values += isDiagonalMatrix(body) ? body->rows() : pool.storageOf(body);
  return values;
}

/// Whether the first factor of `applied` may be applied to the others without being formed.
///
/// Guarded by size: X - e*mu' is exact but for one rounding, and X*v - e*(mu'*v) is not. So such a
/// sum is sampled if it can be, and otherwise formed unless nothing else is nearly as large.
/// Never: a sum of stored terms alone. (A - B)*x is not A*x - B*x. Nor one under an inverse, which
/// would undo the product in a residual.
bool Rules::isSparseOperator(Expr product, const Network &applied) {
  const Indexed &factor = applied.factors.front();
  if (llvm::any_of(llvm::drop_begin(applied.factors),
                   [](const Indexed &other) { return solves(other.expr); }))
    return false;
  if (isOperator(factor.expr))
    return true;
  if (factor.expr->kind != Kind::Sum || !isWritten(factor.expr) || pool.sparsityOf(factor.expr) ||
      findMask(pool, applied, factor))
    return false;
  double largest = std::max(countStoredTerms(factor.expr), pool.storageOf(product));
  for (const Indexed &other : llvm::drop_begin(applied.factors))
    largest = std::max(largest, pool.storageOf(other.expr));
  // Sizes that are only estimates may turn out far larger.
  const bool isFixed =
      llvm::all_of(applied.extentsOf(factor.indices), std::mem_fn(&Extent::isFixed));
  return pool.storageOf(factor.expr) > (isFixed ? mostGrowth : 1) * largest;
}

/// Applies the factor at `position` to the others, as in (A + u*v')*x.
///
/// Always safe: for the reason that addDistributions gives. The others stay apart if nothing is
/// summed among them, since nothing can then cancel.
void Rules::addSparseDistribution(Alternatives &alternatives, Expr expr, std::size_t position) {
  constexpr std::size_t mostOpenFactors = 8;
  const Network &network = pool.networkOf(expr);
  const Indexed &factor = network.factors[position];
  if (factor.expr->kind != Kind::Sum && !isBracket(factor.expr))
    return;
  llvm::SmallVector<Indexed> others(network.factors.begin(), network.factors.end());
  others.erase(others.begin() + position);
  const IndexList kept = network.keptBy(others, factor);
  if (others.size() > mostOpenFactors || (others.size() > 1 && network.with(others, kept).sums()))
    others = {form(pool, network, others, kept)};
  Network applied = network.with(factor, network.result);
  for (const auto &[other, indices] : others)
    applied.factors.push_back({formOnce(other), indices});
  if (isSparseOperator(expr, applied))
    distribute(alternatives, expr, factor.expr, [&](Expr part) {
      applied.factors.front().expr = part;
      return pool.contract(applied);
    });
}

static bool isBroadcast(Pool &pool, Expr expr) {
  expr = withoutTranspose(expr);
  return expr->kind == Kind::Network && pool.networkOf(expr).broadcasts();
}

/// Whether `expr` is a broadcast or a product that is larger than its factors, or a sum that holds
/// one.
static bool holdsLargeProduct(Pool &pool, Expr expr) {
  const Expr body = pool.split(pool.ungroup(expr)).body;
  if (body->kind != Kind::Sum)
    return isBroadcast(pool, body) || pool.growthOf(pool.ungroup(body)) > 1;
  return llvm::any_of(body->operands, [&](Expr term) { return holdsLargeProduct(pool, term); });
}

/// The elements of `expr` that lie under a pattern. `masked` has the pattern, and the indices of
/// `expr` as its result.
static Expr sample(Pool &pool, const Network &masked, Expr expr) {
  const auto [coefficient, body] = pool.split(expr);
  if (body != expr)
    return pool.scale(coefficient, sample(pool, masked, body));
  if (const Expr content = pool.ungroup(expr); content != expr)
    return pool.group(sample(pool, masked, content));
  if (expr->kind == Kind::Sum && holdsLargeProduct(pool, expr))
    return pool.sum(
        llvm::map_to_vector(expr->operands, [&](Expr term) { return sample(pool, masked, term); }));
  Network product = masked.with({masked.factors.front(), {expr, masked.result}}, masked.result);
  if (isBroadcast(pool, expr)) {
    // The pattern has every index, so the operand of the broadcast can stand in its place.
    IndexList indices = product.factors.pop_back_val().indices;
    if (expr->kind == Kind::Transpose)
      std::ranges::reverse(indices);
    const Network &broadcast = pool.networkOf(withoutTranspose(expr));
    for (Indexed factor : broadcast.factors) {
      for (Index &index : factor.indices)
        index = broadcast.extents[index].isOne()
                    ? product.addIndex({})
                    : indices[llvm::find(broadcast.result, index) - broadcast.result.begin()];
      product.factors.push_back({pool.group(factor.expr), factor.indices});
    }
  }
  const Expr sampled = pool.contract(product);
  return sampled->shape == expr->shape ? sampled : pool.transpose(sampled);
}

/// Computes the large factors that have to be formed only where a sparse one has entries, as in
/// S .* (X - U*V') .* (X - U*V'). A lone operator need not be formed at all.
///
/// Always safe: those elements are computed as written, since a pattern is all ones.
void Rules::addSampling(Alternatives &alternatives, Expr expr) {
  const Network &network = pool.networkOf(expr);
  Network sampled = network;
  Exprs large;
  for (auto [factor, replacement] : llvm::zip_equal(network.factors, sampled.factors)) {
    const Expr content = pool.ungroup(factor.expr);
    const Indexed *mask = findMask(pool, network, factor);
    if (!mask || !isWritten(content) || !holdsLargeProduct(pool, content))
      continue;
    const Network masked =
        network.with({{pool.pattern(mask->expr), mask->indices}}, factor.indices);
    replacement.expr = pool.group(sample(pool, masked, content));
    large.push_back(factor.expr);
  }
  if (large.size() > 1 || (large.size() == 1 && !isOperator(large.front())))
    addRewrite(alternatives, expr, pool.contract(sampled), "only the masked elements are computed");
}

} // namespace texc::la
