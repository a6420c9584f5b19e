// The order in which to contract a product of many tensors.
#pragma once

#include "compiler/Planning/Network/Contraction.h"

#include <functional>
#include <limits>
#include <optional>

namespace texc::planning {

/// The indices of a product of tensors. No operand repeats an index, and each index is in two
/// operands or more, or in an operand and the result.
struct Hypergraph {
  llvm::ArrayRef<Extent> extents;
  std::vector<IndexList> operands;
  IndexList result;
};

struct Order {
  /// The pairs to contract. The result of step s is operand number `operands.size() + s`.
  std::vector<std::pair<unsigned, unsigned>> steps;
  /// Two for each multiplication and addition, and one for a multiplication alone.
  double flops = 0;
  /// The most elements of intermediates that are live at one time.
  double peak = 0;
};

/// What a step costs, given its flops, the flops of the steps below it, and the operands that end
/// up in it as a bit mask. The answer includes the steps below.
using SubtreeCost = std::function<double(unsigned operands, double own, double below)>;

/// The largest network for which every order is considered.
inline constexpr unsigned mostExhaustiveOperands = 14;

/// An order with the fewest flops, or for a large network a good one, whose intermediates take at
/// most `memory` elements. `cost` replaces the sum of flops in a search that is exhaustive.
std::optional<Order> findOrder(const Hypergraph &network,
                               double memory = std::numeric_limits<double>::infinity(),
                               const SubtreeCost &cost = {});

} // namespace texc::planning
