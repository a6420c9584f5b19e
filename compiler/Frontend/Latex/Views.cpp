#include "compiler/Frontend/Latex/Views.h"

#include "compiler/Frontend/Latex/Parts.h"
#include "compiler/Frontend/Plain/Printer.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

bool binds(const Expression &expression, const std::string &index) {
  return isMark(expression, marks::sum) && contains(expression.indices, index);
}

std::optional<Position> findShift(const Expression &slice, const Expression &subscript,
                                  const std::string &index) {
  bool hasIndex = false;
  subscript.walk([&](const Expression &part) { hasIndex |= part.name == index; });
  if (!hasIndex)
    return {};
  Position shift = subscript.kind == Kind::Range
                       ? Position::of(index)
                       : Position::of(subscript).plus(Position::of(index), -1);
  if (llvm::any_of(slice.indices, [&](auto &own) { return shift.terms.contains(own.text); }))
    throw Refusal{subscript.range, fmt::format("an index may only be shifted by numbers and sizes, "
                                               "but here it stands in {}",
                                               quote(subscript.range))};
  return shift;
}

/// The operand of which `expression` is a view, or nothing.
std::string findArray(const Expression &expression) {
  if (expression.kind == Kind::Slice)
    return findArray(expression.operands.front());
  return expression.kind == Kind::Name ? expression.name : "";
}

void checkBounds(const Use &use, const Position &first, const Position &last, const Scope &scope) {
  const Expression &element = *use.element;
  if (first.findValue(scope).value_or(1) < 1)
    refuseEarlyPosition(element.range, use.array, scope);
  const Position excess = last.plus(Position::of(use.extent), -1);
  // Nothing says that one run-time size is less than another.
  const bool hasOtherSize = llvm::any_of(excess.terms, [&](auto &term) {
    return term.second > 0 && scope.findSize(term.first).value_or(Extent()).isRuntime;
  });
  if (excess.findValue(scope).value_or(0) > 0 ||
      (hasOtherSize && use.extent.isRuntime && scope.isSize(use.extent.name)))
    throw Refusal{element.range,
                  fmt::format("the limits take {} to `{}`, but that extent is {}",
                              quote(element.range), printPlain(last.spell(element.range)),
                              use.extent.str())};
}

void takeView(const Use &use, const std::string &index, const Limits &limits, Scope &scope) {
  Expression &element = *use.element;
  Expression &base = element.operands.front();
  const SMRange range = element.range;
  const Position shift = use.shift.plus(1 - use.origin);
  if (limits.isOpen() && use.isShifted())
    throw Refusal{range, fmt::format("the sum over `{}` needs both its limits, since {} is shifted",
                                     index, quote(range))};
  if (limits.last.plus(limits.first, -1).findValue(scope).value_or(0) < -1 ||
      (limits.last.terms.empty() && !limits.first.terms.empty()))
    throw Refusal{range, fmt::format("the limits of `{}` run downwards, which may mean no terms or "
                                     "all of them",
                                     index)};
  const Position first = limits.first.plus(shift);
  const Position last = limits.isOpen() ? limits.last : limits.last.plus(shift);
  checkBounds(use, first, last, scope);
  if (element.kind == Kind::Slice)
    element.operands[use.mode + 1] = makeOperand(index, range);
  if (first == Position{1} && Limits{first, last}.cover(use.extent, scope))
    return;
  const size_t rank = scope.evaluate(base).rank();
  const bool isView = base.kind == Kind::Slice && base.operands.size() == rank + 1 &&
                      base.operands[use.mode + 1].kind == Kind::Range &&
                      base.operands[use.mode + 1].operands.empty();
  if (!isView) {
    base = {.kind = Kind::Slice, .range = range, .operands = {base}};
    base.operands.resize(rank + 1, makeColon(range));
  }
  base.operands[use.mode + 1] = makeRange(first, last, range);
}

void shiftWithin(Expression &expression, const std::string &index, const Position &first) {
  if (expression.kind == Kind::Position && contains(expression.indices, index)) {
    const Expression position = expression;
    expression = Position::of(index).plus(first).plus(-1).spell(position.range);
    rewrite(expression, [&](Expression &part) { part = part.name == index ? position : part; });
    return;
  }
  if (!binds(expression, index))
    for (Expression &operand : expression.operands)
      shiftWithin(operand, index, first);
}

} // namespace

std::vector<Use> findUses(Expression &expression, const std::string &index, Scope &scope) {
  std::vector<Use> uses;
  if (binds(expression, index))
    return uses;
  if ((expression.kind == Kind::Indexed || expression.kind == Kind::Slice) &&
      contains(expression.indices, index)) {
    const Shape shape = scope.evaluate(expression.operands.front());
    const std::string array = findArray(expression.operands.front());
    const bool isSlice = expression.kind == Kind::Slice;
    const size_t count = isSlice ? expression.operands.size() - 1 : expression.indices.size();
    for (size_t mode = 0; mode < std::min(count, shape.rank()); ++mode) {
      const std::optional<Position> shift =
          isSlice ? findShift(expression, expression.operands[mode + 1], index)
          : expression.indices[mode].text == index ? std::optional(Position())
                                                   : std::nullopt;
      if (shift)
        uses.push_back({&expression, mode, shape.extents[mode], *shift, array,
                        scope.sequences.getOrigin(array)});
    }
  }
  for (Expression &operand : getBody(expression))
    llvm::append_range(uses, findUses(operand, index, scope));
  return uses;
}

void narrow(Expression &body, const std::string &index, const Limits &limits, Scope &scope) {
  const std::vector<Use> uses =
      findUses(binds(body, index) ? body.operands.front() : body, index, scope);
  // An element within the operand of another comes later, and moves when that is replaced.
  for (const Use &use : llvm::reverse(uses))
    takeView(use, index, limits, scope);
  shiftValues(body, index, limits.first);
}

const Expression *findValue(const Expression &body, const std::string &index) {
  if (body.kind == Kind::Position)
    return contains(body.indices, index) ? &body : nullptr;
  const bool comparesIndices =
      body.kind == Kind::Condition &&
      llvm::all_of(body.operands, [](auto &side) { return side.kind == Kind::Position; });
  if (!comparesIndices && !binds(body, index))
    for (const Expression &operand : body.operands)
      if (const Expression *found = findValue(operand, index))
        return found;
  return nullptr;
}

void shiftValues(Expression &body, const std::string &index, const Position &first) {
  if (first == Position{1})
    return;
  if (!binds(body, index))
    return shiftWithin(body, index, first);
  for (Expression &operand : body.operands)
    shiftWithin(operand, index, first);
}

} // namespace texc::frontend::latex
