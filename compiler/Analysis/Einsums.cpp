#include "compiler/Analysis/Einsums.h"

#include "compiler/Analysis/Divisions.h"

using namespace mlir;
using namespace texc::algebra;
using texc::la::Expr;
using texc::la::Indexed;
using texc::la::IndexList;
using texc::la::Network;

namespace texc::analysis {

Expr EinsumReader::read(EinsumOp einsum, la::Exprs inputs, ArrayRef<SmallVector<Extent>> extents,
                        const la::Guesses &guesses) {
  Network network;
  const auto number = [&](const IndexNames &names, ArrayRef<Extent> lengths) {
    IndexList indices;
    for (auto [name, extent] : llvm::zip_equal(names, lengths)) {
      indices.push_back(llvm::find(network.names, name) - network.names.begin());
      if (indices.back() == network.names.size())
        network.addIndex(extent, pool.save(name));
    }
    return indices;
  };
  const auto nameModes = [&](Expr expr, const IndexList &indices) {
    pool.nameModes(expr, llvm::map_to_vector(network.significant(indices), [&](la::Index index) {
                     return network.names[index];
                   }));
  };

  rounding.keepFactors(einsum, inputs);
  for (auto [position, input] : llvm::enumerate(inputs)) {
    const IndexList indices = number(einsum.getInputNames(position), extents[position]);
    network.factors.push_back(
        {input, la::Pool::isTensor(input) ? indices : network.significant(indices)});
    nameModes(input, indices);
  }
  network.result = number(einsum.getResultNames(), extents.back());

  if (isDivision(einsum) && !keepsReciprocals)
    divideElements(network);
  const Expr product =
      guesses.empty() ? contract(einsum, network) : contractIfSafe(einsum, network, guesses);
  nameModes(product, network.result);
  return rounding.keepQuotient(einsum, product);
}

static bool isOnes(Expr expr) {
  return la::withoutTranspose(expr)->kind == la::Kind::Network &&
         la::withoutTranspose(expr)->operands.empty();
}

/// Makes one factor of a tensor and the reciprocals that it is multiplied by, as in B[i,j]/d[i].
///
/// Never: taking those reciprocals, which may overflow where the quotients do not.
void EinsumReader::divideElements(Network &network) {
  if (network.factors.size() != 2)
    return;
  const auto [dividend, indices] = network.factors.front();
  const Indexed &reciprocals = network.factors.back();
  const Expr quotient = la::withoutTranspose(reciprocals.expr);
  if (dividend->isScalar() || !quotient->applies(Function::Divide) ||
      planning::joined({indices, reciprocals.indices}) != indices || !isOnes(quotient->operand()))
    return;
  const Expr divisor =
      quotient == reciprocals.expr ? quotient->operands[1] : pool.transpose(quotient->operands[1]);
  const Expr repeated =
      pool.contract(network.with({{pool.group(divisor), reciprocals.indices}}, indices));
  const Expr oriented = repeated->shape == dividend->shape ? repeated : pool.transpose(repeated);
  network.factors = {{pool.elementwise(Function::Divide, {dividend, oriented}), indices}};
}

/// A chain is read as it would be in matrix notation, whose rules know more about its rounding.
Expr EinsumReader::contract(EinsumOp einsum, const Network &network) {
  Network tensors = network.with({}, network.significant(network.result));
  la::Exprs factors;
  for (const Indexed &factor : network.factors)
    if (factor.indices.empty())
      factors.push_back(factor.expr);
    else
      tensors.factors.push_back(factor);
  const std::optional<la::Chain> chain = pool.matrixForms == la::MatrixForms::Recognise &&
                                                 tensors.factors.size() > 1 &&
                                                 network.result.size() <= 2
                                             ? findChain(pool, tensors)
                                             : std::nullopt;
  if (!chain || chain->isCycle)
    return pool.contract(network);
  factors.append(chain->factors);
  const Expr product = rounding.multiply(einsum, factors);
  if (const Expr body = pool.split(product).body;
      body->kind == la::Kind::Product && body->operands.size() == 2 &&
      tensors.factors.size() == 2 && llvm::all_of(tensors.factors, [&](const Indexed &factor) {
        return llvm::is_contained(body->operands, factor.expr) ||
               llvm::is_contained(body->operands, pool.transpose(factor.expr));
      }))
    pool.setSpelling(body, tensors);
  return product->shape == pool.shapeOf(network.extentsOf(network.result))
             ? product
             : pool.transpose(product);
}

/// Einsums within `network` join it only if the order that is best for the guesses takes at most
/// twice the iterations of the written one, whatever the extents turn out to be.
Expr EinsumReader::contractIfSafe(EinsumOp einsum, const Network &network,
                                  const la::Guesses &guesses) {
  Network open = network;
  Network written = network;
  la::Iterations iterations;
  bool hasNest = false;
  for (auto [opened, kept] : llvm::zip_equal(open.factors, written.factors)) {
    const auto [coefficient, body] = pool.split(kept.expr);
    if (const auto nest = nests.find(body); nest != nests.end()) {
      opened.expr = pool.scale(coefficient, nest->second.product);
      kept.expr = pool.scale(coefficient, pool.group(body));
      iterations.add(nest->second.written);
      hasNest = true;
    }
  }
  const Expr whole = contract(einsum, open);
  Expr chosen = whole;
  if (network.isPermutation()) {
    chosen = contract(einsum, network);
  } else {
    iterations.add(network.extents, guesses);
    if (hasNest && !countBestOrder(la::flatten(pool, open), guesses).isAtMostTwice(iterations))
      chosen = contract(einsum, written);
  }
  // A later einsum may make the whole nest safe to reorder, though this part alone is not.
  const auto [coefficient, body] = pool.split(chosen);
  if (!chosen->isScalar() && (hasNest || !network.isPermutation()) &&
      coefficient == pool.split(whole).coefficient) {
    const Expr product = pool.split(whole).body;
    nests.try_emplace(body, product, iterations);
    nests.try_emplace(pool.transpose(body), pool.transpose(product), iterations);
  }
  return chosen;
}

} // namespace texc::analysis
