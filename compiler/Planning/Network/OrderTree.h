// What the searches for a contraction order share: sets of indices, and binary trees of them.
#pragma once

#include "compiler/Planning/Network/Order.h"

#include "llvm/ADT/BitVector.h"

namespace texc::planning {

using IndexSet = llvm::BitVector;

/// A network's indices as bit sets.
class IndexSets {
public:
  explicit IndexSets(const Hypergraph &network);
  /// A network without operands over the indices of `whole`.
  IndexSets(const IndexSets &whole, IndexSet result)
      : result(std::move(result)), extents(whole.extents) {}

  double volume(const IndexSet &set) const;
  /// The flops of contracting `left` and `right` into `kept`, which has `keptVolume` elements.
  double flops(const IndexSet &left, const IndexSet &right, const IndexSet &kept,
               double keptVolume) const;

  std::vector<IndexSet> operands;
  IndexSet result;

private:
  std::vector<double> extents;
};

/// A contraction tree. The first nodes are the operands, and the root is the last.
struct OrderTree {
  struct Node {
    IndexSet indices;
    int left = -1;
    int right = -1;

    bool isLeaf() const { return left < 0; }
  };
  std::vector<Node> nodes;
};

/// The best tree over `sets.operands`, of which there are at least two, by dynamic programming
/// over all their subsets.
std::optional<OrderTree> searchExhaustively(const IndexSets &sets, double memory,
                                            const SubtreeCost &cost);

/// The best tree without outer products, if it has fewer flops than `bound` and a search of
/// bounded length finds it.
std::optional<OrderTree> searchConnected(const IndexSets &sets, double bound);

/// Good trees for a network of any size: greedy ones, improved piece by piece.
std::vector<OrderTree> searchHeuristically(const IndexSets &sets, double memory);

/// The steps of `tree`, in the sequence that needs the least memory.
Order toOrder(const OrderTree &tree, const IndexSets &sets);

} // namespace texc::planning
