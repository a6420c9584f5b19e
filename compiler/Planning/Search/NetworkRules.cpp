// The ways to compute a product that is no chain of matrices.
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

using llvm::ArrayRef;

namespace texc::la {

/// A product of more factors is ordered by `findOrder` alone, which knows nothing of their
/// structure or of what other products compute.
static constexpr std::size_t mostSplitFactors = 8;

/// The factors whose bits in `subset` are set, and the others.
static std::array<llvm::SmallVector<Indexed>, 2> partition(const Network &network,
                                                           const llvm::BitVector &subset) {
  std::array<llvm::SmallVector<Indexed>, 2> sides;
  for (auto [position, factor] : llvm::enumerate(network.factors))
    sides[subset[position] ? 0 : 1].push_back(factor);
  return sides;
}

/// One side of the last step of `network`: a factor as it is, or the product of several.
static Indexed formSide(Pool &pool, const Network &network, ArrayRef<Indexed> inside,
                        ArrayRef<Indexed> outside) {
  return inside.size() == 1 ? inside.front()
                            : form(pool, network, inside, network.keptBy(inside, outside));
}

/// Always safe: this is one more order of the product.
Expr reduceFactors(Pool &pool, const Network &network) {
  if (network.factors.size() < 2)
    return nullptr;
  IndexList all = network.result;
  for (const Indexed &factor : network.factors)
    all.append(planning::joined({factor.indices}));
  Network reduced = network;
  bool reduces = false;
  for (Indexed &factor : reduced.factors) {
    const IndexList own = network.significant(factor.indices);
    IndexList kept = planning::joined({own});
    llvm::erase_if(kept, [&](Index index) { return llvm::count(all, index) == 1; });
    if (kept != own) {
      factor = form(pool, network, Indexed(factor), kept);
      reduces = true;
    }
  }
  return reduces ? pool.contract(reduced) : nullptr;
}

static bool hasSolve(Expr factor) { return llvm::any_of(factorsOf(factor), solves); }

bool hasStructure(Expr factor) {
  return hasSolve(factor) || factor->facts.isTriangular() || factor->facts.permutation ||
         factor->isBanded();
}

/// M[i,k] X[k,a,b] as M times the matrix that has a column for each (a, b), or null. Triangles,
/// bands, solves and every identity for inverses then apply to tensors too.
///
/// Always safe: an unfolding only renumbers the elements.
Expr Rules::applyToUnfolding(Expr expr, const Indexed &matrix, const Indexed &tensor) {
  const Network &pair = pool.networkOf(expr);
  const IndexList summed = planning::common(matrix.indices, tensor.indices);
  if (matrix.indices.size() != 2 || !Pool::isTensor(tensor.expr) || !hasStructure(matrix.expr) ||
      summed.size() != 1 || llvm::is_contained(pair.result, summed.front()))
    return nullptr;
  const IndexList kept = planning::without(matrix.indices, summed);
  const IndexList rest = planning::without(tensor.indices, summed);
  if (planning::joined({rest}) != rest)
    return nullptr;

  // The first mode and the last need no permutation: one numbers the rows, and one the columns.
  const bool isLast = tensor.indices.back() == summed.front();
  // The tensor is copied to and from its unfolding, and permuted both ways for any other mode.
  // Zeros are not worth skipping if that takes longer than multiplying by them.
  const double copies = isLast || tensor.indices.front() == summed.front() ? 1 : 2;
  if (!hasSolve(matrix.expr) &&
      options.machine.seconds(0, 2 * copies * (tensor.expr->rows() + expr->storedElements())) >
          contraction(expr).seconds)
    return nullptr;
  const auto arrange = [&](const IndexList &mode) {
    return isLast ? planning::joined({rest, mode}) : planning::joined({mode, rest});
  };
  const Shape shape{pair.extents[summed.front()], pool.multiplyExtents(pair.extentsOf(rest))};
  const Expr unfolding = pool.reshape(pool.contract(pair.with(tensor, arrange(summed))),
                                      isLast ? shape.transposed() : shape);
  const Expr left =
      matrix.indices.back() == summed.front() ? matrix.expr : pool.transpose(matrix.expr);
  const Expr product =
      isLast ? pool.product({unfolding, pool.transpose(left)}) : pool.product({left, unfolding});
  const Expr folded = pool.reshape(product, pool.shapeOf(pair.extentsOf(arrange(kept))));
  return pool.contract(pair.with({{folded, arrange(kept)}}, pair.result));
}

/// All the factors in one kernel. Which one is for strategy selection to say, once the order is
/// settled, and that folds a permutation into its neighbours.
Alternative Rules::contraction(Expr expr) {
  const Network &network = pool.networkOf(expr);
  Alternative alternative{.operands = {expr->operands.begin(), expr->operands.end()}};
  if (network.isPermutation())
    return alternative;
  alternative.flops = network.contraction().flops();
  return costed(alternative, network.contraction().elements());
}

/// The steps of `order`, each formed before the next.
static Expr followOrder(Pool &pool, const Network &network, const planning::Order &order) {
  llvm::SmallVector<int> holders(network.extents.size());
  for (const Index index : network.result)
    ++holders[index];
  llvm::SmallVector<Indexed> values(network.factors.begin(), network.factors.end());
  const auto count = [&](const Indexed &value, int change) {
    for (const Index index : value.indices)
      holders[index] += change;
  };
  for (const Indexed &factor : values)
    count(factor, 1);
  for (const auto &step : order.steps) {
    // Factors are evaluated from the left, and the order says which intermediate is to be first.
    auto [left, right] = step;
    if (right >= network.factors.size() && right < left)
      std::swap(left, right);
    const std::array pair{values[left], values[right]};
    if (&step == &order.steps.back())
      return pool.contract(network.with(pair, network.result));
    count(pair[0], -1);
    count(pair[1], -1);
    IndexList kept = network.significant(indicesOf(pair));
    llvm::erase_if(kept, [&](Index index) { return holders[index] == 0; });
    count(values.emplace_back(form(pool, network, pair, kept)), 1);
  }
  llvm_unreachable("a product of several factors has a step");
}

/// The factors that end up in the left operand of the last step.
static llvm::BitVector findLastSplit(const planning::Order &order) {
  llvm::BitVector subset(order.steps.size() + 1);
  for (llvm::SmallVector<unsigned> pending{order.steps.back().first}; !pending.empty();)
    if (const unsigned operand = pending.pop_back_val(); operand < subset.size())
      subset.set(operand);
    else
      llvm::append_values(pending, order.steps[operand - subset.size()].first,
                          order.steps[operand - subset.size()].second);
  return subset;
}

/// Whether `expr` is several inverses and nothing else. They are solved with, one after the other.
static bool formsInverse(Expr expr) {
  const Expr body = withoutGroup(withoutTranspose(expr));
  return body != withoutTranspose(expr) && body->kind == Kind::Product && isInverse(body->operands);
}

/// Always safe: in every order, the error is bounded by the product of the absolute values.
void Rules::addSplit(Alternatives &alternatives, Expr expr, const llvm::BitVector &subset) {
  const Network &network = pool.networkOf(expr);
  const auto [first, second] = partition(network, subset);
  const std::array pair{formSide(pool, network, first, second),
                        formSide(pool, network, second, first)};
  // No solve can stand in for inverses that are multiplied element by element.
  const IndexList shared = planning::common(pair[0].indices, pair[1].indices);
  const bool isElementwise =
      shared.size() == 2 && !planning::common(shared, network.result).empty();
  if (!isElementwise && (formsInverse(pair[0].expr) || formsInverse(pair[1].expr)))
    return;
  const Expr last = pool.contract(network.with(pair, network.result));
  if (expr->facts.symmetric)
    pool.assume(last, {.symmetric = true});
  addRewrite(alternatives, expr, last, nullptr);
}

/// An order within the memory, or else all the factors at once.
Alternative Rules::orderWithinMemory(Expr expr, const Network &network) {
  const std::optional<planning::Order> order = findOrder(network.hypergraph(), options.memory);
  if (!order && expr->kind == Kind::Network)
    return contraction(expr);
  const Expr steps = order ? followOrder(pool, network, *order) : pool.internNetwork(network);
  return {.method = Method::Rewrite,
          .operands = {steps->shape == expr->shape ? steps : pool.transpose(steps)}};
}

Alternatives Rules::networkAlternatives(Expr expr) {
  const Network &network = pool.networkOf(expr);
  Alternatives alternatives;
  addRewrite(alternatives, expr, reduceFactors(pool, network), nullptr);
  if (!alternatives.empty())
    return alternatives;
  const ArrayRef<Indexed> factors = network.factors;
  if (factors.size() <= 2) {
    alternatives.push_back(contraction(expr));
    if (factors.size() == 2 && options.rewrite && !options.isPlain &&
        pool.matrixForms == MatrixForms::Recognise)
      for (const int side : {0, 1})
        addRewrite(alternatives, expr, applyToUnfolding(expr, factors[side], factors[1 - side]),
                   nullptr);
    return alternatives;
  }
  if (factors.size() > mostSplitFactors)
    return {orderWithinMemory(expr, network)};
  const planning::Order order = *findOrder(network.hypergraph());
  // An intermediate would save nothing, as in x[i] y[i] z[i].
  if (network.isOnePass() && network.contraction().flops() <= order.flops)
    alternatives.push_back(contraction(expr));
  else if (options.isPlain)
    alternatives.push_back(orderWithinMemory(expr, network));
  else
    addSplit(alternatives, expr, findLastSplit(order));
  if (alternatives.empty())
    addSplitsUpTo(alternatives, expr, std::numeric_limits<double>::infinity());
  if (alternatives.empty())
    alternatives.push_back(orderWithinMemory(expr, network));
  return alternatives;
}

/// The orders that take more flops than the best may still win, through a factor's structure, a
/// step that another product shares, or one that is the same in every pass of a loop.
void Rules::addOtherSplits(Alternatives &alternatives, Expr expr) {
  const Network &network = pool.networkOf(expr);
  const std::size_t count = network.factors.size();
  if (count < 3 || count > mostSplitFactors || reduceFactors(pool, network))
    return;
  addSplitsUpTo(alternatives, expr, findOrder(network.hypergraph())->flops);
}

/// Those whose last step has at most `iterations`. Even if both its sides came for nothing, that
/// would have to be paid for.
void Rules::addSplitsUpTo(Alternatives &alternatives, Expr expr, double iterations) {
  const Network &network = pool.networkOf(expr);
  const std::size_t count = network.factors.size();
  for (std::uint32_t mask = 1; mask + 1 < 1U << count; mask += 2) {
    llvm::BitVector subset(count);
    subset.setBitsInMask(&mask, 1);
    const auto [first, second] = partition(network, subset);
    const IndexList indices =
        planning::joined({network.keptBy(first, second), network.keptBy(second, first)});
    if (planning::volume(indices, network.extents) <= iterations)
      addSplit(alternatives, expr, subset);
  }
}

/// Always safe: T (V + U G) as T V + T U G, for a T that is formed once. Either way the errors are
/// eps |T| |U| |G|.
/// Never: into the factors of T, or into two sums at once. A longer product gets here through its
/// splits, one sum after the other.
void Rules::addNetworkDistributions(Alternatives &alternatives, Expr expr) {
  const Network &pair = pool.networkOf(expr);
  if (pair.factors.size() != 2)
    return;
  for (const int side : {0, 1}) {
    const Indexed &sum = pair.factors[side];
    if (!isOperator(sum.expr))
      continue;
    Network term = pair;
    term.factors[1 - side].expr = formOnce(term.factors[1 - side].expr);
    distribute(alternatives, expr, sum.expr, [&](Expr part) {
      term.factors[side].expr = part;
      return pool.contract(term);
    });
  }
}

/// A matrix expression with a factor that is more than a chain, such as (A*B .* D)*x, as one
/// product.
void Rules::addFlattening(Alternatives &alternatives, Expr expr) {
  const auto opens = [](Expr factor) {
    factor = withoutTranspose(factor);
    if (factor->kind == Kind::DiagonalMatrix)
      factor = withoutTranspose(factor->operand());
    return factor->applies(Function::Multiply) || factor->kind == Kind::Network ||
           (factor->kind == Kind::Diagonal && factor->operand()->kind != Kind::Operand);
  };
  const bool closesChain = expr->kind == Kind::Trace || expr->kind == Kind::Diagonal;
  if (!(expr->kind == Kind::Product || closesChain || expr->applies(Function::Multiply)) ||
      (!expr->applies(Function::Multiply) &&
       llvm::none_of(factorsOf(closesChain ? expr->operand() : expr), opens)))
    return;
  // Never: opening a factor twice, which would square what cancels in it.
  if (expr->kind == Kind::Product && llvm::any_of(expr->operands, [&](Expr factor) {
        return opens(factor) && llvm::count_if(expr->operands, [&](Expr other) {
                                  return pool.representative(other) == pool.representative(factor);
                                }) > 1;
      }))
    return;
  // Elementwise work alone is better fused into one map.
  const Network flat = flatten(pool, expr);
  if (flat.sums() || !expr->applies(Function::Multiply) ||
      llvm::any_of(expr->operands, std::mem_fn(&Expression::isSquareDiagonal)))
    addRewrite(alternatives, expr, pool.contract(flat), "the factors are one product");
}

} // namespace texc::la
