#include "compiler/Frontend/Latex/Extents.h"

#include "compiler/Frontend/Latex/IndexRanges.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

class ExtentChecker {
public:
  ExtentChecker(const ast::Assignment &assignment, Scope &scope) : scope(scope) {
    const std::optional<Shape> shape = scope.findShape(assignment.target.text);
    if (!shape || !assignment.indices)
      return;
    checkSpaces(*assignment.indices, *shape, assignment.target.range);
    for (const auto &[index, extent] : llvm::zip(*assignment.indices, shape->extents))
      left.emplace(index.text, extent);
  }

  void check(Expression &expression) {
    if (isMark(expression, marks::delta))
      return replaceDelta(expression);
    enclosing.push_back(&expression);
    for (Expression &operand : getBody(expression))
      check(operand);
    enclosing.pop_back();
    if (expression.kind == Kind::Indexed)
      checkSpaces(expression.indices, scope.evaluate(expression.operands[0]), expression.range);
    if (!isMark(expression, marks::sum))
      return;
    for (const ast::Name &index : expression.indices) {
      const std::optional<Extent> whole = findInOperands(expression.operands[0], index.text);
      if (!whole)
        throw Refusal{index.range,
                      fmt::format("nothing in this sum has the index `{}`", index.text)};
      if (const std::optional<Extent> limit = getLimit(expression))
        IndexRange{{}, limit, expression.operands[1].range}.requireWhole(index, *whole);
    }
  }

private:
  /// On the page, `f_{ii}` with an occupied `i` is a block of `f`, and not all of it.
  void checkSpaces(ArrayRef<ast::Name> indices, const Shape &shape, SMRange element) const {
    for (const auto &[index, extent] : llvm::zip(indices, shape.extents))
      if (const std::optional<Extent> declared = scope.findExtent(index.text);
          scope.isIndex(index.text) && declared && *declared != extent)
        throw Refusal{index.range,
                      fmt::format("`{}` is declared to be {}, but is {} in {}; use another letter, "
                                  "or make the block an operand of its own",
                                  index.text, declared->str(), extent.str(), quote(element))};
  }

  std::optional<Extent> getLimit(const Expression &sum) const {
    if (sum.operands.size() < 2)
      return {};
    const Expression &limit = sum.operands[1];
    return limit.kind == Kind::Name ? scope.findSize(limit.name)
                                    : Extent{static_cast<int64_t>(limit.number)};
  }

  std::optional<Extent> findInOperands(const Expression &expression,
                                       const std::string &name) const {
    if (isMark(expression, marks::sum) && contains(expression.indices, name))
      return {};
    if (expression.kind == Kind::Indexed)
      for (const auto &[position, index] : llvm::enumerate(expression.indices))
        if (index.text == name)
          return scope.evaluate(expression.operands[0]).extents[position];
    for (const Expression &operand : getBody(expression))
      if (std::optional<Extent> extent = findInOperands(operand, name))
        return extent;
    return {};
  }

  std::optional<Extent> findExtent(const std::string &name) const {
    if (scope.isIndex(name))
      return scope.findExtent(name);
    for (const Expression *outer : llvm::reverse(enclosing)) {
      if (isMark(*outer, marks::sum) && contains(outer->indices, name))
        return getLimit(*outer) ? getLimit(*outer) : scope.findExtent(name);
      if (std::optional<Extent> extent = findInOperands(*outer, name))
        return extent;
    }
    const auto found = left.find(name);
    return found != left.end() ? found->second : scope.findExtent(name);
  }

  /// Two spaces may be disjoint, or one may lie anywhere in the other, even if their sizes agree.
  void replaceDelta(Expression &delta) {
    const std::string &first = delta.indices[0].text, &second = delta.indices[1].text;
    const std::optional<Extent> rows = findExtent(first), columns = findExtent(second);
    const std::optional<Extent> extent = rows ? rows : columns;
    if (!extent || extent->getFactors().size() > 1)
      throw Refusal{delta.range, fmt::format("nothing gives {} a size; add `Index {}, {} in n`",
                                             quote(delta.range), first, second)};
    const std::string one = scope.findSpace(first), other = scope.findSpace(second);
    const bool hasSpaces = !one.empty() && !other.empty();
    if ((hasSpaces && one != other) || (rows && columns && *rows != *columns))
      throw Refusal{delta.range,
                    fmt::format("in {}, `{}` runs over {} and `{}` over {}, and nothing says which "
                                "of their values are the same; declare a matrix that does",
                                quote(delta.range), first, hasSpaces ? one : rows->str(), second,
                                hasSpaces ? other : columns->str())};
    delta = makeIndexed(makeOperand(scope.nameIdentity(*extent), delta.range), delta.indices,
                        delta.range);
  }

  Scope &scope;
  std::map<std::string, Extent> left;
  std::vector<const Expression *> enclosing;
};

} // namespace

void settleExtents(ast::Assignment &assignment, Scope &scope) {
  ExtentChecker(assignment, scope).check(assignment.value);
}

} // namespace texc::frontend::latex
