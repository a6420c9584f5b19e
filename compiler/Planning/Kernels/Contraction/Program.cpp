#include "compiler/Planning/Kernels/Contraction/Program.h"

#include "compiler/Planning/PowerOfTwo.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::planning {

using llvm::ArrayRef;

bool Coefficient::isExact() const { return scalars.empty() && isPowerOfTwo(constant); }

Coefficient Coefficient::operator*(const Coefficient &other) const {
  Coefficient product{constant * other.constant, scalars};
  product.scalars.append(other.scalars);
  return product;
}

Index TensorProgram::addIndex(Extent extent, std::string name) {
  extents.push_back(extent);
  indexNames.push_back(std::move(name));
  return extents.size() - 1;
}

TensorId TensorProgram::define(Definition definition) {
  const bool rounded = llvm::all_of(
      definition.terms, [&](const Term &term) { return isRounded(term, definition.indices); });
  tensors.push_back({.definition = std::move(definition), .rounded = rounded});
  return tensors.size() - 1;
}

bool TensorProgram::isIntermediate(TensorId tensor) const {
  return tensors[tensor].definition && !llvm::is_contained(results, tensor);
}

IndexList TensorProgram::significant(ArrayRef<Index> indices) const {
  IndexList result(indices);
  llvm::erase_if(result, [&](Index index) { return extents[index].isOne(); });
  return result;
}

bool TensorProgram::isRounded(const Term &term, ArrayRef<Index> output) const {
  return llvm::any_of(term.factors, [&](const Factor &factor) {
    return tensors[factor.tensor].rounded || !significant(without(factor.indices, output)).empty();
  });
}

bool TensorProgram::mayDropBrackets(const Definition &inner, const Coefficient &scale,
                                    bool isFirst) const {
  // Always safe: the same numbers are added in the same order.
  if (isFirst && scale.isExact())
    return true;
  // Always safe: a lone stored term is no larger than the sum and its products, which are rounded.
  // Never: with two, since Z + (X - Y) and a*(X - Y) would round X and Y before they cancel.
  return llvm::count_if(inner.terms,
                        [&](const Term &term) { return !isRounded(term, inner.indices); }) < 2;
}

Contraction TensorProgram::contraction(const Term &term, ArrayRef<Index> output,
                                       bool accumulates) const {
  Contraction result{extents, {}, significant(output), accumulates};
  for (const Factor &factor : term.factors)
    result.inputs.push_back(significant(factor.indices));
  return result;
}

IndexNamer TensorProgram::nameIndices(ArrayRef<Index> output, ArrayRef<Factor> inputs) const {
  return {joined({output, indicesOf(inputs)}),
          [&](Index index) -> llvm::StringRef { return indexNames[index]; }};
}

IndexList indicesOf(ArrayRef<Factor> factors) {
  llvm::SmallVector<ArrayRef<Index>> lists;
  for (const Factor &factor : factors)
    lists.push_back(factor.indices);
  return joined(lists);
}

void rename(IndexList &indices, ArrayRef<Index> from, ArrayRef<Index> to) {
  for (Index &index : indices)
    if (const auto *found = llvm::find(from, index); found != from.end())
      index = to[found - from.begin()];
}

static void addTerms(const TensorProgram &program, TensorId tensor, unsigned result,
                     std::vector<bool> &done, std::vector<ScheduledTerm> &order) {
  const std::optional<Definition> &definition = program.tensors[tensor].definition;
  if (!definition || done[tensor])
    return;
  done[tensor] = true;
  if (definition->terms.empty())
    order.push_back({tensor, 0, result});
  for (auto [position, term] : llvm::enumerate(definition->terms)) {
    for (const Factor &factor : term.factors)
      addTerms(program, factor.tensor, result, done, order);
    order.push_back({tensor, static_cast<unsigned>(position), result});
  }
}

std::vector<ScheduledTerm> sequence(const TensorProgram &program) {
  std::vector<ScheduledTerm> order;
  std::vector<bool> done(program.tensors.size());
  for (auto [position, result] : llvm::enumerate(program.results))
    addTerms(program, result, position, done, order);

  std::vector<size_t> first(program.tensors.size(), order.size());
  std::vector<size_t> last(program.tensors.size(), 0);
  for (auto [time, scheduled] : llvm::enumerate(order)) {
    first[scheduled.tensor] = std::min(first[scheduled.tensor], time);
    if (const Definition &definition = *program.tensors[scheduled.tensor].definition;
        !definition.terms.empty())
      for (const Factor &factor : definition.terms[scheduled.term].factors)
        last[factor.tensor] = time;
  }
  for (TensorId tensor = 0; tensor < program.tensors.size(); ++tensor)
    if (program.isIntermediate(tensor) && !program.tensors[tensor].definition->indices.empty()) {
      const double elements = volume(program.tensors[tensor].definition->indices, program.extents);
      for (size_t time = first[tensor]; time <= last[tensor] && time < order.size(); ++time)
        order[time].live += elements;
    }
  return order;
}

std::vector<TensorId> neededTensors(const TensorProgram &program) {
  std::vector<TensorId> tensors;
  for (const ScheduledTerm &scheduled : sequence(program))
    if (scheduled.term + 1 >= program.tensors[scheduled.tensor].definition->terms.size())
      tensors.push_back(scheduled.tensor);
  return tensors;
}

/// The factor of a term that only permutes an intermediate, or null.
static const Factor *copiedIntermediate(const TensorProgram &program, const Term &term,
                                        const IndexList &output) {
  if (term.factors.size() != 1)
    return nullptr;
  const Factor &factor = term.factors.front();
  const bool permutes = joined({factor.indices}) == factor.indices &&
                        without(factor.indices, output).empty() &&
                        program.significant(without(output, factor.indices)).empty();
  return permutes && program.isIntermediate(factor.tensor) ? &factor : nullptr;
}

/// The terms of the definition of `factor`, in the indices that `factor` is read with.
static std::vector<Term> expand(TensorProgram &program, const Factor &factor,
                                const Coefficient &coefficient) {
  Definition source = *program.tensors[factor.tensor].definition;
  for (Term &term : source.terms) {
    IndexList from = source.indices;
    IndexList to = factor.indices;
    // A shared definition may sum over an index that is free where it is read.
    for (const Factor &inner : term.factors)
      for (const Index summed : without(joined({inner.indices}), from)) {
        from.push_back(summed);
        to.push_back(program.addIndex(program.extents[summed], program.indexNames[summed]));
      }
    for (Factor &inner : term.factors)
      rename(inner.indices, from, to);
    term.coefficient = coefficient * term.coefficient;
  }
  return source.terms;
}

static void inlineSingleReads(TensorProgram &program) {
  const std::vector<TensorId> needed = neededTensors(program);
  std::vector<int> reads(program.tensors.size());
  for (const TensorId tensor : needed)
    for (const Term &term : program.tensors[tensor].definition->terms)
      for (const Factor &factor : term.factors)
        ++reads[factor.tensor];

  for (const TensorId tensor : needed) {
    Definition &definition = *program.tensors[tensor].definition;
    std::vector<Term> terms;
    for (const Term &term : definition.terms) {
      const Factor *copied = copiedIntermediate(program, term, definition.indices);
      if (copied && reads[copied->tensor] == 1 &&
          program.mayDropBrackets(*program.tensors[copied->tensor].definition, term.coefficient,
                                  terms.empty()))
        llvm::append_range(terms, expand(program, *copied, term.coefficient));
      else
        terms.push_back(term);
    }
    definition.terms = std::move(terms);
  }
}

// Always safe: the same terms are added, in another place.
static void adoptIntermediate(TensorProgram &program, TensorId result) {
  Definition &definition = *program.tensors[result].definition;
  if (definition.terms.size() != 1 || !definition.terms.front().coefficient.is(1))
    return;
  const Factor *copied = copiedIntermediate(program, definition.terms.front(), definition.indices);
  if (!copied)
    return;
  const Factor source = *copied;
  definition.terms = expand(program, source, {});
  for (Tensor &reader : program.tensors)
    if (reader.definition)
      for (Term &term : reader.definition->terms)
        for (Factor &factor : term.factors)
          if (factor.tensor == source.tensor) {
            IndexList indices = definition.indices;
            rename(indices, source.indices, factor.indices);
            factor = {result, indices};
          }
}

void removeCopies(TensorProgram &program) {
  inlineSingleReads(program);
  for (const TensorId result : program.results)
    adoptIntermediate(program, result);
}

} // namespace texc::planning
