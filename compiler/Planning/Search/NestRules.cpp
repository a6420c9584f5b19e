// The orders of a product that has a sparse factor.
//
// A dense kernel takes two operands, but one nest of loops takes any number. So the last step of
// such a product is a partition of its factors into blocks, each of which is computed first.
//
// Always safe: in every order, fused or not, the error is bounded by the product of the absolute
// values.
#include "compiler/Planning/Search/Rules.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallSet.h"

#include <bit>

using llvm::SmallVector;

namespace texc::la {
namespace {

/// A set of factors, as a bit mask.
using Block = std::uint64_t;
using Partition = SmallVector<Block, 8>;

/// Up to this many factors, every partition is tried.
constexpr std::size_t mostPartitionedFactors = 7;
/// Up to this many, the products of one sparse tensor with neighbouring factors are, which is
/// enough for a dimension tree.
constexpr std::size_t mostSharedFactors = 11;
/// How much slower a plan may be than one whose intermediates do not fit in memory.
constexpr double mostSlowdown = 100;
/// How much faster a nest has to be if it would suffer more than others from wrong counts of
/// entries, which are only hints.
constexpr double leastSpeedup = 2;

class Partitioner {
public:
  Partitioner(Pool &pool, const Network &network)
      : pool(pool), network(network), count(network.factors.size()), all((Block{1} << count) - 1) {
    for (auto [position, factor] : llvm::enumerate(network.factors))
      if (const sparse::Sparsity *sparsity = pool.sparsityOf(factor.expr)) {
        sparse |= Block{1} << position;
        for (const int mode : sparsity->modes)
          sampled.push_back(factor.indices[mode]);
      }
  }

  /// The first has each factor alone.
  std::vector<Partition> findPartitions() {
    std::vector<Partition> found;
    if (count <= mostPartitionedFactors) {
      Partition blocks;
      extend(blocks, all, found);
      return found;
    }

    found.push_back(around(0));
    if (!std::has_single_bit(sparse) || count > mostSharedFactors)
      return found;
    for (std::size_t end = 1; end < count; ++end)
      for (const Block side : {(Block{1} << end) - 1, all >> end << end})
        if (const Block block = sparse | side; block != sparse && isWorthForming(block))
          found.push_back(around(block));
    return found;
  }

  /// For a long product: a first step, which is the pair with the smallest result.
  std::optional<Partition> findFirstPair() {
    std::optional<std::pair<double, Block>> best;
    for (std::size_t second = 1; count > mostPartitionedFactors && second < count; ++second)
      for (std::size_t first = 0; first < second; ++first)
        if (const Block pair = (Block{1} << first) | (Block{1} << second); isConnected(pair))
          if (const std::pair rank(estimateStorage(pair), pair); !best || rank < *best)
            best = rank;
    // One nest does all that multiplying a lone sparse tensor by its neighbours in turn would.

    if (!best || (std::has_single_bit(sparse) && measure(best->second).inferSparsity()))
      return std::nullopt;
    return around(best->second);
  }

  /// For an outer product in which something is summed: each part that sums, as one operand.
  ///
  /// Never: a nest over all of them. It would add e*(w'*X) to its result piece by piece, where
  /// X - e*(w'*X) as written takes one rounded mean from all of a column.
  std::optional<Network> separateParts() {
    Network step = network.with({}, network.result);
    int parts = 0;
    bool sums = false;
    for (Block rest = all; rest != 0;) {
      const Block part = findComponent(rest);
      rest &= ~part;
      const SmallVector<Indexed> factors = factorsIn(part);
      parts += factors.front().indices.empty() ? 0 : 1;
      if (network.with(factors, keptBy(part)).sums()) {
        step.factors.push_back(la::form(pool, network, factors, keptBy(part)));
        sums = true;
      } else {
        step.factors.append(factors);
      }
    }
    return sums && parts > 1 ? std::optional(step) : std::nullopt;
  }

  /// The operand that stands for `block`.
  Indexed form(Block block) {
    if (std::has_single_bit(block))
      return network.factors[std::countr_zero(block)];
    IndexList kept = keptBy(block);
    // The rows that a nest selects from a dense intermediate are to be contiguous.
    if (!measure(block).inferSparsity())
      std::ranges::stable_partition(
          kept, [&](Index index) { return !llvm::is_contained(sampled, index); });
    return la::form(pool, network, factorsIn(block), kept);
  }

private:
  SmallVector<Indexed> factorsIn(Block block) const {
    SmallVector<Indexed> factors;
    for (; block != 0; block &= block - 1)
      factors.push_back(network.factors[std::countr_zero(block)]);
    return factors;
  }

  IndexList keptBy(Block block) const {
    return network.keptBy(factorsIn(block), factorsIn(all & ~block));
  }

  /// `block` in the place of its first factor, and each other factor alone.
  Partition around(Block block) const {
    Partition blocks;
    for (Block factor = 1; factor <= all; factor <<= 1)
      if ((block & factor) == 0)
        blocks.push_back(factor);
      else if ((block & (factor - 1)) == 0)
        blocks.push_back(block);
    return blocks;
  }

  bool isConnected(Block block) const { return findComponent(block) == block; }

  /// The factors of `block` that shared indices link with its first.
  Block findComponent(Block block) const {
    Block reached = block & -block;
    for (Block before = 0; before != reached;) {
      const IndexList indices = indicesOf(factorsIn(before = reached));
      for (Block rest = block & ~reached; rest != 0; rest &= rest - 1)
        if (!planning::common(indices, network.factors[std::countr_zero(rest)].indices).empty())
          reached |= rest & -rest;
    }
    return reached;
  }

  sparse::Product measure(Block block) {
    return pool.measure(network.with(factorsIn(block), keptBy(block)));
  }

  double estimateStorage(Block block) {
    const sparse::Product part = measure(block);
    return part.storage({part.result, part.inferSparsity()});
  }

  /// A dense intermediate is not, if it spreads over indices that a sparse factor only samples, as
  /// U*V' does under a mask and a Khatri-Rao product in MTTKRP. The counts of entries are only
  /// hints, and may be far too high.
  bool isWorthForming(Block block) {
    if (block == all || !isConnected(block))
      return false;
    const SmallVector<Indexed> factors = factorsIn(block);
    const IndexList kept = keptBy(block);
    const IndexList spread = planning::common(kept, sampled);
    const auto isOutgrown = [&](const Indexed &factor) {
      return !planning::without(spread, factor.indices).empty() &&
             planning::volume(kept, network.extents) > pool.storageOf(factor.expr);
    };
    return spread.size() < 2 || !llvm::all_of(factors, isOutgrown) ||
           measure(block).inferSparsity();
  }

  /// Adds each partition that has `blocks`, and divides up `rest`.
  void extend(Partition &blocks, Block rest, std::vector<Partition> &found) {
    if (rest == 0)
      return found.push_back(blocks);
    const Block first = rest & -rest;
    const Block others = rest & ~first;
    Block partners = 0;
    do {
      if (partners == 0 || isWorthForming(first | partners)) {
        blocks.push_back(first | partners);
        extend(blocks, others & ~partners, found);
        blocks.pop_back();
      }
      partners = (partners - others) & others;
    } while (partners != 0);
  }

  Pool &pool;
  const Network &network;
  const std::size_t count;
  const Block all;
  Block sparse = 0;
  /// The indices in which some factor is sparse.
  IndexList sampled;
};

/// Whether `nest` walks one sparse factor within another, and has yet more to do for each term
/// that a step of its own would have added up.
bool multipliesCounts(const sparse::Nest &nest, const sparse::Product &product) {
  llvm::SmallSet<int, 4> walked;
  for (const sparse::Loop &loop : nest.loops)
    walked.insert(loop.factor);
  const auto isDense = [](const sparse::Factor &factor) { return !factor.sparsity; };
  const bool sums = (product.getSparseIndices() & ~sparse::toSet(product.result)).any();
  return sums &&
         (walked.size() > 2 || (walked.size() == 2 && llvm::any_of(product.factors, isDense)));
}

/// Whether `step` reads a sparse product in which nothing is summed. That takes an entry for each
/// term, and saves hardly any work.
bool storesTerms(Pool &pool, const Network &step) {
  return llvm::any_of(step.factors, [&](const Indexed &factor) {
    return factor.expr->kind == Kind::Network && pool.sparsityOf(factor.expr) &&
           !pool.networkOf(factor.expr).sums();
  });
}

/// `factor` as the expression that is computed for it, and not a view of that.
Indexed lookThroughViews(Pool &pool, Indexed factor) {
  factor.expr = pool.ungroup(factor.expr);
  if (factor.expr->kind == Kind::Transpose) {
    factor.expr = factor.expr->operand();
    std::ranges::reverse(factor.indices);
  }
  return factor;
}

} // namespace

void Rules::addSteps(Alternatives &alternatives, Expr expr) {
  const Network &network = pool.networkOf(expr);
  Partitioner partitioner(pool, network);
  if (const std::optional<Network> step = partitioner.separateParts()) {
    addStep(alternatives, expr, *step, /*fitsInMemory=*/true);
    // Only a nest can give a sparse result.
    if (!alternatives.empty())
      return;
  }
  llvm::DenseMap<Block, Indexed> formed;
  bool fits = true;
  const auto toStep = [&](const Partition &blocks) {
    Network step = network.with({}, network.result);
    fits = true;
    for (const Block block : blocks) {
      if (!formed.contains(block))
        formed[block] = partitioner.form(block);
      step.factors.push_back(formed[block]);
      fits &= std::has_single_bit(block) || fitsInMemory(step.factors.back().expr);
    }
    return step;
  };
  for (const Partition &blocks : partitioner.findPartitions()) {
    const Network step = toStep(blocks);
    addStep(alternatives, expr, step, fits);
  }
  if (const std::optional<Partition> blocks = partitioner.findFirstPair())
    addRewrite(alternatives, expr, pool.contract(toStep(*blocks)), nullptr);
}

bool Rules::fitsInMemory(Expr intermediate) {
  return pool.storageOf(intermediate) <=
         (pool.sparsityOf(intermediate) ? options.sparseMemory : options.memory);
}

/// A nest if any operand of `step` is sparse, and otherwise whatever the dense rules make of it.
void Rules::addStep(Alternatives &alternatives, Expr expr, const Network &step, bool fitsInMemory) {
  Network nest = step;
  if (llvm::none_of(step.factors,
                    [&](const Indexed &each) { return pool.sparsityOf(each.expr); })) {
    for (Indexed &factor : nest.factors)
      if (factor.expr->readsSparse && !factor.expr->isScalar())
        factor.expr = pool.group(factor.expr);
    if (pool.sparsityOf(expr))
      return;
    addRewrite(alternatives, expr, pool.contract(nest), nullptr);
    if (!fitsInMemory)
      alternatives.back().seconds = mostSlowdown * options.machine.seconds(0, options.memory);
    return;
  }

  Alternative alternative{.method = Method::Nest};
  for (Indexed &factor : nest.factors) {
    factor = lookThroughViews(pool, factor);
    alternative.operands.push_back(factor.expr);
  }
  const sparse::Product product = pool.measure(nest);
  const bool isWhole = nest.factors.size() == expr->operands.size();
  if (!isWhole && pool.sparsityOf(expr) && !product.inferSparsity())
    return;
  const sparse::Candidate best = chooseNest(expr, nest);
  alternative.flops = best.cost.flops;
  alternative.seconds =
      best.cost.seconds * (fitsInMemory ? 1 : mostSlowdown) *
      (multipliesCounts(best.nest, product) || (!isWhole && storesTerms(pool, nest)) ? leastSpeedup
                                                                                     : 1);
  alternative.nest = std::make_shared<Network>(std::move(nest));
  alternatives.push_back(std::move(alternative));
}

sparse::Candidate Rules::chooseNest(Expr result, const Network &step) {
  sparse::Product product = pool.measure(step);
  auto factor = product.factors.begin();
  for (const auto &[operand, indices] : step.factors) {
    if (const std::optional<sparse::Layout> layout = findLayout(operand))
      factor->sparsity->made = layout;
    factor += indices.empty() ? 0 : 1;
  }
  return rankCandidates(
             product, {.isSparse = pool.sparsityOf(result) != nullptr},
             {options.machine, options.passes, options.memory * options.machine.scalarBytes})
      .front();
}

/// The layout that a sparse intermediate is expected to be made in: that of its fused nest. Empty
/// if it is no product, and so as likely to suit one reader as another.
std::optional<sparse::Layout> Rules::findLayout(Expr expr) {
  if (expr->kind != Kind::Network || !pool.sparsityOf(expr))
    return std::nullopt;
  if (!layouts.contains(expr))
    layouts.insert({expr, chooseNest(expr, pool.networkOf(expr)).nest.resultLayout});
  return layouts[expr];
}

} // namespace texc::la
