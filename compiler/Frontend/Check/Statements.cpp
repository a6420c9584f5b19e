#include "compiler/Frontend/Check/Statements.h"

#include "compiler/Frontend/Check/Batches.h"
#include "compiler/Frontend/Check/Factorizations.h"
#include "compiler/Frontend/Check/IndexExtents.h"
#include "compiler/Frontend/Plain/Printer.h"

#include <fmt/format.h>

namespace texc::frontend {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

bool isWhole(const Expression &subscript) {
  return isIndex(subscript) || (isRange(subscript) && subscript.operands.empty());
}

/// The subscripts of a target that leave it a dimension: its indices and ranges.
std::vector<Expression> getKept(const ast::Assignment &assignment) {
  std::vector<Expression> kept;
  for (const ast::Name &index : assignment.indices.value_or(std::vector<ast::Name>()))
    kept.push_back({.kind = Kind::Name, .range = index.range, .name = index.text});
  llvm::copy_if(assignment.subscripts, std::back_inserter(kept), [](const Expression &subscript) {
    return isIndex(subscript) || isRange(subscript);
  });
  return kept;
}

std::vector<Extent> withoutOnes(std::vector<Extent> extents) {
  std::erase_if(extents, std::mem_fn(&Extent::isOne));
  return extents;
}

Wanted expect(const Shape &shape) {
  return shape.rank() == 0 || shape.rank() > 2 ? Wanted()
                                               : Wanted{shape.rowCount(), shape.columnCount()};
}

} // namespace

Statements::Result Statements::evaluate(const ast::Assignment &written) {
  const ast::Assignment assignment = resolver.resolve(written);
  if (!assignment.moreTargets.empty())
    return {evaluateFactors(assignment)};
  const Symbol *symbol = operands.find(assignment.target.text);
  const bool hasShape = symbol && !symbol->isBroken && !symbol->hasEnded &&
                        (symbol->operand.isDeclared || !assignment.isLet);
  const Shape *shape = hasShape ? &symbol->operand.shape : nullptr;
  if (!llvm::all_of(assignment.subscripts, isWhole))
    return {{evaluatePartial(assignment)}, /*isSubscripted=*/true, /*isPartial=*/true};
  if (!assignment.subscripts.empty() || (assignment.indices && hasBatch(assignment.value)))
    return {{evaluateElements(assignment, shape)}, /*isSubscripted=*/true};
  if (usesIndices(assignment) && !hasBatch(assignment.value))
    return {{evaluateWithIndices(assignment, *this)}, assignment.indices.has_value()};
  return {{evaluateWhole(assignment.value, *this, shape ? expect(*shape) : Wanted())}};
}

Value Statements::evaluateScalar(const Expression &expression, llvm::StringRef keyword) {
  const Value value = evaluate({.target = {"", expression.range}, .value = expression})
                          .values.front()
                          .at(expression.range);
  if (!value || !algebra.require(value.shape().actsAsScalar(), keyword, "a scalar", value))
    return {};
  return algebra.getBuilder().recast(value, {});
}

std::vector<Value> Statements::evaluateFactors(const ast::Assignment &assignment) {
  const Expression &call = assignment.value;
  const std::vector<ast::Name> targets = assignment.getTargets();
  const size_t factors = call.kind == Kind::Call ? countFactors(call.name) : 0;
  std::vector<Value> values;
  if (toNames(targets).size() < targets.size())
    diagnostics.error(assignment.target.range, "the names before this `=` must differ");
  else if (factors > 0 && factors != targets.size())
    diagnostics.error(
        call.range, fmt::format("`{}` has {} values, not {}", call.name, factors, targets.size()));
  else if (factors == 0 && call.kind != Kind::Invalid)
    diagnostics.error(call.range, "only `qr`, `eigh` and `svd` have several values");
  else if (factors > 0) {
    Expression closed = call;
    for (Expression &argument : closed.operands)
      if (hasBatch(argument))
        argument = evaluator.name(evaluateWhole(argument, *this));
    values = evaluator.evaluateFactors(closed);
  }
  values.resize(targets.size());
  return values;
}

Value Statements::evaluatePartial(const ast::Assignment &assignment) {
  const auto &[name, range] = assignment.target;
  Symbol *symbol = operands.find(name);
  if (!symbol) {
    diagnostics.error(range, fmt::format("a part of `{0}` is assigned, but nothing gives the whole "
                                         "a shape; declare it, or start from `{0} = zeros(...)`",
                                         name));
    return {};
  }
  Expression slice{.kind = Kind::Slice,
                   .range = {range.Start, assignment.subscripts.back().range.End},
                   .operands = {{.kind = Kind::Name, .range = range, .name = name}}};
  for (const Expression &subscript : assignment.subscripts)
    slice.operands.push_back(isIndex(subscript) ? Expression{Kind::Range, subscript.range}
                                                : subscript);
  const Value whole = operands.read(assignment.target);
  const std::optional<Region> region =
      whole ? locatePart(slice, whole.shape(), *this) : std::nullopt;
  if (!region)
    return {};
  const Value part = llvm::any_of(assignment.subscripts, isIndex)
                         ? evaluateElements(assignment, &region->shape)
                         : evaluateMatrix(assignment, region->shape);
  operands.noteAccess(*symbol, /*isWrite=*/true, &*region);
  return part ? replacePart(algebra.getBuilder(), whole, *region, part) : Value();
}

/// A scalar goes to every element, and a vector may lie either way.
Value Statements::evaluateMatrix(const ast::Assignment &assignment, const Shape &shape) {
  const Value value = evaluateWhole(assignment.value, *this, expect(shape));
  if (!value || value.shape().rank() == 0)
    return algebra.fill(value, shape);
  if (value.shape().conformsTo(shape) || (value.shape().rank() <= 2 && shape.rank() == 1 &&
                                          value.shape().transposed().conformsTo(shape)))
    return algebra.getBuilder().recast(value, shape);
  diagnostics.error(assignment.target.range,
                    fmt::format("cannot assign {} to this part of `{}`, which is {}",
                                value.shape().str(), assignment.target.text, shape.str()));
  return {};
}

/// The value has a dimension for each index and range of the target. `target` has their extents,
/// unless the target is new.
Value Statements::evaluateElements(const ast::Assignment &assignment, const Shape *target) {
  const std::vector<Expression> kept = getKept(assignment);
  const SMRange range = assignment.target.range;
  if (target && target->rank() != kept.size()) {
    diagnostics.error(range,
                      fmt::format("{} is {}, so it takes {}, not {}", quote(range), target->str(),
                                  count(target->rank(), "subscript", "subscripts"), kept.size()));
    return {};
  }
  if (llvm::none_of(kept, isIndex) && target)
    return evaluateMatrix(assignment, *target);
  ast::Assignment elements{.target = {"", range}, .value = assignment.value};
  elements.indices.emplace();
  Indices left;
  for (const auto &[position, subscript] : llvm::enumerate(kept))
    if (isIndex(subscript)) {
      elements.indices->push_back({subscript.name, subscript.range});
      if (target)
        left.push_back({subscript.name, target->extents[position], subscript.range, "on the left"});
    }
  if (llvm::none_of(kept, isRange) && !hasBatch(assignment.value))
    return evaluateWithIndices(elements, *this, target);

  Batch batch(*this, assignment.value, toNames(*elements.indices), left);
  const std::optional<Shape> given = batch.findShape();
  if (!given)
    return {};
  const auto ranges = static_cast<size_t>(llvm::count_if(kept, isRange));
  Shape whole = target ? *target : Shape();
  Shape part;
  std::vector<ast::Name> modes;
  elements.indices->clear();
  for (const auto &[position, subscript] : llvm::enumerate(kept)) {
    const Index *index = isIndex(subscript) ? batch.findExtent(subscript.name) : nullptr;
    if (!target && (isIndex(subscript) ? !index : given->rank() != ranges)) {
      diagnostics.error(subscript.range, fmt::format("nothing gives this an extent; declare `{}`",
                                                     assignment.target.text));
      return {};
    }
    if (!target)
      whole.extents.push_back(index ? index->extent : given->extents[part.rank()]);
    elements.indices->push_back(index ? ast::Name{subscript.name, subscript.range}
                                      : batch.makeIndex(subscript.range));
    if (!index && !part.extents.emplace_back(whole.extents[position]).isOne())
      modes.push_back(elements.indices->back());
  }
  if (given->rank() > 0 && withoutOnes(given->extents) != withoutOnes(part.extents)) {
    diagnostics.error(range, fmt::format("cannot assign {} to each part of `{}`, which is {}",
                                         given->str(), assignment.target.text, part.str()));
    return {};
  }
  elements.value = batch.getElement(given->rank() > 0 ? modes : std::vector<ast::Name>());
  return evaluateWithIndices(elements, *this, &whole);
}

} // namespace texc::frontend
