#include "compiler/Planning/Contraction/Pairwise.h"

#include "compiler/Planning/Contraction/Factoring.h"
#include "compiler/Planning/Contraction/Guesses.h"
#include "compiler/Planning/Contraction/Order.h"
#include "compiler/Planning/Contraction/Reuse.h"
#include "compiler/Planning/Contraction/Subproduct.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>
#include <map>

namespace texc::planning {

using llvm::ArrayRef;

namespace {

/// Larger products are ordered without regard to what the others compute.
constexpr size_t mostFactorsCompared = 8;

enum class Sharing {
  None,
  /// A product may use what the products before it have computed.
  Earlier,
  /// And it pays only its share of a step that others could use too.
  Anticipated
};

/// The product of the factors in the bit mask `subset`, as the others and the result need it.
Subproduct identifySubset(ArrayRef<Factor> factors, unsigned subset, const IndexList &result) {
  std::vector<Factor> inside;
  IndexList kept = result;
  for (auto [position, factor] : llvm::enumerate(factors))
    if ((subset >> position & 1) != 0)
      inside.push_back(factor);
    else
      kept.append(factor.indices);
  return identify(inside, kept);
}

Network networkOf(const TensorProgram &program, ArrayRef<Factor> factors, const IndexList &result) {
  Network network{program.extents, {}, program.significant(result)};
  for (const Factor &factor : factors)
    network.operands.push_back(program.significant(factor.indices));
  return network;
}

class Splitter {
public:
  Splitter(TensorProgram program, Sharing sharing, double memory)
      : program(std::move(program)), sharing(sharing), memory(memory) {}

  /// Returns nothing if the result would be that of a simpler kind of sharing.
  std::optional<TensorProgram> run() {
    const std::vector<TensorId> needed = neededTensors(program);
    if (sharing == Sharing::Anticipated && !countOccurrences(needed))
      return std::nullopt;
    for (const TensorId tensor : needed) {
      Definition definition = *program.tensors[tensor].definition;
      for (Term &term : definition.terms)
        split(term, program.significant(definition.indices));
      program.tensors[tensor].definition = std::move(definition);
    }
    removeCopies(program);
    return std::move(program);
  }

private:
  /// Counts the terms that each subproduct is part of, and returns whether any is in two.
  bool countOccurrences(ArrayRef<TensorId> needed) {
    bool repeats = false;
    for (const TensorId tensor : needed) {
      const Definition definition = *program.tensors[tensor].definition;
      const IndexList result = program.significant(definition.indices);
      for (const Term &term : definition.terms) {
        if (term.factors.size() > mostFactorsCompared)
          continue;
        const std::vector<Factor> factors = reduceFactors(term.factors, result);
        for (unsigned subset = 1; subset < 1U << factors.size(); ++subset)
          if (!std::has_single_bit(subset))
            repeats |= ++occurrences[identifySubset(factors, subset, result).key] > 1;
      }
    }
    return repeats;
  }

  /// The tensor that holds `product`. If there is none yet, it is defined by `factors`.
  ///
  /// Always safe: a shared product has the bound that each of its copies would have.
  Factor intermediate(const Subproduct &product,
                      llvm::function_ref<std::vector<Factor>()> factors) {
    if (const auto found = known.find(product.key); found != known.end())
      return {found->second, product.open};
    const TensorId tensor = program.define({product.open, {{{}, factors()}}});
    if (sharing != Sharing::None)
      known[product.key] = tensor;
    return {tensor, product.open};
  }

  /// Takes each factor's diagonals, and its sums over the indices that are its alone.
  ///
  /// Always safe: this is one more order of the product.
  std::vector<Factor> reduceFactors(ArrayRef<Factor> factors, const IndexList &result) {
    std::vector<Factor> reduced(factors);
    if (factors.size() < 2)
      return reduced;
    for (auto [position, factor] : llvm::enumerate(factors)) {
      const IndexList own = program.significant(factor.indices);
      const IndexList kept =
          common(joined({own}), joined({result, indicesOf(factors.take_front(position)),
                                        indicesOf(factors.drop_front(position + 1))}));
      if (kept != own)
        reduced[position] =
            intermediate(identify(factor, kept), [&] { return std::vector{factors[position]}; });
    }
    return reduced;
  }

  std::optional<Order> order(ArrayRef<Factor> factors, const IndexList &result) const {
    const Network network = networkOf(program, factors, result);
    if (sharing == Sharing::None || factors.size() > mostFactorsCompared)
      return findOrder(network, memory);

    // The number of terms that share each subset's cost, or 0 if it has been paid.
    std::vector<int> payers(size_t{1} << factors.size());
    for (unsigned subset = 1; subset < payers.size(); ++subset) {
      const std::vector<unsigned> key = identifySubset(factors, subset, result).key;
      const auto counted = occurrences.find(key);
      payers[subset] = known.contains(key) ? 0 : counted == occurrences.end() ? 1 : counted->second;
    }
    // A product of invariants is moved out of the loop, and so is shared by the passes.
    unsigned varying = 0;
    for (auto [position, factor] : llvm::enumerate(factors))
      varying |= program.tensors[factor.tensor].invariant ? 0 : 1U << position;
    return findOrder(network, memory, [&](unsigned subset, double own, double below) {
      if ((subset & varying) == 0)
        own /= program.passes;
      return payers[subset] == 0 ? 0 : below + (own / payers[subset]);
    });
  }

  /// The positions of the factors that end up in an operand of `order`.
  static void collect(const Order &order, unsigned operand, std::vector<bool> &members) {
    if (operand < members.size()) {
      members[operand] = true;
      return;
    }
    const auto [left, right] = order.steps[operand - members.size()];
    collect(order, left, members);
    collect(order, right, members);
  }

  Factor build(ArrayRef<Factor> factors, const IndexList &result, const Order &order,
               unsigned operand) {
    if (operand < factors.size())
      return factors[operand];
    std::vector<bool> members(factors.size());
    collect(order, operand, members);
    std::vector<Factor> inside;
    IndexList kept = result;
    for (auto [position, factor] : llvm::enumerate(factors))
      if (members[position])
        inside.push_back(factor);
      else
        kept.append(program.significant(factor.indices));

    return intermediate(identify(inside, kept), [&] {
      auto [left, right] = order.steps[operand - factors.size()];
      // Factors are evaluated from the left, and the order says which is to be first.
      if (right >= factors.size() && right < left)
        std::swap(left, right);
      return std::vector{build(factors, result, order, left), build(factors, result, order, right)};
    });
  }

  /// Whether one nest of loops, which is a single pass over the largest tensor, takes no more flops
  /// than any order does, as for x[i] y[i] z[i].
  bool isOnePass(const std::vector<Factor> &factors, const IndexList &result) const {
    const Contraction whole = program.contraction({{}, factors}, result, false);
    const auto hasAll = [&](const IndexList &some) {
      return some.size() == whole.indices().size();
    };
    return factors.size() <= mostFactorsCompared &&
           (hasAll(result) || llvm::any_of(whole.inputs, hasAll)) &&
           whole.flops() <= findOrder(networkOf(program, factors, result))->flops;
  }

  /// Makes the whole product an intermediate. `removeCopies` undoes that unless it is shared.
  ///
  /// Always safe: in every order, the error is bounded by the product of the absolute values.
  void split(Term &term, const IndexList &result) {
    if (term.factors.size() < 2)
      return;
    const std::vector<Factor> factors = reduceFactors(term.factors, result);
    if (isOnePass(factors, result))
      term.factors = {
          intermediate(identify(factors, result), [&] { return std::vector(factors); })};
    else if (const std::optional<Order> best = order(factors, result))
      term.factors = {build(factors, result, *best, factors.size() + best->steps.size() - 1)};
  }

  TensorProgram program;
  Sharing sharing;
  double memory;
  std::map<std::vector<unsigned>, TensorId> known;
  std::map<std::vector<unsigned>, int> occurrences;
};

/// Costs are flops, and sizes are elements.
class DenseModel : public ReuseModel {
public:
  std::optional<size_t> findAnchor(const TensorProgram &program, const Term &term,
                                   const IndexList &result) override {
    const Network network = networkOf(program, term.factors, result);
    IndexList all = network.result;
    for (const IndexList &operand : network.operands)
      all.append(operand);
    const auto isPlain = [&](const IndexList &operand) {
      return joined({operand}) == operand &&
             llvm::all_of(operand, [&](Index index) { return llvm::count(all, index) > 1; });
    };
    const auto largest = std::ranges::max_element(network.operands, {}, [&](const IndexList &each) {
      return std::pair(each.size(), volume(each, program.extents));
    });
    if (largest->size() < 3 || !llvm::all_of(network.operands, isPlain))
      return std::nullopt;
    return largest - network.operands.begin();
  }

  Estimate estimate(const TensorProgram &program, TensorId tensor) override {
    const Definition &definition = *program.tensors[tensor].definition;
    return {
        findOrder(networkOf(program, definition.terms.front().factors, definition.indices))->flops,
        volume(definition.indices, program.extents)};
  }
};

double peakElements(const TensorProgram &program) {
  double peak = 0;
  for (const Turn &turn : sequence(program))
    peak = std::max(peak, turn.live);
  return peak;
}

} // namespace

double countFlops(const TensorProgram &program) {
  double flops = 0;
  for (const TensorId tensor : neededTensors(program)) {
    const Definition &definition = *program.tensors[tensor].definition;
    for (auto [position, term] : llvm::enumerate(definition.terms))
      flops += program.contraction(term, definition.indices, position > 0).flops();
  }
  return flops;
}

TensorProgram makePairwise(const TensorProgram &program, double memory) {
  std::vector<TensorProgram> forms{program};
  if (TensorProgram factored = program; pullOutCommonFactors(factored))
    forms.push_back(std::move(factored));
  DenseModel model;
  if (TensorProgram tree = program; !shareProducts(tree, model, memory).empty())
    forms.push_back(std::move(tree));

  const auto splitPlainly = [&] { return *Splitter(program, Sharing::None, memory).run(); };
  const std::optional<TensorProgram> plain =
      program.guesses.empty() ? std::nullopt : std::optional(splitPlainly());
  const auto isAllowed = [&](const TensorProgram &plan) {
    return peakElements(plan) <= memory && (!plain || isNeverFarCostlier(plan, *plain));
  };
  std::optional<TensorProgram> best;
  for (const TensorProgram &form : forms)
    for (const Sharing sharing : {Sharing::Earlier, Sharing::Anticipated})
      if (std::optional<TensorProgram> plan = Splitter(form, sharing, memory).run();
          plan && isAllowed(*plan) && (!best || countFlops(*plan) < countFlops(*best)))
        best = std::move(plan);
  if (best)
    return *best;
  return plain ? *plain : splitPlainly();
}

} // namespace texc::planning
