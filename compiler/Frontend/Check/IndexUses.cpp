#include "compiler/Frontend/Check/IndexUses.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::frontend {
namespace {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;
using Uses = std::map<std::string, IndexUse>;

Uses findUsesInProduct(const Expression &product) {
  Uses above, below;
  for (const auto &[op, factor] : llvm::zip_equal(product.operators, product.operands))
    for (const auto &[name, use] : findIndexUses(factor))
      if (const auto [place, isNew] = (isDivision(op) ? below : above).emplace(name, use); !isNew)
        place->second = isDivision(op) ? IndexUse::Divided : IndexUse::Repeated;
  for (const auto &[name, use] : below)
    if (const auto [place, isNew] = above.emplace(name, use);
        !isNew && place->second != IndexUse::Repeated)
      place->second = IndexUse::Divided;
  return above;
}

void collectFactors(const Expression &expression, FlatTerm &term,
                    llvm::function_ref<bool(const Expression &)> opens) {
  if (expression.kind == Kind::Sum && !isSum(expression)) {
    term.isNegated ^= expression.operators.front() == Operator::Minus;
    collectFactors(expression.operands.front(), term, opens);
  } else if (expression.kind == Kind::Product && hasIndices(expression) && opens(expression)) {
    for (const auto &[op, operand] : llvm::zip_equal(expression.operators, expression.operands))
      if (isDivision(op) || (op == Operator::ElementTimes && !hasIndices(operand)))
        term.factors.push_back({&operand, op});
      else
        collectFactors(operand, term, opens);
  } else {
    term.factors.push_back({&expression, Operator::Times});
  }
}

} // namespace

Names toNames(llvm::ArrayRef<ast::Name> indices) {
  Names names;
  for (const ast::Name &index : indices)
    names.insert(index.text);
  return names;
}

Names unite(Names names, const Names &more) {
  names.insert(more.begin(), more.end());
  return names;
}

Names namesIn(const Expression &expression) {
  Names names = toNames(expression.indices);
  for (const Expression &operand : expression.operands)
    names.merge(namesIn(operand));
  if (expression.kind == Kind::Slice)
    for (const Expression &subscript : llvm::drop_begin(expression.operands))
      if (subscript.kind == Kind::Name)
        names.insert(subscript.name);
  if (expression.kind == Kind::Summation)
    for (const ast::Name &index : expression.indices)
      names.erase(index.text);
  return names;
}

std::multiset<std::string> gatherIndices(const Expression &expression) {
  std::multiset<std::string> all;
  expression.walk([&](const Expression &part) {
    for (const ast::Name &index : part.indices)
      all.insert(index.text);
  });
  return all;
}

bool hasIndices(const Expression &expression) {
  if (expression.kind == Kind::Summation)
    return !namesIn(expression).empty();
  return expression.kind == Kind::Indexed ||
         (expression.kind == Kind::Position && !expression.indices.empty()) ||
         llvm::any_of(expression.operands, hasIndices);
}

bool usesIndices(const ast::Assignment &assignment) {
  return assignment.indices || hasIndices(assignment.value);
}

bool isSum(const Expression &expression) {
  return expression.kind == Kind::Sum && expression.operands.size() > 1;
}

Uses findIndexUses(const Expression &expression) {
  if (expression.kind == Kind::Product)
    return findUsesInProduct(expression);
  Uses uses;
  for (const Expression &operand : expression.operands)
    for (const auto &[name, use] : findIndexUses(operand))
      if (const auto [place, isNew] = uses.emplace(name, use); place->second != use)
        place->second = IndexUse::Mixed;
  for (const ast::Name &index : expression.indices)
    if (expression.kind == Kind::Summation)
      uses.erase(index.text);
    else if (const auto [place, isNew] = uses.emplace(index.text, IndexUse::Single); !isNew)
      place->second = IndexUse::Repeated;
  return uses;
}

bool repeats(const Expression &expression, const std::string &index) {
  const Uses uses = findIndexUses(expression);
  return uses.contains(index) && uses.at(index) == IndexUse::Repeated;
}

bool isClosedFactor(const Expression &factor, const std::string &index) {
  return factor.kind != Kind::Indexed && factor.kind != Kind::Summation && !isSum(factor) &&
         repeats(factor, index);
}

Names singleIndices(const Expression &expression) {
  Names names;
  for (const auto &[name, use] : findIndexUses(expression))
    if (use == IndexUse::Single)
      names.insert(name);
  return names;
}

Names FlatTerm::findShared(Names outside) const {
  Names seen;
  for (const Factor &factor : factors)
    for (const std::string &name : namesIn(*factor.expression))
      if (!seen.insert(name).second)
        outside.insert(name);
  return outside;
}

FlatTerm flatten(const Expression &term, llvm::function_ref<bool(const Expression &)> opens) {
  FlatTerm flat;
  collectFactors(term, flat, opens);
  return flat;
}

FlatTerm flatten(const Expression &term) {
  return flatten(term, [](const Expression &) { return true; });
}

} // namespace texc::frontend
