#include "compiler/Frontend/Latex/Statements.h"

#include "compiler/Frontend/Latex/IndexRanges.h"
#include "compiler/Frontend/Latex/Readings.h"
#include "compiler/Frontend/Latex/Summation.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;

Row chooseSide(const Equation &equation) {
  llvm::ArrayRef<Clause::Side> sides = equation.clause.sides;
  // `\in \mathbb{R}^n` after a formula only gives its shape.
  if (const auto &[relation, set] = sides.back();
      relation.is("\\in") && set.size() == 1 && set.front().text == "R")
    sides = sides.drop_back();
  size_t number = 1;
  if (equation.side) {
    if (equation.side->argument.getAsInteger(10, number) || number == 0 || number > sides.size())
      throw Refusal{equation.side->range,
                    fmt::format("expected a number from 1 to {}, the right sides of the equation",
                                sides.size())};
  } else if (sides.size() > 1) {
    throw Refusal{
        sides[1].relation.range,
        fmt::format("this equation has {0} right sides; choose one, as with `% texc: side "
                    "{0}`",
                    sides.size())};
  }
  for (const Clause::Side &side : sides.take_front(number).drop_front())
    if (!side.relation.isOneOf({"=", "=:"}))
      throw Refusal{side.relation.range, "the side that is chosen must be equal to the left one"};
  if (sides[number - 1].atoms.empty())
    throw Refusal{sides[number - 1].relation.range, "this equation has no right side"};
  return sides[number - 1].atoms;
}

/// Refuses a condition that leaves out some values of an index. One on a letter that has turned out
/// to be a label, as in `k = 1, 2, \dots`, only says that the step is repeated.
void checkCondition(const Clause &condition, const ast::Assignment &assignment, Scope &scope) {
  if (condition.left.front().kind == Atom::Kind::Word && !scope.isIndex(condition.left[0].text))
    throw Refusal{condition.range, "an equation that holds only on a condition cannot be compiled"};
  std::map<std::string, std::optional<Extent>> extents;
  const auto add = [&](llvm::ArrayRef<ast::Name> indices, const std::optional<Shape> &shape) {
    for (const auto &[position, index] : llvm::enumerate(indices))
      if (std::optional<Extent> &extent = extents[index.text]; shape && !extent)
        extent = shape->extents[position];
  };
  if (assignment.indices)
    add(*assignment.indices, scope.findShape(assignment.target.text));
  assignment.value.walk([&](const Expression &part) {
    if (part.kind == Expression::Kind::Indexed)
      add(part.indices, scope.evaluate(part.operands.front()));
  });
  Atoms row = condition.left;
  for (const Clause::Side &side : condition.sides) {
    row.push_back(side.relation);
    llvm::append_range(row, side.atoms);
  }
  if (llvm::none_of(row, [&](const Atom &atom) {
        const auto index = readIndices(atom, scope);
        return index && !index->empty() && extents.contains(index->front().text);
      }))
    return;
  const IndexRange range = readIndexRange(row, {}, condition.range, scope);
  for (const ast::Name &index : range.indices)
    if (const std::optional<Extent> &whole = extents[index.text])
      range.requireWhole(index, *whole);
}

} // namespace

ast::Assignment readLeftSide(const Equation &equation, Scope &scope) {
  const SMRange range = getRange(equation.clause.left);
  scope.looks.clear();
  Reference target = *equation.target;
  // Selection came before any equation gave an announced name its shape.
  target.isNew &= !scope.hasValue(target.name) && !target.indices.empty();
  ast::Assignment assignment{.target = {settleName(target, range, scope), range}};
  assignment.isLet = scope.isIntermediate(target.name);
  if (!target.indices.empty())
    assignment.indices = target.indices;
  return assignment;
}

std::vector<ast::Assignment> readEquation(const Equation &equation, ast::Assignment assignment,
                                          Scope &scope, const Notations &notations) {
  equation.display->refuseIfInDoubt(equation.clause.range, assignment.target.range);
  const std::vector<ast::Name> indices = assignment.indices.value_or(std::vector<ast::Name>());
  const Formula formula = parseFormula(chooseSide(equation), toNames(indices), scope, notations);

  const std::optional<Shape> shape = scope.findShape(assignment.target.text);
  const Atom &relation = equation.clause.sides.front().relation;
  if (formula.node.kind == Expression::Kind::Number && formula.node.number == 0 && shape &&
      shape->rank() > 0 && indices.empty() && !relation.isOneOf({"+=", "-="})) {
    assignment.indices.emplace();
    for (size_t mode = 1; mode <= shape->rank(); ++mode)
      assignment.indices->push_back(
          scope.makeIndex(fmt::format("i_{}", mode), assignment.target.range));
  }
  assignment.value = chooseReading(formula, assignment, scope);
  for (const Clause &condition : equation.conditions)
    checkCondition(condition, assignment, scope);
  if (relation.isOneOf({"+=", "-="})) {
    const auto &[name, range] = assignment.target;
    assignment.value = {
        .kind = Expression::Kind::Sum,
        .range = equation.clause.range,
        .operands = {makeIndexed(makeOperand(name, range), indices, range), assignment.value},
        .operators = {ast::Operator::Plus,
                      relation.is("+=") ? ast::Operator::Plus : ast::Operator::Minus}};
  }
  return lowerSums(std::move(assignment), scope);
}

} // namespace texc::frontend::latex
