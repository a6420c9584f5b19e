// The normal form of products in index notation.
#include "compiler/Planning/Network/Pool.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;

namespace texc::la {

/// Whether `expr` inverts a matrix that the program computes, as the normal equations do.
static bool invertsComputedMatrix(Expr expr) {
  return llvm::any_of(factorsOf(expr), [](Expr factor) {
    return factor->kind == Kind::Inverse && !factor->facts.isDiagonal() &&
           (factor->operand()->kind == Kind::Product || factor->operand()->kind == Kind::Sum);
  });
}

/// Makes one factor of such an inverse and a matrix next to it, and returns whether it found a
/// pair. QR and the push-through identity have to see the two in one chain.
static bool joinInverseToNeighbour(Pool &pool, Network &network) {
  const auto isMatrix = [](const Indexed &factor) {
    return factor.indices.size() == 2 && factor.indices[0] != factor.indices[1];
  };
  for (Indexed &inverse : network.factors) {
    if (!isMatrix(inverse) || !invertsComputedMatrix(inverse.expr))
      continue;
    for (Indexed &neighbour : llvm::make_filter_range(network.factors, isMatrix)) {
      const IndexList shared = planning::common(inverse.indices, neighbour.indices);
      const auto hasShared = [&](const Indexed &factor) {
        return llvm::is_contained(factor.indices, shared.front());
      };
      if (shared.size() != 1 || llvm::is_contained(network.result, shared.front()) ||
          llvm::count_if(network.factors, hasShared) != 2)
        continue;
      const IndexList ends =
          planning::without(planning::joined({inverse.indices, neighbour.indices}), shared);
      inverse = {pool.product(findChain(pool, network.with({inverse, neighbour}, ends))->factors),
                 ends};
      network.factors.erase(&neighbour);
      return true;
    }
  }
  return false;
}

bool Pool::isOnes(Expr expr) const {
  const Expr stored = withoutTranspose(expr);
  return stored->kind == Kind::Network && stored->operands.empty() && !networkOf(stored).sums();
}

Expr Pool::contract(const Network &network) {
  Network flat = flatten(*this, network);
  const Shape shape = shapeOf(flat.extentsOf(flat.result));
  Expr coefficient = constant(1);
  for (const Indexed &factor : flat.factors) {
    if (factor.indices.empty())
      coefficient = times(coefficient, factor.expr);
    else if (factor.expr->isZero())
      return zero(shape);
  }
  llvm::erase_if(flat.factors, [](const Indexed &factor) { return factor.indices.empty(); });
  if (flat.factors.empty() && flat.significant(flat.result).empty() && flat.result.size() < 3)
    return coefficient;
  if (flat.factors.empty() || flat.isPermutation())
    return scale(coefficient, arrange(flat));

  // Never: summing anew for each copy of a broadcast. The copies of a mean would differ by rounding
  // errors, which a covariance feels in the first order.
  const IndexList kept = flat.significant(planning::common(flat.result, indicesOf(flat.factors)));
  const Expr product = contractFlat(flat.with(flat.factors, kept));
  const auto [inner, body] = product->isScalar() ? Term{product, nullptr} : split(product);
  coefficient = times(coefficient, inner);
  if (!body && shape == Shape{})
    return coefficient;
  return scale(coefficient,
               arrange(body ? flat.with({{body, kept}}, flat.result) : flat.with({}, flat.result)));
}

/// For a flat product without scalars, broadcasts or indices of extent 1 in its result.
Expr Pool::contractFlat(Network network) {
  if (network.isPermutation())
    return arrange(network);
  // A nest of loops takes factors over any indices, and has no use for a matrix form.
  if (llvm::any_of(network.factors, [](const Indexed &factor) { return factor.expr->readsSparse; }))
    return internNetwork(network);
  const auto isDiagonalResult = [&](const Indexed &factor) {
    return factor.expr->isSquareDiagonal() && network.result.size() == 2 &&
           std::ranges::is_permutation(factor.indices, network.result);
  };
  if (llvm::any_of(network.factors, isDiagonalResult)) {
    const Index column = network.result.pop_back_val();
    network.rename(column, network.result.front());
    return diagonalMatrix(contract(network));
  }
  if (matrixForms == MatrixForms::Recognise) {
    if (const std::optional<Chain> chain = findChain(*this, network))
      return closeChain(*chain, network.result.size());
    while (joinInverseToNeighbour(*this, network)) {
    }
    const auto isAligned = [&](const Indexed &factor) {
      return std::ranges::is_permutation(factor.indices, network.result);
    };
    if (network.factors.size() == 2 && network.result.size() <= 2 &&
        llvm::all_of(network.factors, isAligned))
      return elementwise(Function::Multiply,
                         {arrange(network.with(network.factors[0], network.result)),
                          arrange(network.with(network.factors[1], network.result))});
  }
  return internNetwork(network);
}

Expr Pool::closeChain(const Chain &chain, std::size_t order) {
  const ArrayRef<Expr> factors = chain.factors;
  const Expr whole = product(factors);
  if (!chain.isCycle)
    return whole;
  return order == 0 ? trace(whole) : diagonal(whole);
}

/// For a network that only permutes or broadcasts its factor, if it has one.
Expr Pool::arrange(const Network &network) {
  const Shape shape = shapeOf(network.extentsOf(network.result));
  if (network.isPermutation()) {
    const auto &[expr, indices] = network.factors.front();
    if (indices == network.result && isTensor(expr))
      return expr;
    if (!isTensor(expr) && network.result.size() < 3) {
      const bool flips = indices.size() == 2 ? indices != network.result : expr->shape != shape;
      return flips ? transpose(expr) : expr;
    }
    if (const std::optional<Indexed> base = lookThroughPermutation(*this, network.factors.front()))
      return arrange(network.with(*base, network.result));
  }
  const IndexList known = planning::joined({indicesOf(network.factors), network.result});
  std::vector<std::int64_t> key{
      network.factors.empty() ? -1 : std::int64_t{network.factors[0].expr->id}};
  for (const Index index : network.result)
    llvm::append_values(key, llvm::find(known, index) - known.begin(),
                        network.extents[index].estimate, network.extents[index].symbol);
  Expr &arranged = arrangements[key];
  if (!arranged)
    arranged = addNetwork(network);
  return arranged;
}

/// The first spelling of a product decides the order of its modes, and later ones permute that.
Expr Pool::internNetwork(const Network &network) {
  if (!sharesNetworks)
    return addNetwork(network);
  const Signature signature = findSignature(network);
  auto [entry, isNew] = contractions.try_emplace(signature.key);
  auto &[expr, places] = entry->second;
  if (isNew) {
    expr = addNetwork(network);
    for (const Index index : network.result)
      places.push_back(llvm::find(signature.open, index) - signature.open.begin());
    if (signature.isSymmetric)
      assume(expr, {.symmetric = true});
    return expr;
  }
  if (expr->isScalar())
    return expr;
  Indexed known{expr};
  for (const unsigned place : places)
    known.indices.push_back(signature.open[place]);
  return arrange(network.with(known, network.result));
}

/// Keeps `network` with only the indices that it uses, and a result that has one for each mode.
Expr Pool::addNetwork(const Network &network) {
  const IndexList used = planning::joined({network.result, indicesOf(network.factors)});
  const auto renumber = [&](ArrayRef<Index> indices) {
    return llvm::map_to_vector<8>(
        indices, [&](Index index) -> Index { return llvm::find(used, index) - used.begin(); });
  };
  Network &kept = networks.emplace_back();
  for (const Index index : used)
    kept.addIndex(network.extents[index], network.names[index]);
  kept.result =
      renumber(network.result.size() > 2 ? network.result : network.significant(network.result));
  Expression expression{.kind = Kind::Network,
                        .shape = shapeOf(network.extentsOf(network.result)),
                        .parameters = {std::ssize(networks) - 1}};
  for (const auto &[expr, indices] : network.factors) {
    kept.factors.push_back({expr, renumber(indices)});
    expression.operands.push_back(expr);
  }
  return intern(std::move(expression));
}

Expr Pool::reshape(Expr expr, Shape shape) { return intern({Kind::Reshape, shape, {expr}}); }

} // namespace texc::la
