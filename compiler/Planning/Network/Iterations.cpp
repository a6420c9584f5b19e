#include "compiler/Planning/Network/Iterations.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::la {

void Iterations::add(llvm::ArrayRef<Extent> loops, const Guesses &guesses) {
  std::vector<unsigned> symbols;
  double coefficient = 1;
  for (const Extent &extent : loops)
    if (guesses.contains(extent.symbol))
      symbols.insert(std::ranges::upper_bound(symbols, extent.symbol), extent.symbol);
    else
      coefficient *= static_cast<double>(extent.estimate);
  if (coefficient > 0)
    monomials[symbols] += coefficient;
}

void Iterations::add(const Iterations &other) {
  for (const auto &[symbols, coefficient] : other.monomials)
    monomials[symbols] += coefficient;
}

/// Charges each monomial to those of `other` that it divides, which are at least as large at all
/// extents from 1 up. None may be charged more than twice its own coefficient.
bool Iterations::isAtMostTwice(const Iterations &other) const {
  std::map<std::vector<unsigned>, double> loads;
  for (const auto &[symbols, coefficient] : monomials) {
    auto multiples = llvm::make_filter_range(other.monomials, [&](const auto &monomial) {
      return std::ranges::includes(monomial.first, symbols);
    });
    if (multiples.empty())
      return false;
    double total = 0;
    for (const auto &multiple : multiples)
      total += multiple.second;
    for (const auto &multiple : multiples)
      loads[multiple.first] += coefficient / total;
  }
  return llvm::all_of(loads, [](const auto &load) { return load.second <= 2; });
}

Iterations countBestOrder(const Network &network, const Guesses &guesses) {
  Iterations iterations;
  planning::Hypergraph graph = network.hypergraph();
  std::vector<IndexList> &operands = graph.operands;
  // The indices of `all` that the result or another operand has.
  const auto keep = [&](const IndexList &all) {
    IndexList needed = graph.result;
    for (const IndexList &operand : operands)
      needed.append(operand);
    return planning::common(all, needed);
  };
  for (IndexList &operand : operands) {
    const IndexList all = planning::joined({std::exchange(operand, {})});
    operand = keep(all);
    if (operand != all)
      iterations.add(network.extentsOf(all), guesses);
  }
  const planning::Order order = *findOrder(graph);
  for (const auto &[left, right] : order.steps) {
    const IndexList all =
        planning::joined({std::exchange(operands[left], {}), std::exchange(operands[right], {})});
    iterations.add(network.extentsOf(all), guesses);
    operands.push_back(keep(all));
  }
  return iterations;
}

} // namespace texc::la
