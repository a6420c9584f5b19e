#include "compiler/Planning/Network/OrderTree.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace texc::planning {

IndexSets::IndexSets(const Hypergraph &network) {
  // Numbering only the indices in use keeps the sets short.
  IndexList used;
  for (const IndexList &operand : network.operands)
    used = joined({used, operand});
  const auto toSet = [&](const IndexList &indices) {
    IndexSet set(used.size());
    for (const Index index : common(indices, used))
      set.set(llvm::find(used, index) - used.begin());
    return set;
  };
  for (const Index index : used)
    extents.push_back(planning::volume(index, network.extents));
  for (const IndexList &operand : network.operands)
    operands.push_back(toSet(operand));
  result = toSet(network.result);
}

double IndexSets::volume(const IndexSet &set) const {
  double product = 1;
  for (const unsigned index : set.set_bits())
    product *= extents[index];
  return product;
}

double IndexSets::flops(const IndexSet &left, const IndexSet &right, const IndexSet &kept,
                        double keptVolume) const {
  if (kept.empty())
    return keptVolume;
  double product = keptVolume;
  bool sums = false;
  constexpr size_t wordBits = 8 * sizeof(kept.getData()[0]);
  for (size_t word = 0; word < kept.getData().size(); ++word)
    for (auto bits = (left.getData()[word] | right.getData()[word]) & ~kept.getData()[word];
         bits != 0; bits &= bits - 1) {
      product *= extents[(word * wordBits) + std::countr_zero(bits)];
      sums = true;
    }
  return sums ? 2 * product : product;
}

namespace {

class Sequencer {
public:
  Sequencer(const OrderTree &tree, const IndexSets &sets)
      : tree(tree), sets(sets), leftFirst(tree.nodes.size()) {}

  Order run() {
    const int root = static_cast<int>(tree.nodes.size()) - 1;
    order.peak = measure(root, 0);
    append(root);
    return order;
  }

private:
  /// The memory of a node's value; the operands have theirs already.
  double held(int node) const {
    return tree.nodes[node].isLeaf() ? 0 : sets.volume(tree.nodes[node].indices);
  }

  double measure(int node, double own) {
    const auto &[indices, left, right] = tree.nodes[node];
    if (left < 0)
      return 0;
    const double leftPeak = measure(left, held(left));
    const double rightPeak = measure(right, held(right));
    const double ifLeftFirst = std::max(leftPeak, held(left) + rightPeak);
    const double ifRightFirst = std::max(rightPeak, held(right) + leftPeak);
    leftFirst[node] = ifLeftFirst <= ifRightFirst;
    return std::max(std::min(ifLeftFirst, ifRightFirst), held(left) + held(right) + own);
  }

  unsigned append(int node) {
    const auto &[indices, left, right] = tree.nodes[node];
    if (left < 0)
      return node;
    const unsigned first = append(leftFirst[node] ? left : right);
    const unsigned second = append(leftFirst[node] ? right : left);
    order.steps.push_back(leftFirst[node] ? std::pair(first, second) : std::pair(second, first));
    order.flops += sets.flops(tree.nodes[left].indices, tree.nodes[right].indices, indices,
                              sets.volume(indices));
    return sets.operands.size() + order.steps.size() - 1;
  }

  const OrderTree &tree;
  const IndexSets &sets;
  std::vector<bool> leftFirst;
  Order order;
};

} // namespace

Order toOrder(const OrderTree &tree, const IndexSets &sets) { return Sequencer(tree, sets).run(); }

std::optional<Order> findOrder(const Hypergraph &network, double memory, const SubtreeCost &cost) {
  if (network.operands.size() < 2)
    return Order{};
  const IndexSets sets(network);
  std::optional<Order> best;
  const auto consider = [&](const std::optional<OrderTree> &tree) {
    if (!tree)
      return;
    Order order = toOrder(*tree, sets);
    if (order.peak <= memory && (!best || order.flops < best->flops))
      best = std::move(order);
  };
  if (network.operands.size() <= mostExhaustiveOperands) {
    consider(searchExhaustively(sets, memory, cost));
    return best;
  }
  for (const OrderTree &tree : searchHeuristically(sets, memory))
    consider(tree);
  if (best)
    consider(searchConnected(sets, best->flops));
  return best;
}

} // namespace texc::planning
