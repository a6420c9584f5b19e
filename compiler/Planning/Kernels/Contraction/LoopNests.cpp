// The search space of plain loop nests.

#include "compiler/Planning/Kernels/Contraction/Candidates.h"
#include "compiler/Planning/Kernels/Contraction/CostModel.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::planning {

/// `indices` with those outermost that take the longest strides through the largest operands.
static IndexList byStride(const Contraction &contraction, IndexList indices) {
  const auto weight = [&](Index index) {
    const auto in = [&](const IndexList &tensor) {
      return contraction.volume(tensor) * contraction.stride(tensor, index);
    };
    double total = in(contraction.output);
    for (const IndexList &input : contraction.inputs)
      total += in(input);
    return total;
  };
  llvm::stable_sort(indices, [&](Index a, Index b) { return weight(a) > weight(b); });
  return indices;
}

std::vector<Candidate> enumerateLoopNests(const Contraction &contraction, const Machine &machine) {
  const IndexList free = byStride(contraction, contraction.output);
  const IndexList summed = byStride(contraction, contraction.summed());

  std::vector<IndexList> orders;
  const auto add = [&](const IndexList &before, const IndexList &inner) {
    const IndexList order = joined({without(free, inner), before, inner});
    if (!llvm::is_contained(orders, order))
      orders.push_back(order);
  };
  add(summed, {});
  for (const Index innermost : summed)
    add(joined({without(summed, innermost), innermost}), {});
  for (const Index innermost : free)
    add(summed, {innermost});
  if (free.size() >= 2)
    add(summed, IndexList(llvm::ArrayRef(free).take_back(2)));

  std::vector<Candidate> candidates;
  for (const IndexList &order : orders) {
    const LoopNest serial{order, false};
    candidates.push_back({serial, loopNestSeconds(contraction, serial, machine)});
    // Threads may share a summed index only where the result is one number.
    if (machine.choosesThreadedLoop() && !order.empty() && !isSmall(contraction) &&
        (free.empty() || llvm::is_contained(free, order.front()))) {
      const LoopNest parallel{order, true};
      candidates.push_back({parallel, loopNestSeconds(contraction, parallel, machine)});
    }
  }
  return candidates;
}

} // namespace texc::planning
