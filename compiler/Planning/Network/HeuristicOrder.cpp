// Orders for large networks: many randomised greedy trees, the best of which are then improved by
// solving small pieces of them exactly (Gray and Kourtis call this subtree reconfiguration).

#include "compiler/Planning/Network/OrderTree.h"

#include "llvm/ADT/STLExtras.h"

#include <cmath>
#include <queue>
#include <random>

namespace texc::planning {

namespace {

/// Joins the pair of neighbours that shrinks the most, over and over.
class GreedySearch {
public:
  /// `greed` weighs the size of what a step consumes against that of its result. `noise` is the
  /// spread of a random factor on the latter.
  GreedySearch(const IndexSets &sets, double greed, double noise, std::mt19937 &random)
      : sets(sets), greed(greed), noise(noise), random(random), holders(sets.result.size()) {}

  OrderTree run() {
    for (const IndexSet &operand : sets.operands)
      for (const unsigned index : operand.set_bits())
        ++holders[index];
    for (const IndexSet &operand : sets.operands)
      add({operand});
    while (live.size() > 1) {
      const auto [left, right] = nextPair();
      const IndexSet indices = keptIndices(left, right);
      for (const int child : {left, right}) {
        llvm::erase(live, child);
        for (const unsigned index : tree.nodes[child].indices.set_bits())
          --holders[index];
      }
      for (const unsigned index : indices.set_bits())
        ++holders[index];
      add({indices, left, right});
    }
    return tree;
  }

private:
  IndexSet keptIndices(int left, int right) const {
    IndexSet kept = tree.nodes[left].indices;
    kept |= tree.nodes[right].indices;
    for (const unsigned index : tree.nodes[left].indices.set_bits())
      if (holders[index] == 2 && tree.nodes[right].indices[index] && !sets.result[index])
        kept.reset(index);
    return kept;
  }

  void add(const OrderTree::Node &node) {
    const int added = static_cast<int>(tree.nodes.size());
    tree.nodes.push_back(node);
    volumes.push_back(sets.volume(node.indices));
    for (const int other : live) {
      if (!node.indices.anyCommon(tree.nodes[other].indices))
        continue;
      // The standard distributions differ between libraries; the generator does not.
      const double uniform = static_cast<double>(random()) / std::mt19937::max();
      const double made = sets.volume(keptIndices(other, added)) * (1 + (noise * uniform));
      pairs.emplace(made - (greed * (volumes[other] + volumes[added])), other, added);
    }
    live.push_back(added);
  }

  std::pair<int, int> nextPair() {
    for (; !pairs.empty(); pairs.pop())
      if (const auto [score, left, right] = pairs.top();
          llvm::is_contained(live, left) && llvm::is_contained(live, right))
        return {left, right};
    // Only outer products are left.
    llvm::stable_sort(live, [&](int a, int b) { return volumes[a] < volumes[b]; });
    return {live[0], live[1]};
  }

  using Pair = std::tuple<double, int, int>;

  const IndexSets &sets;
  double greed;
  double noise;
  std::mt19937 &random;
  /// For each index, the number of live nodes that have it.
  std::vector<int> holders;
  OrderTree tree;
  std::vector<double> volumes;
  std::vector<int> live;
  std::priority_queue<Pair, std::vector<Pair>, std::greater<>> pairs;
};

double stepFlops(const OrderTree &tree, const OrderTree::Node &node, const IndexSets &sets) {
  return node.isLeaf() ? 0
                       : sets.flops(tree.nodes[node.left].indices, tree.nodes[node.right].indices,
                                    node.indices, sets.volume(node.indices));
}

/// Replaces the costliest steps at and below `root` by the best tree over their operands. Returns
/// whether that saves anything.
bool reconfigure(OrderTree &tree, int root, const IndexSets &sets, double memory) {
  constexpr size_t pieceOperands = 8;
  std::vector<int> inner;
  std::vector<int> frontier{root};
  double before = 0;
  while (frontier.size() < pieceOperands) {
    const auto costliest = std::ranges::max_element(
        frontier, {}, [&](int node) { return stepFlops(tree, tree.nodes[node], sets); });
    const OrderTree::Node &node = tree.nodes[*costliest];
    if (node.isLeaf())
      break;
    before += stepFlops(tree, node, sets);
    inner.push_back(*costliest);
    *costliest = node.left;
    frontier.push_back(node.right);
  }
  if (frontier.size() < 3)
    return false;

  IndexSets piece(sets, tree.nodes[root].indices);
  for (const int node : frontier)
    piece.operands.push_back(tree.nodes[node].indices);
  const std::optional<OrderTree> best = searchExhaustively(piece, memory, {});
  constexpr double leastGain = 1e-9;
  if (!best || toOrder(*best, piece).flops >= before * (1 - leastGain))
    return false;

  // The new steps take the places of the old, with the root last.
  std::vector<int> places = frontier;
  places.insert(places.end(), inner.rbegin(), inner.rend());
  for (size_t step = frontier.size(); step < places.size(); ++step) {
    const OrderTree::Node &node = best->nodes[step];
    tree.nodes[places[step]] = {node.indices, places[node.left], places[node.right]};
  }
  return true;
}

} // namespace

std::vector<OrderTree> searchHeuristically(const IndexSets &sets, double memory) {
  const size_t operands = sets.operands.size();
  const size_t trials = std::clamp<size_t>(25600 / operands, 4, 256);
  std::mt19937 random(1); // Plans are reproducible.
  struct Trial {
    double excess;
    double flops;
    OrderTree tree;
  };
  std::vector<Trial> results;
  for (size_t trial = 0; trial < trials; ++trial) {
    constexpr std::array greeds{1.0, 0.0, 0.5, 2.0};
    const double noise = trial < greeds.size() ? 0 : std::pow(2.0, static_cast<int>(trial % 5) - 2);
    OrderTree tree = GreedySearch(sets, greeds[trial % greeds.size()], noise, random).run();
    const Order order = toOrder(tree, sets);
    results.push_back({std::max(order.peak - memory, 0.0), order.flops, std::move(tree)});
  }
  llvm::stable_sort(results, [](const Trial &a, const Trial &b) {
    return std::pair(a.excess, a.flops) < std::pair(b.excess, b.flops);
  });

  std::vector<OrderTree> trees;
  int budget = 6000;
  for (Trial &trial : results) {
    trees.push_back(trial.tree); // Improving it may take it over the limit on memory.
    for (bool improved = true; improved && budget > 0;) {
      improved = false;
      for (size_t node = operands; node < trial.tree.nodes.size(); ++node, --budget)
        improved |= reconfigure(trial.tree, static_cast<int>(node), sets, memory);
    }
    trees.push_back(std::move(trial.tree));
    if (budget <= 0)
      break;
  }
  return trees;
}

} // namespace texc::planning
