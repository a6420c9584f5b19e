#include "compiler/Planning/Kernels/Sparse/Order.h"

#include "compiler/Planning/Kernels/Sparse/Choice.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

#include <bit>
#include <cmath>
#include <map>

namespace texc::sparse {
namespace {

using FactorSet = std::uint64_t;

constexpr int exhaustiveFactors = 12;

// Seconds on one thread.
constexpr double secondsPerEntry = 1e-9;
constexpr double secondsPerMultiplyAdd = 2.5e-10;
constexpr double secondsPerAssembledTerm = 8e-9;

/// Makes an intermediate that may blow up the last resort, since nonzero counts are only hints.
constexpr double blowUpPenalty = 1e3;
/// How much slower one nest may be than the steps that do not fit in memory.
constexpr double mostSlowdown = 100;
/// How much faster one nest has to be than steps that do fit, since nonzero counts are only hints.
constexpr double leastSpeedup = 2;
/// With more factors, one nest is tried only to save memory.
constexpr size_t mostFusedFactors = 6;

/// The best way to multiply a set of factors.
struct Node {
  Factor value;
  double seconds = 0;
  FactorSet left = 0;
  FactorSet right = 0;
  /// The sparse operands of the nest that would end here, and whether it sums.
  int sparseOperands = 0;
  bool sums = false;
};

/// Whether `mask` wants only some of the entries of `value`, so that it pays to compute just those.
bool masks(const Factor &mask, const Factor &value) {
  return mask.sparsity && (value.getSparseIndices() & ~mask.getSparseIndices()).none() &&
         mask.sparsity->entries <= value.sparsity->entries;
}

/// Whether the nest that ends in `child` can go on to multiply by `other`.
bool fuses(const Node &child, const Node &other) {
  if (!child.value.sparsity || child.left == 0)
    return false;
  return !child.sums || (child.sparseOperands == 1 && !other.value.sparsity) ||
         (child.sparseOperands <= 2 && other.left == 0 && masks(other.value, child.value));
}

std::vector<Step> fuseAll(const Product &product) {
  return {{llvm::to_vector(llvm::seq(static_cast<int>(product.factors.size()))), product.result,
           product.inferSparsity().has_value()}};
}

class Orderer {
public:
  Orderer(const Product &product, const Setting &setting)
      : product(product), machine(setting.machine), count(static_cast<int>(product.factors.size())),
        all((FactorSet{1} << count) - 1), pair{product.extents, {}, {}} {
    largest = product.inferSparsity() ? 0 : product.size(toSet(product.result));
    for (const Factor &factor : product.factors)
      largest = std::max(largest, product.storage(factor));
    largest = std::min(largest, setting.spareBytes / machine.scalarBytes);
  }

  std::vector<Step> run() {
    if (count < 2)
      return fuseAll(product);
    solve(all);
    addStep(all);
    return std::move(steps);
  }

private:
  /// The indices of a set's factors that are needed outside it, in order of appearance.
  Indices getKeptIndices(FactorSet set) const {
    if (set == all)
      return product.result;
    IndexSet needed = toSet(product.result);
    for (auto [position, factor] : llvm::enumerate(product.factors))
      if (!(set >> position & 1))
        needed |= toSet(factor.indices);
    Indices kept;
    for (auto [position, factor] : llvm::enumerate(product.factors))
      for (const int index : factor.indices)
        if ((set >> position & 1) && needed[index] && !llvm::is_contained(kept, index))
          kept.push_back(index);
    return kept;
  }

  /// A dense intermediate may blow up if it is larger than every operand, or if it spreads over
  /// indices that a sparse factor only samples, as a Khatri-Rao product does.
  bool blowsUp(const Factor &result) const {
    const double stored = pair.storage(result);
    const auto isOutgrown = [&](const Factor &factor) {
      return (toSet(result.indices) & sampled & ~toSet(factor.indices)).any() &&
             stored > pair.storage(factor);
    };
    return !result.sparsity &&
           (stored > largest || ((toSet(result.indices) & sampled).count() > 1 &&
                                 llvm::all_of(pair.factors, isOutgrown)));
  }

  double costPair(const Factor &result, bool isLast) const {
    const IndexSet indices = toSet(pair.factors[0].indices) | toSet(pair.factors[1].indices);
    const IndexSet sparse = pair.getSparseIndices();
    const double stored = pair.storage(result);
    const double penalty = !isLast && blowsUp(result) ? blowUpPenalty : 1;
    if (sparse.none())
      return penalty *
             machine.seconds(2 * pair.size(indices), stored + pair.storage(pair.factors[0]) +
                                                         pair.storage(pair.factors[1]));
    const bool assembles = pair.factors[0].sparsity && pair.factors[1].sparsity &&
                           !isRepeat(pair.factors[0], pair.factors[1]);
    const double perMatch = (assembles ? secondsPerAssembledTerm : secondsPerEntry) +
                            (pair.size(indices & ~sparse) * secondsPerMultiplyAdd);
    double seconds = pair.matches(sparse) * perMatch;
    for (const Factor &factor : pair.factors)
      seconds += factor.sparsity ? factor.sparsity->entries * secondsPerEntry : 0;
    return penalty *
           ((seconds / machine.threads) + machine.seconds(0, result.sparsity ? 0 : stored));
  }

  Node join(FactorSet leftSet, FactorSet rightSet, const Indices &kept) {
    const Node &left = solve(leftSet);
    const Node &right = solve(rightSet);
    pair.factors = {left.value, right.value};
    pair.result = kept;
    Node node{.value = {kept, pair.inferSparsity()}, .left = leftSet, .right = rightSet};
    node.seconds = left.seconds + right.seconds + costPair(node.value, (leftSet | rightSet) == all);
    node.sums = ((toSet(left.value.indices) | toSet(right.value.indices)) & ~toSet(kept)).any();
    for (auto [child, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
      const bool fused = fuses(*child, *other);
      node.sparseOperands += fused ? child->sparseOperands : child->value.sparsity.has_value();
      node.sums |= fused && child->sums;
    }
    return node;
  }

  const Node &solve(FactorSet set) {
    if (const auto known = nodes.find(set); known != nodes.end())
      return known->second;
    if (std::has_single_bit(set))
      return nodes[set] = {product.factors[std::countr_zero(set)]};

    const Indices kept = getKeptIndices(set);
    std::optional<Node> best;
    const auto consider = [&](FactorSet right) {
      Node node = join(set & ~right, right, kept);
      if (!best || node.seconds < best->seconds)
        best = std::move(node);
    };
    const FactorSet rest = set & (set - 1);
    for (FactorSet right = rest; right != 0;
         right = (right - 1) & (count <= exhaustiveFactors ? rest : right))
      consider(right);
    return nodes[set] = *best;
  }

  void gather(FactorSet set, llvm::SmallVectorImpl<int> &operands) {
    const Node &node = nodes.at(set);
    for (auto [child, other] : {std::pair(node.left, node.right), std::pair(node.right, node.left)})
      if (std::has_single_bit(child))
        operands.push_back(std::countr_zero(child));
      else if (fuses(nodes.at(child), nodes.at(other)))
        gather(child, operands);
      else
        operands.push_back(addStep(child));
  }

  int addStep(FactorSet set) {
    const Factor &value = nodes.at(set).value;
    Step step{{}, value.indices, value.sparsity.has_value()};
    gather(set, step.operands);
    steps.push_back(std::move(step));
    return count + static_cast<int>(steps.size()) - 1;
  }

  const Product &product;
  const planning::Machine &machine;
  const int count;
  const FactorSet all;
  const IndexSet sampled = product.getSparseIndices();
  double largest = 0;
  /// The two operands under consideration.
  Product pair;
  std::map<FactorSet, Node> nodes;
  std::vector<Step> steps;
};

Forecast forecast(Product whole, const std::vector<Step> &steps, const Setting &setting) {
  Forecast total;
  for (const Step &step : steps) {
    Product part{whole.extents, {}, step.result};
    IndexSet indices;
    for (const int operand : step.operands) {
      part.factors.push_back(whole.factors[operand]);
      indices |= toSet(part.factors.back().indices);
    }
    Factor value{step.result, step.isSparse ? part.inferSparsity() : std::nullopt};
    if (part.getSparseIndices().none()) {
      total.seconds += setting.machine.seconds(2 * part.size(indices), part.storage(value));
    } else {
      const Candidate best = rankCandidates(part, {value.sparsity.has_value()}, setting).front();
      total.seconds += best.cost.seconds;
      if (value.sparsity)
        value.sparsity->made = best.nest.resultLayout;
    }
    if (&step != &steps.back())
      total.bytes += value.sparsity ? sparseBytes(part, value, setting.machine.scalarBytes)
                                    : part.storage(value) * setting.machine.scalarBytes;
    whole.factors.push_back(value);
    total.result = value.sparsity;
  }
  return total;
}

} // namespace

// Always safe: in every order, fused or not, the error is bounded by the product of the absolute
// values.
std::vector<Step> orderProduct(const Product &product, const Setting &setting) {
  std::vector<Step> steps = Orderer(product, setting).run();
  const bool isShort = product.factors.size() <= mostFusedFactors;
  if (steps.size() == 1 || product.getSparseIndices().none() ||
      (!isShort && std::isinf(setting.spareBytes)))
    return steps;
  const Forecast split = forecast(product, steps, setting);
  const bool fits = split.bytes <= setting.spareBytes;
  if (fits && !isShort)
    return steps;
  // The search costs pairs, and so misses that in one nest every sparse factor masks all the rest.
  const double fused = forecast(product, fuseAll(product), setting).seconds;
  const double bound = fits ? split.seconds / leastSpeedup : split.seconds * mostSlowdown;
  return fused < bound ? fuseAll(product) : steps;
}

Forecast forecastProduct(const Product &product, const Setting &setting) {
  return forecast(product, orderProduct(product, setting), setting);
}

} // namespace texc::sparse
