#include "compiler/Planning/Search/Plan.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Sequence.h"

namespace texc::la {

Plan::Plan(Pool &pool, llvm::ArrayRef<Expr> roots, const Options &options)
    : graph(pool, roots, options), selection(select(graph, options.share)),
      uses(graph.nodes().size()) {
  for (const unsigned root : graph.roots())
    ++uses[root];
  for (const unsigned node : llvm::reverse(llvm::seq<unsigned>(uses.size()))) {
    if (uses[node] == 0)
      continue;
    flops_ += chosen(node).alternative.flops;
    for (const Expr input : graph.inputsOf(chosen(node).alternative))
      ++uses[graph.indexOf(input)];
  }
}

const Graph::Choice &Plan::chosen(unsigned node) const {
  return graph.nodes()[node].choices[selection.choices[node]];
}

Plan::Entry Plan::operator[](Expr expr) const {
  const unsigned node = graph.indexOf(expr);
  return {graph.nodes()[node].expr, chosen(node).alternative, uses[node]};
}

llvm::SmallVector<Plan::RunnerUp> Plan::runnersUp(Expr expr) const {
  const unsigned node = graph.indexOf(expr);
  const auto costOf = [&](const Graph::Choice &choice) {
    double cost = choice.cost;
    for (const unsigned input : choice.inputs)
      cost += selection.prices[input];
    return cost;
  };
  const double winner = costOf(chosen(node));
  llvm::SmallVector<RunnerUp> result;
  // One that costs the same is nearly always the same plan, reached in another order.
  for (const Graph::Choice &choice : graph.nodes()[node].choices)
    if (costOf(choice) > (winner * 1.001) + 2)
      result.push_back({&choice.alternative, costOf(choice) - winner});
  // The alternatives lie in one array, so their addresses settle ties in the same order every time.
  std::ranges::sort(
      result, {}, [](const RunnerUp &loser) { return std::pair(loser.excess, loser.alternative); });
  result.truncate(std::min<std::size_t>(result.size(), 2));
  return result;
}

} // namespace texc::la
