#include "compiler/Frontend/Check/IndexExtents.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend {
namespace {

/// A named operand with indices.
struct Use {
  ast::Name operand;
  ArrayRef<ast::Name> indices;
};

/// A `sum[...]` that leaves no index is looked at when it is evaluated.
void findUses(const ast::Expression &expression, std::vector<Use> &uses) {
  using Kind = ast::Expression::Kind;
  if (expression.kind == Kind::Summation && !hasIndices(expression))
    return;
  if (expression.kind == Kind::Indexed && expression.operands.front().kind == Kind::Name)
    uses.push_back({{expression.operands.front().name, expression.operands.front().range},
                    expression.indices});
  for (const ast::Expression &operand : expression.operands)
    findUses(operand, uses);
}

const Sizes::Entry *findDefinition(StringRef index, const Sizes &sizes) {
  const Sizes::Entry *declared = sizes.findIndex(index);
  return declared ? declared : sizes.findSize(index);
}

void addFromOperand(const Use &use, Indices &known, const Context &context) {
  const Symbol *symbol = context.operands.find(use.operand.text);
  if (!symbol || symbol->isBroken || symbol->operand.shape.rank() != use.indices.size())
    return;
  for (const auto &[index, extent] : llvm::zip(use.indices, symbol->operand.shape.extents)) {
    if (findIndex(known, index.text))
      continue;
    known.push_back({index.text, extent, index.range, "in " + quote(use.operand.range)});
    const Sizes::Entry *declared = context.sizes.findIndex(index.text);
    if (declared && declared->extent && *declared->extent != extent)
      context.diagnostics
          .warning(index.range, fmt::format("`{}` is {} in `{}`, which overrides its declaration",
                                            index.text, extent.str(), use.operand.text))
          .note(declared->name.range,
                fmt::format("`{}` is declared to be {}", index.text, declared->extent->str()));
  }
}

void addFromDefinitions(const Use &use, Indices &known, const Sizes &sizes) {
  for (const ast::Name &index : use.indices)
    if (const Sizes::Entry *size = findDefinition(index.text, sizes);
        size && size->extent && !findIndex(known, index.text))
      known.push_back({index.text, *size->extent, size->name.range, "by its definition"});
}

/// Every index must have a size of its own, or any misspelt name would become a new input.
std::optional<Shape> inferShape(const Use &use, const Indices &known, const Context &context) {
  Shape shape;
  for (const ast::Name &index : use.indices) {
    if (!findDefinition(index.text, context.sizes)) {
      const std::string hint = suggest(use.operand.text, context.operands.getNames());
      context.diagnostics.error(use.operand.range,
                                context.operands.describeUnknown(use.operand.text) + hint);
      if (hint.empty())
        context.diagnostics.note(
            index.range,
            fmt::format(
                "its shape cannot be inferred, because `{0}` has no size such as `{0} = 24`",
                index.text));
      return {};
    }
    const Index *found = findIndex(known, index.text);
    if (!found)
      return {};
    shape.extents.push_back(found->extent);
  }
  return shape;
}

} // namespace

const Index *findIndex(const Indices &indices, StringRef name) {
  const auto found = llvm::find_if(indices, [&](const Index &index) { return index.name == name; });
  return found == indices.end() ? nullptr : &*found;
}

bool mergeIndex(Indices &indices, const Index &index, Diagnostics &diagnostics) {
  const Index *first = findIndex(indices, index.name);
  if (!first) {
    indices.push_back(index);
    return true;
  }
  if (first->extent == index.extent)
    return true;
  const auto describe = [](const Index &index) {
    return fmt::format("`{}` is {} {}", index.name, index.extent.str(), index.origin);
  };
  diagnostics.error(index.range, describe(index)).note(first->range, "but " + describe(*first));
  return false;
}

std::optional<Indices> bindIndices(ArrayRef<ast::Name> names, const Shape &shape, SMRange operand,
                                   Diagnostics &diagnostics) {
  if (names.size() != shape.rank()) {
    diagnostics.error(operand,
                      fmt::format("{} is {}, so it takes {}, not {}", quote(operand), shape.str(),
                                  count(shape.rank(), "index", "indices"), names.size()));
    return {};
  }
  Indices indices;
  for (const auto &[name, extent] : llvm::zip(names, shape.extents))
    indices.push_back({name.text, extent, name.range, "in " + quote(operand)});
  return indices;
}

Indices inferTensors(const ast::Assignment &assignment, const Context &context) {
  std::vector<Use> reads;
  findUses(assignment.value, reads);
  std::vector<Use> all = reads;
  if (assignment.indices)
    all.push_back({assignment.target, *assignment.indices});
  Indices known;
  for (const Use &use : all)
    addFromOperand(use, known, context);
  for (const Use &use : all)
    addFromDefinitions(use, known, context.sizes);

  std::vector<Use> undeclared;
  llvm::copy_if(reads, std::back_inserter(undeclared),
                [&](const Use &use) { return !context.operands.find(use.operand.text); });
  for (const Use &use : undeclared) {
    Symbol *symbol = context.operands.find(use.operand.text);
    if (!symbol) {
      context.operands.infer(use.operand, inferShape(use, known, context));
      continue;
    }
    // A second use must not overrule the sizes of its own indices.
    for (const auto &[index, extent] : llvm::zip(use.indices, symbol->operand.shape.extents))
      if (!symbol->isBroken && findIndex(known, index.text))
        symbol->isBroken =
            !mergeIndex(known, {index.text, extent, index.range, "in " + quote(use.operand.range)},
                        context.diagnostics);
  }
  return known;
}

} // namespace texc::frontend
