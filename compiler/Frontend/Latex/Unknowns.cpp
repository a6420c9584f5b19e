#include "compiler/Frontend/Latex/Unknowns.h"

#include "compiler/Frontend/Latex/Factors.h"
#include "compiler/Frontend/Latex/Positions.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Formula::Kind;

Formula undo(const Operation &operation, Formula value, SMRange unknown) {
  const Expression node{.range = value.node.range};
  if (operation.kind == Operation::Kind::Transpose)
    return wrap(Kind::Transpose, node, std::move(value));
  if (operation.kind == Operation::Kind::Power && operation.exponent == -1)
    return wrap(Kind::Inverse, node, std::move(value));
  throw Refusal{unknown, fmt::format("{} has no one solution; to make it a name, declare it with "
                                     "its superscript, as `sigma_2` for `\\sigma^2`",
                                     quote(unknown))};
}

Formula factorize(const LeftSide &left, Formula product, const Scope &scope) {
  const bool isLower = left.factor == LeftSide::Factor::Lower;
  const std::string &name = left.target.name;
  if (scope.isZero(name, !isLower) && !scope.isZero(name, isLower))
    throw Refusal{left.unknown.range, fmt::format("`{}` is declared to be the other triangle than "
                                                  "that of a Cholesky factor",
                                                  name)};
  const SMRange range = product.node.range;
  Formula factor = wrap(Kind::Exact, makeCall("chol", range, {}), std::move(product));
  return isLower ? factor : wrap(Kind::Transpose, {.range = range}, std::move(factor));
}

/// The rows of each row of blocks, or the columns of each column.
std::vector<Position> measure(const Atom &matrix, bool ofRows, const Scope &scope) {
  const std::vector<std::vector<std::string>> names = *nameBlocks(matrix, scope);
  std::vector<Position> sizes(ofRows ? names.size() : names.front().size());
  for (const auto &[row, line] : llvm::enumerate(names))
    for (const auto &[column, name] : llvm::enumerate(line))
      if (const std::optional<Shape> shape = scope.findShape(name))
        sizes[ofRows ? row : column] =
            Position::of(ofRows ? shape->rowCount() : shape->columnCount());
      else if (!name.empty())
        throw Refusal{matrix.range, fmt::format("`{}` must be declared with its shape, since it is "
                                                "one block of a left side",
                                                name)};
  return sizes;
}

/// The subscript for block `number`. It is one position if the block lacks that dimension.
Expression locate(llvm::ArrayRef<Position> sizes, size_t number, bool hasDimension, SMRange range) {
  Position start;
  for (const Position &size : sizes.take_front(number))
    start = start.plus(size);
  if (!hasDimension)
    return start.plus(1).spell(range);
  return sizes.size() == 1 ? makeColon(range)
                           : makeRange(start.plus(1), start.plus(sizes[number]), range);
}

} // namespace

Formula isolate(const LeftSide &left, Formula right, Scope &scope, const Notations &notations) {
  const Expression node{.range = right.node.range};
  for (const auto &[factors, kind] :
       {std::pair(Row(left.before), Kind::SolvedLeft), {Row(left.after), Kind::SolvedRight}}) {
    if (factors.empty())
      continue;
    Formula factor =
        spell(factors) == "-"
            ? makeNumber(-1, factors.front().range)
            : parseFormula(factors, {toNames(left.target.indices), false}, scope, notations);
    factor.walk([&](const Formula &part) {
      for (const ast::Name &index : part.node.indices)
        if (!left.target.indices.empty() && !contains(left.target.indices, index.text))
          throw Refusal{index.range, "this may be a system of equations; write it in matrix "
                                     "notation to have it solved"};
    });
    right = {kind, node, {std::move(factor), std::move(right)}};
  }
  const std::vector<Operation> operations = *readOperations(left.operations);
  for (const Operation &operation : llvm::reverse(operations))
    right = undo(operation, std::move(right), left.unknown.range);
  return left.factor == LeftSide::Factor::None ? right : factorize(left, std::move(right), scope);
}

Shape measureBlocks(const Atom &matrix, Scope &scope) {
  const auto add = [&](bool ofRows) -> std::optional<Extent> {
    Position total;
    for (const Position &size : measure(matrix, ofRows, scope))
      total = total.plus(size);
    return total == Position{1} ? std::nullopt : scope.evaluateSize(total.spell(matrix.range));
  };
  return Shape::matrix(add(true), add(false));
}

std::vector<ast::Assignment> assignBlocks(const Atom &matrix, const std::string &whole,
                                          Scope &scope) {
  const SMRange range = matrix.range;
  const std::vector<Position> rows = measure(matrix, true, scope);
  const std::vector<Position> columns = measure(matrix, false, scope);
  const Shape all = scope.evaluate(makeOperand(whole, range));
  const std::vector<std::vector<std::string>> names = *nameBlocks(matrix, scope);
  std::vector<ast::Assignment> assignments;
  for (const auto &[row, line] : llvm::enumerate(names))
    for (const auto &[column, name] : llvm::enumerate(line)) {
      if (name.empty())
        continue;
      const Shape shape = *scope.findShape(name);
      Expression block = makeOperand(whole, range);
      if (all.rank() > 0)
        block = {.kind = Expression::Kind::Slice, .range = range, .operands = {block}};
      if (all.rows())
        block.operands.push_back(locate(rows, row, shape.rows().has_value(), range));
      if (all.columns())
        block.operands.push_back(locate(columns, column, shape.columns().has_value(), range));
      assignments.push_back({.target = {name, range},
                             .value = std::move(block),
                             .isLet = scope.isIntermediate(name)});
    }
  return assignments;
}

} // namespace texc::frontend::latex
