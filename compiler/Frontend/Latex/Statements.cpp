#include "compiler/Frontend/Latex/Statements.h"

#include "compiler/Frontend/Latex/Doubts.h"
#include "compiler/Frontend/Latex/Factors.h"
#include "compiler/Frontend/Latex/Layouts.h"
#include "compiler/Frontend/Latex/Parts.h"
#include "compiler/Frontend/Latex/Regrouping.h"
#include "compiler/Frontend/Latex/Summation.h"
#include "compiler/Frontend/Latex/Unknowns.h"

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
    if (!side.relation.isOneOf({"=", "=:", "\\approx", "\\simeq"}) &&
        !(equation.isAssigned && side.relation.is("\\propto")))
      throw Refusal{side.relation.range, "the side that is chosen must be equal to the left one"};
  if (sides[number - 1].atoms.empty())
    throw Refusal{sides[number - 1].relation.range, "this equation has no right side"};
  return sides[number - 1].atoms;
}

/// One on a letter that has turned out to be a label, as in `k = 1, 2, \dots`, only says that the
/// step is repeated.
std::optional<IndexRange> readCondition(const Clause &condition, const Names &indices,
                                        Scope &scope) {
  if (condition.left.front().kind == Atom::Kind::Word && !scope.isIndex(condition.left[0].text))
    throw Refusal{condition.range, "an equation that holds only on a condition cannot be compiled"};
  const Atoms row = condition.join();
  if (llvm::none_of(row, [&](const Atom &atom) {
        const auto index = readIndices(atom, scope);
        return index && !index->empty() && indices.contains(index->front().text);
      }))
    return {};
  return readIndexRange(row, {}, condition.range, scope, {});
}

/// Makes the equation the definition of its left side, which may be a function.
void define(const Equation &equation, Row right, Scope &scope) {
  const LeftSide &left = *equation.left;
  if (left.unknown.arguments.empty() && !scope.functions.contains(left.target.name))
    return;
  UserFunction &function = scope.functions[left.target.name];
  const bool isWhole = left.isOutright() && !left.unknown.arguments.empty() &&
                       equation.conditions.empty() &&
                       equation.clause.sides.front().relation.isOneOf({"=", "\\leftarrow"});
  function = {left.unknown.arguments.empty() ? function.parameters : left.unknown.arguments,
              isWhole ? right.vec() : Atoms()};
}

Sides readSides(const Equation &equation, const ast::Assignment &assignment, Row right,
                Scope &scope, const Notations &notations) {
  const LeftSide &left = *equation.left;
  const Names indices = toNames(left.target.indices);
  Sides sides{assignment, {}, {}, {}, {}};
  if (left.isPart)
    sides.part = readPart(left.unknown, {}, nullptr, scope, {indices, true, /*isLeftSide=*/true});
  else if (!left.unknown.isName())
    sides.shape = measureBlocks(left.unknown, scope);
  else
    sides.shape = assignment.indices ? Shape() : scope.findShape(assignment.target.text);
  sides.right = parseFormula(right, {indices, sides.shape == Shape()}, scope, notations);
  sides.right = isolate(left, std::move(sides.right), scope, notations);
  Names used = indices;
  sides.right.walk([&](const Formula &part) { used.merge(toNames(part.node.indices)); });
  for (const Clause &condition : equation.conditions)
    if (std::optional<IndexRange> range = readCondition(condition, used, scope))
      sides.conditions.push_back(std::move(*range));
  return sides;
}

/// A number is a value for each element of the target.
void spreadZero(Sides &sides, const Atom &relation, Scope &scope) {
  const Expression &right = sides.right.node;
  if (right.kind != Expression::Kind::Number || right.number != 0 ||
      relation.isOneOf({"+=", "-="}) || !sides.shape || sides.shape->rank() == 0)
    return;
  sides.assignment.indices.emplace();
  for (size_t mode = 1; mode <= sides.shape->rank(); ++mode)
    sides.assignment.indices->push_back(
        scope.makeIndex(fmt::format("i_{}", mode), sides.assignment.target.range));
  sides.shape = Shape();
}

/// The call has no one shape, so only its arguments are read.
ast::Assignment readFactorization(const LeftSide &left, ast::Assignment assignment,
                                  const Formula &call, Scope &scope) {
  if (call.kind != Formula::Kind::Exact || call.node.kind != Expression::Kind::Call ||
      !llvm::is_contained({"qr", "eigh", "svd"}, call.node.name))
    throw Refusal{call.node.range,
                  "several operands need one call that gives them all, as in `Q, R "
                  "= \\operatorname{qr}(A)`"};
  assignment.moreTargets = left.moreTargets;
  // The others would be lost, while one output too many is not.
  assignment.isLet &= llvm::all_of(left.moreTargets,
                                   [&](auto &target) { return scope.isIntermediate(target.text); });
  assignment.value = call.node;
  for (const Formula &argument : call.operands)
    assignment.value.operands.push_back(
        chooseLayout({{.target = {"", argument.node.range}}, {}, {}, argument, {}}, scope).value);
  return assignment;
}

/// Whether a `t` stands in a subscript, or as in `x^{(t)}`.
bool hasStep(Row row) {
  const auto isStep = [](const Script &script) {
    return (!script.isUpper || script.atoms.front().is("(")) &&
           llvm::any_of(script.atoms, [](const Atom &part) {
             return part.kind == Atom::Kind::Letter && part.text == "t";
           });
  };
  return llvm::any_of(row, [&](const Atom &atom) {
    return llvm::any_of(atom.scripts, isStep) || llvm::any_of(atom.parts, hasStep);
  });
}

void addOldValue(ast::Assignment &assignment, const Atom &relation, SMRange equation) {
  const auto &[name, range] = assignment.target;
  Expression old = makeIndexed(makeOperand(name, range),
                               assignment.indices.value_or(std::vector<ast::Name>()), range);
  if (!assignment.subscripts.empty()) {
    old = {.kind = Expression::Kind::Slice,
           .range = range,
           .indices = old.indices,
           .operands = {makeOperand(name, range)}};
    llvm::append_range(old.operands, assignment.subscripts);
  }
  assignment.value = {.kind = Expression::Kind::Sum,
                      .range = equation,
                      .operands = {std::move(old), assignment.value},
                      .operators = {ast::Operator::Plus, relation.is("+=") ? ast::Operator::Plus
                                                                           : ast::Operator::Minus}};
}

} // namespace

ast::Assignment readLeftSide(const Equation &equation, Scope &scope) {
  const LeftSide &left = *equation.left;
  const SMRange range = equation.solve ? left.unknown.range : getRange(equation.clause.left);
  scope.looks.clear();
  scope.target = left.target.name;
  scope.indexLetters = findIndexLetters(equation, scope);
  scope.hasStep = hasStep(equation.clause.join());
  Reference target = left.target;
  // Selection came before any equation gave an announced name its shape.
  target.isNew &= !scope.hasValue(target.name) && !target.indices.empty();
  const bool isName = left.unknown.isName() && !left.isPart;
  ast::Assignment assignment{
      .target = {isName ? settleName(target, range, scope) : target.name, range}};
  assignment.isLet = scope.isIntermediate(target.name);
  if (!target.indices.empty())
    assignment.indices = target.indices;
  return assignment;
}

std::vector<ast::Assignment> readEquation(const Equation &equation, ast::Assignment assignment,
                                          Scope &scope, const Notations &notations) {
  equation.display->refuseIfInDoubt(equation.clause.range, assignment.target.range);
  const Row right = chooseSide(equation);
  if (equation.solve && mentions(regroupNames(right, scope), assignment.target.text, scope) &&
      !equation.left->isPart)
    throw Refusal{getRange(right), fmt::format("`{}` cannot be solved for, since it stands on both "
                                               "sides",
                                               assignment.target.text)};
  define(equation, right, scope);
  const bool hasBlocks = equation.left->unknown.kind == Atom::Kind::Environment;
  const Atom &relation = equation.clause.sides.front().relation;
  if (relation.isOneOf({"+=", "-="}) && !equation.left->isOutright() && !equation.left->isPart)
    throw Refusal{relation.range, fmt::format("`{}` needs one operand on its left", relation.text)};
  if (hasBlocks)
    assignment = {.target = {scope.makeName("whole", /*isNumbered=*/true), assignment.target.range},
                  .isLet = true};
  Sides sides = readSides(equation, assignment, right, scope, notations);
  if (!equation.left->moreTargets.empty())
    return lowerSums(readFactorization(*equation.left, assignment, sides.right, scope), scope);
  if (!hasBlocks)
    spreadZero(sides, relation, scope);
  assignment = chooseLayout(sides, scope);
  refuseSweep(assignment);
  refuseSizeAsIndex(assignment, sides.conditions, scope);
  if (relation.isOneOf({"+=", "-="}))
    addOldValue(assignment, relation, equation.clause.range);
  const std::string whole = assignment.target.text;
  std::vector<ast::Assignment> statements = lowerSums(std::move(assignment), scope);
  if (hasBlocks)
    llvm::append_range(statements, assignBlocks(equation.left->unknown, whole, scope));
  return statements;
}

} // namespace texc::frontend::latex
