#include "compiler/Planning/Contraction/Guesses.h"

#include "compiler/Planning/Contraction/Order.h"
#include "compiler/Planning/Contraction/Subproduct.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace texc::planning {

using llvm::ArrayRef;

namespace {

/// A number of iterations, as a polynomial in the guessed extents.
class Cost {
public:
  /// Adds a nest of loops over `indices`.
  void add(const TensorProgram &program, ArrayRef<Index> indices) {
    std::vector<unsigned> symbols;
    double coefficient = 1;
    for (const Index index : indices)
      if (const Extent &extent = program.extents[index]; program.guesses.contains(extent.symbol))
        symbols.insert(std::ranges::upper_bound(symbols, extent.symbol), extent.symbol);
      else
        coefficient *= static_cast<double>(extent.estimate);
    if (coefficient > 0)
      monomials[symbols] += coefficient;
  }

  /// Charges each monomial to those of `other` that it divides, which are at least as large at all
  /// extents from 1 up. None may be charged more than twice its own coefficient.
  bool isAtMostTwice(const Cost &other) const {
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

private:
  /// The coefficient of each product of symbols, which are sorted.
  std::map<std::vector<unsigned>, double> monomials;
};

Cost costOf(const TensorProgram &program) {
  Cost cost;
  for (const TensorId tensor : neededTensors(program)) {
    const Definition &definition = *program.tensors[tensor].definition;
    for (const Term &term : definition.terms)
      cost.add(program, joined({definition.indices, indicesOf(term.factors)}));
  }
  return cost;
}

Cost costOfBestOrder(const TensorProgram &program, ArrayRef<Factor> factors,
                     const IndexList &result) {
  Cost cost;
  std::vector<IndexList> operands;
  for (const Factor &factor : factors)
    operands.push_back(program.significant(joined({factor.indices})));
  // The indices of `all` that the result or another operand has.
  const auto keep = [&](const IndexList &all) {
    IndexList needed = result;
    for (const IndexList &operand : operands)
      needed.append(operand);
    return common(all, needed);
  };
  for (IndexList &operand : operands) {
    const IndexList all = std::exchange(operand, {});
    operand = keep(all);
    if (operand != all)
      cost.add(program, all);
  }
  const Order order = *findOrder({program.extents, operands, program.significant(result)});
  for (const auto &[left, right] : order.steps) {
    const IndexList all =
        joined({std::exchange(operands[left], {}), std::exchange(operands[right], {})});
    cost.add(program, all);
    operands.push_back(keep(all));
  }
  return cost;
}

} // namespace

bool mayReorder(const TensorProgram &program, ArrayRef<Factor> factors, const IndexList &result,
                ArrayRef<IndexList> written) {
  if (llvm::none_of(indicesOf(factors), [&](Index index) {
        return program.guesses.contains(program.extents[index].symbol);
      }))
    return true;
  Cost cost;
  for (const IndexList &step : written)
    cost.add(program, step);
  return costOfBestOrder(program, factors, result).isAtMostTwice(cost);
}

bool isNeverFarCostlier(const TensorProgram &plan, const TensorProgram &other) {
  return costOf(plan).isAtMostTwice(costOf(other));
}

} // namespace texc::planning
