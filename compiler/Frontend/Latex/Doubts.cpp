#include "compiler/Frontend/Latex/Doubts.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;

struct Subscript {
  ast::Name index;
  std::string array;
};

/// The indices of operands' elements, but for those that a `\sum` binds.
void collectSubscripts(const Expression &expression, const Names &bound,
                       std::vector<Subscript> &subscripts) {
  if (expression.kind == Expression::Kind::Indexed &&
      expression.operands.front().kind == Expression::Kind::Name)
    for (const ast::Name &index : expression.indices)
      if (!bound.contains(index.text))
        subscripts.push_back({index, expression.operands.front().name});
  const Names inner =
      isMark(expression, marks::sum) ? unite(bound, toNames(expression.indices)) : bound;
  for (const Expression &operand : getBody(expression))
    collectSubscripts(operand, inner, subscripts);
}

/// Such as `k` and `r` are indices as often as sizes.
bool usuallyCounts(const std::string &letter) {
  return llvm::is_contained({"n", "m", "d"}, letter) || llvm::isUpper(letter.front());
}

} // namespace

void refuseSweep(const ast::Assignment &assignment) {
  if (!assignment.indices)
    return;
  const auto findTarget = [&](const Expression &expression) {
    const Expression *found = nullptr;
    expression.walk([&](const Expression &part) {
      if (part.kind == Expression::Kind::Name && part.name == assignment.target.text)
        found = &part;
    });
    return found;
  };
  const auto hasLeftIndex = [&](const Expression &part) {
    return llvm::any_of(namesIn(part),
                        [&](auto &name) { return contains(*assignment.indices, name); });
  };
  assignment.value.walk([&](const Expression &part) {
    const Expression *order =
        isMark(part, marks::sum) ? findExtra(part, Expression::Kind::Condition) : nullptr;
    const bool isOrdered = order && order->name != "!=" && hasLeftIndex(*order);
    const bool isShifted = !part.indices.empty() && !part.operands.empty() &&
                           !isMark(part, marks::sum) &&
                           part.operands[0].kind == Expression::Kind::Slice && hasLeftIndex(part);
    if (const Expression *read = isOrdered || isShifted ? findTarget(part) : nullptr)
      throw Refusal{
          read->range,
          fmt::format("this may read the old `{}` or the new one; to go step by step, put "
                      "a loop such as `% texc: for {} = 2:n {{` around the equation",
                      read->name, assignment.indices->front().text)};
  });
}

void refuseSizeAsIndex(const ast::Assignment &assignment, llvm::ArrayRef<IndexRange> conditions,
                       const Scope &scope) {
  Names listed;
  for (const IndexRange &condition : conditions)
    listed.merge(toNames(condition.indices));
  const auto &[target, range] = assignment.target;
  std::vector<Subscript> subscripts;
  collectSubscripts(makeIndexed(makeOperand(target, range),
                                assignment.indices.value_or(std::vector<ast::Name>()), range),
                    listed, subscripts);
  collectSubscripts(assignment.value, listed, subscripts);
  Names sizes;
  for (const auto &[index, array] : subscripts)
    if (scope.isSize(index.text) && !scope.isIndex(index.text))
      sizes.insert(index.text);
  // As in `C_{mn} = A_{mk} B_{kn}`, where the sizes are named after the indices.
  if (sizes.size() != 1 || !usuallyCounts(*sizes.begin()))
    return;
  const auto &[index, array] = *llvm::find_if(
      subscripts, [&](const Subscript &own) { return sizes.contains(own.index.text); });
  std::string capital = array;
  capital.front() = llvm::toUpper(capital.front());
  throw Refusal{
      index.range,
      fmt::format("`{0}` is a size, so it may be the last position here, or an index; for "
                  "the position add `% texc: elements {1}`, and for an index give the "
                  "size another name",
                  index.text,
                  capital != array && scope.isOperand(capital) ? array + " of " + capital : array)};
}

} // namespace texc::frontend::latex
