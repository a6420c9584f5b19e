// The two exact searches for a contraction order, both by dynamic programming over subsets.

#include "compiler/Planning/Network/OrderTree.h"

#include "llvm/ADT/DenseMap.h"

#include <bit>
#include <cmath>

namespace texc::planning {

namespace {

/// A set of operands, as a bit mask.
using Subset = std::uint64_t;

/// The best way found to contract a subset.
struct Entry {
  IndexSet indices;
  double volume = 0;
  double cost = std::numeric_limits<double>::infinity();
  /// The operands of one child; 0 for an operand.
  Subset left = 0;
  /// The memory of the result, and the most that is needed on the way to it.
  double held = 0;
  double peak = 0;
};

/// The indices of `subset` that the other operands or the result need.
IndexSet openIndices(const IndexSets &sets, Subset subset) {
  IndexSet inside(sets.result.size());
  IndexSet outside = sets.result;
  for (size_t operand = 0; operand < sets.operands.size(); ++operand)
    ((subset >> operand & 1) != 0 ? inside : outside) |= sets.operands[operand];
  return inside &= outside;
}

template <class Lookup>
int addNode(OrderTree &tree, Subset subset, const Lookup &entryOf) {
  if (std::has_single_bit(subset))
    return std::countr_zero(subset);
  const Entry &entry = entryOf(subset);
  const int left = addNode(tree, entry.left, entryOf);
  const int right = addNode(tree, subset ^ entry.left, entryOf);
  tree.nodes.push_back({entry.indices, left, right});
  return static_cast<int>(tree.nodes.size()) - 1;
}

template <class Lookup>
OrderTree buildTree(const IndexSets &sets, Subset all, const Lookup &entryOf) {
  OrderTree tree;
  for (const IndexSet &operand : sets.operands)
    tree.nodes.push_back({operand});
  addNode(tree, all, entryOf);
  return tree;
}

double peakOf(const Entry &left, const Entry &right, double own) {
  return std::max(std::min(std::max(left.peak, left.held + right.peak),
                           std::max(right.peak, right.held + left.peak)),
                  left.held + right.held + own);
}

} // namespace

std::optional<OrderTree> searchExhaustively(const IndexSets &sets, double memory,
                                            const SubtreeCost &cost) {
  const Subset all = (Subset{1} << sets.operands.size()) - 1;
  std::vector<Entry> table(all + 1);
  for (Subset subset = 1; subset <= all; ++subset) {
    Entry &entry = table[subset];
    if (std::has_single_bit(subset)) {
      entry = {.indices = sets.operands[std::countr_zero(subset)], .cost = 0};
      continue;
    }
    entry.indices = openIndices(sets, subset);
    entry.volume = sets.volume(entry.indices);
    entry.held = subset == all ? 0 : entry.volume;
    // The lowest operand stays on the left, which halves the splits and keeps the user's order.
    const Subset others = subset & (subset - 1);
    for (Subset rightSet = others; rightSet != 0; rightSet = (rightSet - 1) & others) {
      const Entry &left = table[subset ^ rightSet];
      const Entry &right = table[rightSet];
      const double below = left.cost + right.cost;
      if (std::isinf(below) || (!cost && below + entry.volume > entry.cost))
        continue;
      const double own = sets.flops(left.indices, right.indices, entry.indices, entry.volume);
      const double total = cost ? cost(subset, own, below) : own + below;
      const double peak = peakOf(left, right, entry.held);
      if (peak <= memory && std::pair(total, peak) <= std::pair(entry.cost, entry.peak)) {
        entry.cost = total;
        entry.peak = peak;
        entry.left = subset ^ rightSet;
      }
    }
  }
  if (table[all].left == 0)
    return std::nullopt;
  return buildTree(sets, all, [&](Subset subset) -> const Entry & { return table[subset]; });
}

namespace {

/// Builds the connected subsets by size, and drops those that cost more than a cap.
class ConnectedSearch {
public:
  explicit ConnectedSearch(const IndexSets &sets)
      : sets(sets), all((Subset{1} << sets.operands.size()) - 1) {}

  std::optional<OrderTree> run(double cap) {
    table.clear();
    layers.assign(sets.operands.size() + 1, {});
    for (size_t operand = 0; operand < sets.operands.size(); ++operand) {
      table[Subset{1} << operand] = {.indices = sets.operands[operand], .cost = 0};
      layers[1].push_back({Subset{1} << operand, neighbours(sets.operands[operand])});
    }
    for (size_t size = 2; size < layers.size(); ++size)
      for (size_t smaller = 1; smaller <= size / 2; ++smaller) {
        budget -= static_cast<double>(layers[smaller].size() * layers[size - smaller].size());
        if (budget < 0)
          return std::nullopt;
        for (const Member &left : layers[smaller])
          for (const Member &right : layers[size - smaller])
            if ((left.subset & right.subset) == 0 && (left.neighbours & right.subset) != 0)
              combine(left, right, cap, layers[size]);
      }
    if (!table.contains(all))
      return std::nullopt;
    return buildTree(sets, all, [&](Subset subset) -> const Entry & { return table.at(subset); });
  }

private:
  struct Member {
    Subset subset;
    Subset neighbours;
  };

  Subset neighbours(const IndexSet &indices) const {
    Subset result = 0;
    for (size_t operand = 0; operand < sets.operands.size(); ++operand)
      if (indices.anyCommon(sets.operands[operand]))
        result |= Subset{1} << operand;
    return result;
  }

  void combine(const Member &left, const Member &right, double cap, std::vector<Member> &layer) {
    constexpr double pairsPerCombination = 100;
    budget -= pairsPerCombination;
    const Subset subset = left.subset | right.subset;
    const Entry &first = table.at(left.subset);
    const Entry &second = table.at(right.subset);
    const auto known = table.find(subset);
    const double limit = known == table.end() ? cap : known->second.cost;
    if (budget < 0 || first.cost + second.cost >= limit)
      return;
    Entry entry{.indices = known == table.end() ? openIndices(sets, subset) : known->second.indices,
                .left = left.subset};
    entry.volume = sets.volume(entry.indices);
    entry.cost = first.cost + second.cost +
                 sets.flops(first.indices, second.indices, entry.indices, entry.volume);
    // Some later step reads the result, unless it is the last.
    if (entry.cost >= limit || (subset != all && entry.cost + entry.volume >= cap))
      return;
    if (known == table.end())
      layer.push_back({subset, left.neighbours | right.neighbours});
    table[subset] = std::move(entry);
  }

  const IndexSets &sets;
  Subset all;
  llvm::DenseMap<Subset, Entry> table;
  std::vector<std::vector<Member>> layers;
  /// The pairs that may still be looked at: a few tenths of a second.
  double budget = 4e8;
};

} // namespace

std::optional<OrderTree> searchConnected(const IndexSets &sets, double bound) {
  // The two largest masks are DenseMap's markers.
  if (sets.operands.size() >= std::numeric_limits<Subset>::digits)
    return std::nullopt;
  return ConnectedSearch(sets).run(bound);
}

} // namespace texc::planning
