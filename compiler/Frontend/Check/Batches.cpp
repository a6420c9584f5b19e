#include "compiler/Frontend/Check/Batches.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/IndexExtents.h"
#include "compiler/Frontend/Check/Resolver.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

bool isBatchSlice(const Expression &part) {
  return part.kind == Kind::Slice && llvm::any_of(llvm::drop_begin(part.operands), isIndex);
}

bool varies(const Expression &expression) { return hasBatch(expression) || hasIndices(expression); }

bool isCall(const Expression &expression, llvm::StringRef name) {
  return expression.kind == Kind::Call && expression.name == name &&
         expression.operands.size() == 1;
}

bool isSquaredNorm(const Expression &power) {
  return power.kind == Kind::Power && power.number == 2 && isCall(power.operands.front(), "norm");
}

size_t countModes(const Shape &shape) {
  return llvm::count_if(shape.extents, [](const Extent &extent) { return !extent.isOne(); });
}

Expression sumOver(std::vector<ast::Name> indices, Expression body, llvm::StringRef function = "") {
  if (indices.empty())
    return body;
  return {.kind = Kind::Summation,
          .range = body.range,
          .name = function == "sum" ? "" : function.str(),
          .indices = std::move(indices),
          .operands = {std::move(body)}};
}

/// Tells the indices of a sum from those of the same name outside it.
void prime(Expression &part, const Names &indices) {
  for (ast::Name &index : part.indices)
    index.text += indices.contains(index.text) ? "'" : "";
  for (const auto &[position, operand] : llvm::enumerate(part.operands))
    if (part.kind == Kind::Slice && position > 0 && isIndex(operand))
      operand.name += indices.contains(operand.name) ? "'" : "";
    else
      prime(operand, indices);
}

/// Makes the indices in `names` positions, as they are in one pass. Without `names` it does so with
/// all, and leaves of each sum only its body.
void bind(Expression &part, const Names *names) {
  const auto isBound = [&](const std::string &name) { return !names || names->contains(name); };
  if (part.kind == Kind::Summation && !names) {
    prime(part, toNames(part.indices));
    part = Expression(std::move(part.operands.front()));
    return bind(part, names);
  }
  if (part.kind == Kind::Position && !part.indices.empty() && isBound(part.indices[0].text))
    part.name = std::exchange(part.indices, {}).front().text;
  Names inner;
  if (part.kind == Kind::Summation) {
    std::ranges::set_difference(*names, toNames(part.indices), std::inserter(inner, inner.end()));
    names = &inner;
  }
  const bool wasIndexed = part.kind == Kind::Indexed && !part.indices.empty();
  if (wasIndexed)
    part = toSlice(std::move(part));
  for (const auto &[position, operand] : llvm::enumerate(part.operands))
    if (part.kind != Kind::Slice || position == 0)
      bind(operand, names);
    else if (isIndex(operand) && isBound(operand.name))
      operand.kind = Kind::Position;
  if (wasIndexed)
    separateIndices(part);
}

} // namespace

bool hasBatch(const Expression &expression) {
  return isBatchSlice(expression) || llvm::any_of(expression.operands, hasBatch);
}

Batch::Batch(const Context &context, const Expression &value, Names leftNames, Indices left)
    : Context(context), value(value), leftNames(std::move(leftNames)), left(std::move(left)),
      taken(this->leftNames) {
  value.walk([&](const Expression &part) {
    taken.insert(part.name);
    taken.merge(toNames(part.indices));
  });
}

std::optional<Shape> Batch::findShape() {
  for (const std::string &name : namesIn(value))
    if (!leftNames.contains(name)) {
      diagnostics.error(
          value.range, fmt::format("beside a range, the index `{0}` must be on the left side or be "
                                   "named by a sum, as in `sum[{0}](...)`",
                                   name));
      return {};
    }
  return probe(value);
}

/// The ops that this makes are never used.
std::optional<Shape> Batch::probe(const Expression &expression) {
  Expression one = expression;
  bind(one, nullptr);
  Evaluator::Probe found;
  const llvm::SaveAndRestore outer(evaluator.probe, &found);
  const Value result = evaluator.evaluate(one);
  const Names free = namesIn(expression);
  Indices own;
  for (const Index &index : found)
    if (free.contains(index.name) && !mergeIndex(own, index, diagnostics))
      return {};
  llvm::append_range(own, found);
  std::erase_if(extents, [&](const Index &index) { return findIndex(own, index.name); });
  llvm::append_range(extents, own);
  return result ? std::optional(result.shape()) : std::nullopt;
}

const Index *Batch::findExtent(const std::string &name) const {
  const Index *found = findIndex(extents, name);
  return found ? found : findIndex(left, name);
}

ast::Name Batch::makeIndex(SMRange range) {
  std::string name = "p";
  for (size_t number = 1; !taken.insert(name).second || sizes.findIndex(name); ++number)
    name = number < 4 ? std::string(1, "pqrs"[number]) : fmt::format("p{}", number - 3);
  return {name, range};
}

bool Batch::hasElementForm(const Expression &expression) {
  const auto isIdentity = [&](const Expression &part) {
    return part.kind == Kind::Name && part.name == "I" && operands.isFree("I");
  };
  switch (expression.kind) {
  case Kind::Slice:
  case Kind::Indexed:
    return !varies(expression.operands.front());
  case Kind::Sum:
    return llvm::none_of(expression.operands, [&](const Expression &term) {
      bool found = term.kind == Kind::Blocks;
      term.walk([&](const Expression &part) { found |= isIdentity(part); });
      return found;
    });
  case Kind::Product:
    return llvm::none_of(expression.operands, isIdentity);
  case Kind::Power:
    return probe(expression.operands.front()).value_or(Shape()).actsAsScalar();
  case Kind::Call:
    return isCall(expression, "trans") || isCall(expression, "trace") || isReduction(expression) ||
           findElementwise(expression.name) || expression.name == "min";
  default:
    return expression.kind != Kind::Blocks;
  }
}

/// One loop takes all that shares its indices, so that a solve shares its factorization with a
/// determinant, and no inverse is formed for a product.
bool Batch::needsLoop(const Expression &expression, const Names &free) {
  if (!varies(expression))
    return false;
  if (isSquaredNorm(expression))
    return needsLoop(expression.operands.front().operands.front(), free);
  if (!hasElementForm(expression))
    return namesIn(expression) == free;
  if (expression.kind == Kind::Summation)
    return false;
  return llvm::any_of(expression.operands, [&](const Expression &operand) {
    const Expression &core = isCall(operand, "trans") ? operand.operands.front() : operand;
    return needsLoop(operand, free) || (expression.kind == Kind::Product && isCall(core, "inv") &&
                                        varies(core) && namesIn(expression) == free);
  });
}

Expression Batch::elementOrScalar(const Expression &operand, const Modes &modes) {
  const std::optional<Shape> shape = modes.empty() ? Shape() : probe(operand);
  return shape ? element(operand, countModes(*shape) == 0 ? Modes() : modes) : Expression();
}

Expression Batch::element(const Expression &expression, const Modes &modes) {
  if (!varies(expression)) {
    const std::optional<Shape> shape = probe(expression);
    return shape ? elementOfWhole(expression, *shape, modes) : Expression();
  }
  if (needsLoop(expression, namesIn(expression)))
    return computeInLoops(expression, modes);
  const Expression &first = expression.operands.empty() ? expression : expression.operands.front();
  if (expression.kind == Kind::Indexed || expression.kind == Kind::Position)
    return expression;
  if (expression.kind == Kind::Slice)
    return elementOfSlice(expression, modes);
  if (expression.kind == Kind::Product)
    return elementOfProduct(expression, modes);
  if (isCall(expression, "trans"))
    return element(first, {modes.rbegin(), modes.rend()});
  if (isReduction(expression))
    return reduceElements(first, expression.name, [](Expression term) { return term; });
  if (isSquaredNorm(expression))
    return reduceElements(first.operands.front(), "sum", [&](Expression term) {
      return Expression{Kind::Power, expression.range, 2, {}, {}, {std::move(term)}};
    });
  if (isCall(expression, "trace")) {
    const Modes diagonal(countModes(probe(first).value_or(Shape())), makeIndex(expression.range));
    return sumOver(ArrayRef(diagonal).take_front(1), element(first, diagonal));
  }
  Expression result = expression;
  for (Expression &operand : llvm::MutableArrayRef(result.operands)
                                 .take_front(expression.kind == Kind::Summation ? 1 : SIZE_MAX))
    operand = elementOrScalar(operand, modes);
  return result;
}

Expression Batch::reduceElements(const Expression &array, llvm::StringRef function,
                                 llvm::function_ref<Expression(Expression)> term) {
  Modes all(countModes(probe(array).value_or(Shape())));
  std::ranges::generate(all, [&] { return makeIndex(array.range); });
  return sumOver(all, term(element(array, all)), function);
}

/// `whole` has the extents of `shape`, and then one for each of `more`.
Expression Batch::elementOfWhole(Expression whole, const Shape &shape, const Modes &modes,
                                 const Modes &more) {
  if (shape.rank() == 0 && more.empty())
    return whole;
  Expression slice{.kind = Kind::Slice, .range = whole.range, .operands = {std::move(whole)}};
  auto mode = modes.begin();
  const auto addIndex = [&](const ast::Name &index) {
    slice.operands.push_back({.kind = Kind::Name, .range = index.range, .name = index.text});
  };
  for (const Extent &extent : shape.extents)
    if (extent.isOne())
      slice.operands.push_back({Kind::Number, slice.range, 1});
    else
      addIndex(*mode++);
  llvm::for_each(more, addIndex);
  separateIndices(slice);
  return slice;
}

Expression Batch::elementOfSlice(Expression slice, const Modes &modes) {
  const Shape shape = probe(slice).value_or(Shape());
  Expression outer{.kind = Kind::Slice, .range = slice.range, .operands = {{}}};
  auto extent = shape.extents.begin();
  auto mode = modes.begin();
  for (Expression &subscript : llvm::drop_begin(slice.operands))
    if (isIndex(subscript)) {
      outer.operands.push_back(
          std::exchange(subscript, {.kind = Kind::Range, .range = subscript.range}));
    } else if (subscript.kind == Kind::Range && (extent++)->isOne()) {
      outer.operands.push_back({Kind::Number, slice.range, 1});
    } else if (subscript.kind == Kind::Range) {
      outer.operands.push_back({.kind = Kind::Name, .range = slice.range, .name = (mode++)->text});
    }
  outer.operands.front() = std::move(slice);
  separateIndices(outer);
  return outer;
}

/// As brackets pair up, a factor's rows meet the columns of the nearest factor that still has some
/// open. What is left open belongs to the result.
Expression Batch::elementOfProduct(const Expression &product, const Modes &modes) {
  const auto dot = llvm::find_if(llvm::reverse(product.operators), [](Operator op) {
    return op == Operator::ElementTimes || op == Operator::ElementDivide;
  });
  const size_t head = dot == product.operators.rend() ? 0 : product.operators.rend() - dot - 1;
  Expression result = product;
  if (head > 0 && head + 1 == product.operands.size()) {
    result.operands.pop_back();
    result.operators.pop_back();
    result.operands = {elementOrScalar(result, modes),
                       elementOrScalar(product.operands.back(), modes)};
    result.operators = {Operator::Times, isDivision(*dot) ? Operator::Divide : Operator::Times};
    return result;
  }
  if (head > 0) {
    Expression leading = product;
    leading.operands.resize(head + 1);
    leading.operators.resize(head + 1);
    result.operands.erase(result.operands.begin(), result.operands.begin() + head);
    result.operators.erase(result.operators.begin(), result.operators.begin() + head);
    result.operands.front() = std::move(leading);
    result.operators.front() = Operator::Times;
  }

  std::vector<Modes> own(result.operands.size());
  std::vector<size_t> open;
  Modes inner;
  for (const auto &[position, factor] : llvm::enumerate(result.operands)) {
    const Shape shape = probe(factor).value_or(Shape());
    if (shape.rank() > 2) {
      own[position] = modes;
      continue;
    }
    if (!shape.rowCount().isOne() && open.empty()) {
      own[position].push_back(modes.front());
    } else if (!shape.rowCount().isOne()) {
      inner.push_back(makeIndex(factor.range));
      own[position].push_back(inner.back());
      own[open.back()].push_back(inner.back());
      open.pop_back();
    }
    if (!shape.columnCount().isOne())
      open.push_back(position);
  }
  if (!open.empty())
    own[open.back()].push_back(modes.back());
  for (const auto &[factor, indices] : llvm::zip_equal(result.operands, own))
    factor = element(factor, indices);
  return sumOver(inner, std::move(result));
}

Expression Batch::nameSums(Expression closed) {
  if (closed.kind == Kind::Summation && hasBatch(closed))
    return evaluator.name(evaluateWhole(closed, *this).at(closed.range));
  for (Expression &operand : closed.operands)
    operand = nameSums(std::move(operand));
  return closed;
}

Expression Batch::computeInLoops(const Expression &expression, const Modes &modes) {
  const std::optional<Shape> shape = probe(expression);
  if (!shape)
    return {};
  const Names free = namesIn(expression);
  if (free.empty())
    return elementOfWhole(nameSums(expression), *shape, modes);
  // In the order in which the operands have them, so that the last is the slowest.
  Indices indices;
  for (const Index &index : llvm::concat<const Index>(extents, left))
    if (free.contains(index.name) && !findIndex(indices, index.name))
      indices.push_back(index);
  if (indices.size() < free.size()) {
    diagnostics.error(expression.range, "no operand gives each index here an extent");
    return {};
  }

  IrBuilder &builder = algebra.getBuilder();
  LoopVariables &loops = operands.loops;
  Symbol results{
      .operand = {.name = "batch", .range = expression.range, .shape = {shape->extents}}};
  while (operands.find(results.operand.name) || loops.assigns(results.operand.name))
    results.operand.name += "_";
  Region region{.shape = *shape, .label = results.operand.name + "[", .range = expression.range};
  for (const Extent &extent : shape->extents) {
    region.spans.push_back({Extent{0}, extent});
    region.label += ":,";
  }
  Modes names;
  for (const Index &index : indices) {
    results.operand.shape.extents.push_back(index.extent);
    names.push_back({index.name, index.range});
    region.label += index.name + (&index == &indices.back() ? "]" : ",");
  }
  results.value = builder.zero(results.operand.shape, expression.range);
  for (const Index &index : llvm::reverse(indices))
    loops.enter({index.extent, expression.range, {results.operand.name}, index.name, true});
  for (const Index &index : indices)
    region.spans.push_back({*loops.findIndex(index.name) - Extent(), Extent(), /*step=*/0});
  Expression one = expression;
  bind(one, &free);
  const Value part = evaluateWhole(one, *this);
  loops.beforeRead(results);
  if (part)
    results.value = replacePart(builder, results.value, region, part);
  for (size_t depth = 0; depth < indices.size(); ++depth)
    loops.leave({});
  if (!part)
    return {};
  return elementOfWhole(evaluator.name(results.value.at(expression.range)), *shape, modes, names);
}

Value evaluateWhole(const Expression &expression, const Context &context, const Wanted &wanted) {
  if (!hasBatch(expression))
    return hasIndices(expression)
               ? evaluateWithIndices({.target = {"", expression.range}, .value = expression},
                                     context)
               : context.evaluator.evaluate(expression, wanted);
  Batch batch(context, expression, {}, {});
  const std::optional<Shape> shape = batch.findShape();
  if (!shape)
    return {};
  ast::Assignment assignment{.target = {"", expression.range}};
  assignment.indices.emplace();
  std::vector<ast::Name> modes;
  for (const Extent &extent : shape->extents) {
    assignment.indices->push_back(batch.makeIndex(expression.range));
    if (!extent.isOne())
      modes.push_back(assignment.indices->back());
  }
  assignment.value = batch.getElement(modes);
  return context.algebra.getBuilder()
      .recast(evaluateWithIndices(assignment, context, &*shape), *shape)
      .at(expression.range);
}

} // namespace texc::frontend
