#include "compiler/Frontend/Latex/Positions.h"

#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Regrouping.h"

#include "llvm/ADT/StringExtras.h"

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

/// Keeps every sum and product of positions far from overflowing.
constexpr int64_t largest = int64_t{1} << 40;
constexpr int64_t largestFactor = 1000;

std::optional<int64_t> readWhole(const Atom &atom) {
  int64_t value = 0;
  return readNumber(atom) && !llvm::StringRef(atom.text).getAsInteger(10, value) && value < largest
             ? std::optional(value)
             : std::nullopt;
}

std::optional<std::string> readVariable(const Atom &atom, const Scope &scope, const Names &bound) {
  if (atom.kind == Atom::Kind::Word && atom.text == "end" && atom.isBare())
    return atom.text;
  if (const auto index = readIndices(atom, scope); index && index->size() == 1)
    if (const std::string &name = index->front().text;
        bound.contains(name) || scope.isIndex(name) || scope.findLoop(name))
      return name;
  for (const Reference &reference : findReferences(atom, scope, {}, /*mayInfer=*/false))
    if (reference.operations.empty() &&
        (scope.isSize(reference.name) || scope.findLoop(reference.name)))
      return reference.name;
  return {};
}

/// `3`, `n` or `2n`
std::optional<Position> readTerm(Row row, const Scope &scope, const Names &bound) {
  const std::optional<int64_t> factor = row.empty() ? std::nullopt : readWhole(row.front());
  if (factor && row.size() == 1)
    return Position{*factor};
  row = row.drop_front(factor.has_value());
  row = row.drop_front(factor && row.front().is("\\cdot"));
  const Atoms atoms = row.size() > 1 ? regroupNames(row, scope) : row.vec();
  const auto name = atoms.size() == 1 ? readVariable(atoms[0], scope, bound) : std::nullopt;
  if (!name || factor > largestFactor)
    return {};
  return Position().plus(Position::of(*name), factor.value_or(1));
}

/// A bare name would be an index.
Expression spellSubscript(const Position &position, SMRange range, const Scope &scope,
                          const Names &bound) {
  Expression spelled = position.spell(range);
  if (spelled.kind != Kind::Name || !scope.isSize(spelled.name) || bound.contains(spelled.name))
    return spelled;
  return {.kind = Kind::Sum, .range = range, .operands = {spelled}, .operators = {Operator::Plus}};
}

std::optional<Expression> readSubscript(Row row, const Scope &scope, const Names &bound) {
  if (row.empty())
    return {};
  const SMRange range = getRange(row);
  if (row.size() == 1 && row.front().isOneOf({":", "\\cdot", "\\bullet"}))
    return makeColon(range);
  const std::vector<Row> parts = splitRow(row, {":"});
  Expression subscript = makeColon(range);
  for (const Row part : parts) {
    const std::optional<Position> position = readPosition(part, scope, bound);
    if (!position || parts.size() > 3)
      return {};
    if (parts.size() == 1)
      return spellSubscript(*position, range, scope, bound);
    subscript.operands.push_back(position->spell(range));
  }
  return subscript;
}

/// `1j` and `i:` have two subscripts, though no comma.
std::vector<Row> splitSubscripts(Row row) {
  std::vector<Row> parts = splitRow(row, {","});
  const bool hasArithmetic = llvm::any_of(row, [&](const Atom &atom) {
    return atom.kind == Atom::Kind::Symbol &&
           (row.size() > 2 || !atom.isOneOf({":", "\\cdot", "\\bullet"}));
  });
  if (parts.size() > 1 || hasArithmetic)
    return parts;
  parts.clear();
  for (const Atom &atom : row)
    parts.emplace_back(atom);
  return parts;
}

} // namespace

Position Position::of(const Extent &extent) {
  if (!extent.isRuntime)
    return extent.name.empty() ? Position{extent.value} : of(extent.name);
  // A product of sizes counts as one name.
  Position sum;
  const algebra::SizeFormula formula = extent.getFormula();
  for (const auto &[names, multiple] : formula.getTerms())
    sum = sum.plus(names.empty() ? Position{1} : of(llvm::join(names, "*")), multiple);
  return sum;
}

Position Position::of(const Expression &expression) {
  if (expression.kind == Kind::Number)
    return {static_cast<int64_t>(expression.number)};
  if (expression.kind == Kind::Product)
    return Position().plus(of(expression.operands[1]), of(expression.operands[0]).constant);
  if (expression.kind != Kind::Sum)
    return of(expression.name);
  Position sum;
  for (const auto &[op, term] : llvm::zip_equal(expression.operators, expression.operands))
    sum = sum.plus(of(term), op == Operator::Minus ? -1 : 1);
  return sum;
}

Position Position::plus(const Position &other, int64_t factor) const {
  Position sum = plus(factor * other.constant);
  for (const auto &[name, multiple] : other.terms)
    sum.terms[name] += factor * multiple;
  std::erase_if(sum.terms, [](const auto &term) { return term.second == 0; });
  return sum;
}

Position Position::at(const std::string &name, const Position &value) const {
  const auto found = terms.find(name);
  return found == terms.end() ? *this : plus(of(name), -found->second).plus(value, found->second);
}

std::optional<int64_t> Position::findValue(const Scope &scope) const {
  int64_t value = constant;
  for (const auto &[name, multiple] : terms) {
    const std::optional<Extent> size = scope.findSize(name);
    if (!size || size->isRuntime || size->value >= largest)
      return {};
    value += multiple * size->value;
  }
  return value;
}

bool Position::equals(const Extent &extent, const Scope &scope) const {
  return scope.evaluateSize(spell({})) == extent;
}

Expression Position::spell(SMRange range) const {
  Expression sum{.kind = Kind::Sum, .range = range};
  const auto add = [&](const std::string &name, int64_t multiple) {
    Expression term{Kind::Number, range, static_cast<double>(std::abs(multiple))};
    const Expression size = spellExtent({1, name, llvm::is_contained(name, '*')}, range);
    if (!name.empty())
      term = term.number == 1 ? size
                              : Expression{.kind = Kind::Product,
                                           .range = range,
                                           .operands = {term, size},
                                           .operators = {Operator::Times, Operator::Times}};
    sum.operands.push_back(std::move(term));
    sum.operators.push_back(multiple < 0 ? Operator::Minus : Operator::Plus);
  };
  if (terms.empty())
    return {Kind::Number, range, static_cast<double>(constant)};
  for (const bool isNegative : {false, true})
    for (const auto &[name, multiple] : terms)
      if ((multiple < 0) == isNegative)
        add(name, multiple);
  if (constant != 0)
    add("", constant);
  return sum.operators == std::vector{Operator::Plus} ? sum.operands.front() : sum;
}

std::optional<Position> readPosition(Row row, const Scope &scope, const Names &bound) {
  if (row.size() > longestScript)
    return {};
  Position sum;
  for (const Row term : splitRow(row, {"+", "-"})) {
    const bool isFirst = term.begin() == row.begin();
    if (isFirst && term.empty() && !row.empty() && row.front().is("-"))
      continue;
    const std::optional<Position> value = readTerm(term, scope, bound);
    if (!value)
      return {};
    sum = sum.plus(*value, !isFirst && term.begin()[-1].is("-") ? -1 : 1);
  }
  return sum;
}

std::optional<std::vector<Expression>> readSubscripts(Row row, const Scope &scope,
                                                      const Names &bound) {
  std::vector<Expression> subscripts;
  for (const Row part : splitSubscripts(row)) {
    std::optional<Expression> subscript = readSubscript(part, scope, bound);
    if (!subscript)
      return {};
    subscripts.push_back(std::move(*subscript));
  }
  return subscripts;
}

Expression makeSlice(std::vector<Expression> subscripts, SMRange range, const Scope &scope,
                     const Names &bound) {
  Expression slice{.kind = Kind::Slice, .range = range, .operands = std::move(subscripts)};
  std::vector<ast::Name> indices;
  slice.walk([&](const Expression &part) {
    if (part.kind == Kind::Name &&
        (bound.contains(part.name) || (scope.isIndex(part.name) && !scope.findLoop(part.name))))
      indices.push_back({part.name, part.range});
  });
  slice.indices = std::move(indices);
  return slice;
}

Expression makeRange(const Position &first, const Position &last, SMRange range) {
  return {.kind = Kind::Range, .range = range, .operands = {first.spell(range), last.spell(range)}};
}

} // namespace texc::frontend::latex
