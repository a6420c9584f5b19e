#include "compiler/Planning/Contraction/Factoring.h"

#include "compiler/Planning/Contraction/Order.h"
#include "compiler/Planning/Contraction/Subproduct.h"

#include "llvm/ADT/STLExtras.h"

#include <map>

namespace texc::planning {

using llvm::ArrayRef;

namespace {

/// A term, seen as one of its factors times the rest.
struct Split {
  unsigned term;
  Factor factor;
  Term rest;
  /// The indices of `rest` that the factor or the result has.
  IndexList restIndices;
  /// The flops that computing only `rest` would save.
  double saving;
};

class Factorer {
public:
  explicit Factorer(TensorProgram &program) : program(program) {}

  bool run() {
    std::vector<TensorId> pending = neededTensors(program);
    for (const TensorId tensor : pending) {
      const Definition &definition = *program.tensors[tensor].definition;
      for (const Term &term : definition.terms)
        ++occurrences[identify(term.factors, definition.indices).key];
    }
    const size_t before = program.tensors.size();
    for (size_t next = 0; next < pending.size(); ++next)
      while (const std::optional<TensorId> inner = pullOutBest(pending[next]))
        pending.push_back(*inner);
    return program.tensors.size() != before;
  }

private:
  double flops(ArrayRef<Factor> factors, const IndexList &result) const {
    // Adding one tensor to another is bound by memory, and so costs more than its one flop.
    constexpr double flopsPerAddition = 4;
    if (factors.size() == 1)
      return flopsPerAddition * volume(indicesOf(factors), program.extents);
    Network network{program.extents, {}, result};
    for (const Factor &factor : factors)
      network.operands.push_back(factor.indices);
    return findOrder(network)->flops;
  }

  /// Equal for splits whose rests can be added up.
  static std::vector<unsigned> keyOf(const Split &split, const IndexList &result) {
    const IndexList all = joined({result, split.factor.indices});
    std::vector<unsigned> key{split.factor.tensor};
    for (const Index index : split.factor.indices)
      key.push_back(llvm::find(all, index) - all.begin());
    for (const Index index : all)
      key.push_back(llvm::is_contained(split.restIndices, index) ? 1 : 0);
    return key;
  }

  std::map<std::vector<unsigned>, std::vector<Split>> findSplits(const Definition &definition) {
    constexpr size_t mostFactors = 8;
    std::map<std::vector<unsigned>, std::vector<Split>> groups;
    for (auto [position, term] : llvm::enumerate(definition.terms)) {
      // Never: merging stored terms, which may cancel against those between them.
      if (term.factors.size() < 2 || term.factors.size() > mostFactors ||
          !program.isRounded(term, definition.indices) ||
          occurrences[identify(term.factors, definition.indices).key] > 1)
        continue;
      const double whole = flops(term.factors, definition.indices);
      for (auto [place, factor] : llvm::enumerate(term.factors)) {
        Split split{static_cast<unsigned>(position), factor, term, {}, 0};
        split.rest.factors.erase(split.rest.factors.begin() + static_cast<std::ptrdiff_t>(place));
        split.restIndices =
            common(indicesOf(split.rest.factors), joined({definition.indices, factor.indices}));
        split.saving = whole - flops(split.rest.factors, split.restIndices);
        std::vector<Split> &group = groups[keyOf(split, definition.indices)];
        if (split.saving > 0 && (group.empty() || group.back().term != position))
          group.push_back(std::move(split));
      }
    }
    return groups;
  }

  /// Pulls out the factor that saves the most, and returns the sum that is left inside.
  ///
  /// Always safe: the error of A (X + Y) is of the order of |A| (|X| + |Y|), as for A X + A Y.
  /// Never: the reverse, which would lose what cancels in X + Y.
  std::optional<TensorId> pullOutBest(TensorId tensor) {
    Definition definition = *program.tensors[tensor].definition;
    if (definition.terms.size() < 2)
      return std::nullopt;
    std::vector<Split> best;
    double bestSaving = 0;
    for (auto &[key, group] : findSplits(definition)) {
      if (group.size() < 2)
        continue;
      double saving =
          -flops({group.front().factor, {0, group.front().restIndices}}, definition.indices);
      for (const Split &split : group)
        saving += split.saving;
      if (saving > bestSaving) {
        bestSaving = saving;
        best = std::move(group);
      }
    }
    if (best.empty())
      return std::nullopt;

    const Split &first = best.front();
    Definition inner{first.restIndices, {}};
    for (Split &split : best) {
      for (Factor &factor : split.rest.factors)
        rename(factor.indices, split.factor.indices, first.factor.indices);
      inner.terms.push_back(split.rest);
    }
    const TensorId sum = program.define(std::move(inner));
    definition.terms[first.term] = {{}, {first.factor, {sum, first.restIndices}}};
    for (const Split &split : llvm::reverse(llvm::drop_begin(best)))
      definition.terms.erase(definition.terms.begin() + split.term);
    program.tensors[tensor].definition = std::move(definition);
    return sum;
  }

  TensorProgram &program;
  std::map<std::vector<unsigned>, int> occurrences;
};

} // namespace

bool pullOutCommonFactors(TensorProgram &program) { return Factorer(program).run(); }

} // namespace texc::planning
