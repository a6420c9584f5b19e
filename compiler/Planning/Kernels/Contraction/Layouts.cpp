// The layouts of intermediates. Each is chosen with the others held fixed, consumers first, from
// those that make its producer or one of its consumers a plain GEMM.

#include "compiler/Planning/Kernels/Contraction/Schedule.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::planning {

namespace {

/// For each dimension of the new layout, its position in the old one.
using Permutation = IndexList;

IndexList permuted(const IndexList &indices, const Permutation &permutation) {
  IndexList result;
  for (const unsigned position : permutation)
    result.push_back(indices[position]);
  return result;
}

/// The permutation that takes `indices` as near to `wanted` as it can.
Permutation towards(const IndexList &indices, const IndexList &wanted) {
  Permutation permutation;
  for (const Index index : joined({wanted, indices}))
    for (auto [position, own] : llvm::enumerate(indices))
      if (own == index)
        permutation.push_back(position);
  return permutation;
}

/// A term that reads a tensor, and the indices of the tensor that it helps to define.
struct Use {
  Term *term;
  const IndexList *output;
};

std::vector<std::vector<Use>> findUses(TensorProgram &program, llvm::ArrayRef<TensorId> needed) {
  std::vector<std::vector<Use>> uses(program.tensors.size());
  for (const TensorId reader : needed)
    for (Term &term : program.tensors[reader].definition->terms)
      for (const Factor &factor : term.factors)
        if (std::vector<Use> &own = uses[factor.tensor]; own.empty() || own.back().term != &term)
          own.push_back({&term, &program.tensors[reader].definition->indices});
  return uses;
}

class LayoutChooser {
public:
  LayoutChooser(TensorProgram &program, const ScheduleOptions &options, TensorId tensor,
                llvm::ArrayRef<Use> uses)
      : program(program), options(options), tensor(tensor),
        definition(*program.tensors[tensor].definition), uses(uses) {}

  /// The order in which the first term reads the indices.
  void takeNatural() {
    if (!definition.terms.empty())
      apply(towards(definition.indices, indicesOf(definition.terms.front().factors)));
  }

  void takeBest() {
    const std::vector<Permutation> candidates = enumerate();
    if (candidates.size() < 2)
      return;
    std::vector<double> costs;
    costs.reserve(candidates.size());
    for (const Permutation &permutation : candidates)
      costs.push_back(seconds(permutation));
    apply(candidates[std::ranges::min_element(costs) - costs.begin()]);
  }

private:
  std::vector<Permutation> enumerate() const {
    constexpr size_t mostTerms = 3;
    std::vector<Permutation> candidates{towards(definition.indices, {})};
    const auto add = [&](const IndexList &indices, llvm::ArrayRef<llvm::ArrayRef<Index>> groups) {
      const Permutation permutation = towards(indices, joined(groups));
      if (!llvm::is_contained(candidates, permutation))
        candidates.push_back(permutation);
    };
    for (const auto [term, output] : uses.take_front(mostTerms)) {
      const bool isFirst = term->factors.front().tensor == tensor;
      const IndexList &own = llvm::find_if(term->factors, [&](const Factor &factor) {
                               return factor.tensor == tensor;
                             })->indices;
      const IndexList &other = (isFirst ? term->factors.back() : term->factors.front()).indices;
      add(own, {*output});
      add(own, {without(*output, other), without(other, *output)});
      add(own, {without(other, *output), without(*output, other)});
    }
    for (const Term &term : llvm::ArrayRef(definition.terms).take_front(mostTerms)) {
      if (term.factors.empty())
        continue;
      const IndexList &a = term.factors.front().indices;
      const IndexList &b = term.factors.back().indices;
      add(definition.indices, {a});
      add(definition.indices, {without(a, b), without(b, a)});
      add(definition.indices, {without(b, a), without(a, b)});
    }
    return candidates;
  }

  void permuteReads(Term &term, const Permutation &permutation) const {
    for (Factor &factor : term.factors)
      if (factor.tensor == tensor)
        factor.indices = permuted(factor.indices, permutation);
  }

  double seconds(const Term &term, const IndexList &output) const {
    const std::vector<Candidate> candidates =
        rankCandidates(program.contraction(term, output, false), options.machine,
                       options.strategies, options.memory);
    constexpr double impossible = 1e12;
    return candidates.empty() ? impossible : candidates.front().seconds;
  }

  double seconds(const Permutation &permutation) const {
    double total = 0;
    for (const Term &term : definition.terms)
      total += seconds(term, permuted(definition.indices, permutation));
    for (const Use &use : uses) {
      Term term = *use.term;
      permuteReads(term, permutation);
      total += seconds(term, *use.output);
    }
    return total;
  }

  void apply(const Permutation &permutation) {
    definition.indices = permuted(definition.indices, permutation);
    for (const Use &use : uses)
      permuteReads(*use.term, permutation);
  }

  TensorProgram &program;
  const ScheduleOptions &options;
  TensorId tensor;
  Definition &definition;
  llvm::ArrayRef<Use> uses;
};

} // namespace

void chooseLayouts(TensorProgram &program, const ScheduleOptions &options) {
  const std::vector<TensorId> needed = neededTensors(program);
  const std::vector<std::vector<Use>> uses = findUses(program, needed);
  for (const TensorId tensor : needed)
    if (program.isIntermediate(tensor))
      LayoutChooser(program, options, tensor, uses[tensor]).takeNatural();
  for (const TensorId tensor : llvm::reverse(needed))
    if (program.isIntermediate(tensor))
      LayoutChooser(program, options, tensor, uses[tensor]).takeBest();
}

} // namespace texc::planning
