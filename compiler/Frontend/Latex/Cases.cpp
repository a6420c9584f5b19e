// Conditions, and the values that depend on them.
#include "compiler/Frontend/Latex/Grammar.h"

#include "compiler/Frontend/Latex/Tables.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

bool isWord(const Atom &atom, std::initializer_list<StringRef> words) {
  return (atom.kind == Atom::Kind::Word || atom.kind == Atom::Kind::Prose) &&
         llvm::is_contained(words, StringRef(atom.text).trim(" ,.;:()").lower());
}

bool introducesCondition(const Atom &atom) { return isWord(atom, {"if", "for", "when"}); }
bool isOtherwise(const Atom &atom) {
  return isWord(atom, {"otherwise", "else", "elsewhere", "o.w", "o/w", "if not"});
}

Row trimPunctuation(Row row) {
  const auto isFiller = [](const Atom &atom) {
    return atom.isOneOf({",", ".", ";", ":"}) || atom.isLayout() || introducesCondition(atom);
  };
  row = row.drop_while(isFiller);
  while (!row.empty() && isFiller(row.back()))
    row = row.drop_back();
  return row;
}

struct Case {
  Row value;
  /// Empty for "otherwise".
  Row condition;
};

Case splitCase(llvm::ArrayRef<Row> cells, SMRange range) {
  const auto isEmpty = std::mem_fn(&Row::empty);
  cells = cells.drop_while(isEmpty);
  while (cells.back().empty())
    cells = cells.drop_back();
  const Row line(cells.front().begin(), cells.back().end());
  const Row value = line.take_until([](const Atom &atom) {
    return atom.isLayout() || introducesCondition(atom) || isOtherwise(atom);
  });
  const Row condition = trimPunctuation(line.drop_front(value.size()));
  if (condition.empty() || trimPunctuation(value).empty())
    throw Refusal{line.empty() ? range : getRange(line), "a case needs a value and a condition"};
  return {trimPunctuation(value),
          condition.size() == 1 && isOtherwise(condition.front()) ? Row() : condition};
}

/// Whether the conditions compare the same two things, and one of them holds in any case.
bool areExhaustive(llvm::ArrayRef<Case> cases) {
  std::map<std::string, std::string> relations;
  for (const Case &one : cases)
    if (const std::vector<Row> sides = splitRow(one.condition, isComparison); sides.size() == 2)
      relations[spell(sides[0]) + " " + spell(sides[1])] +=
          spellComparison(*sides[0].end()) == "!=" ? "<>" : spellComparison(*sides[0].end());
  return llvm::any_of(llvm::make_second_range(relations), [](StringRef all) {
    return all.contains('<') && all.contains('=') && all.contains('>');
  });
}

Formula makeCase(Formula condition, Formula value, Formula otherwise, SMRange range) {
  return {Formula::Kind::Case,
          makeCall("where", range, {}),
          {std::move(condition), std::move(value), std::move(otherwise)}};
}

Formula join(const std::string &word, std::vector<Formula> parts, SMRange range) {
  if (parts.size() == 1)
    return std::move(parts.front());
  return {Formula::Kind::Exact, makeCondition(word, range, {}), std::move(parts)};
}

} // namespace

/// The first case that holds is taken. Where none does, the value is NaN.
Formula Parser::parseCases(const Atom &atom) {
  std::vector<Case> cases;
  for (const std::vector<Row> &cells : splitCells(atom)) {
    if (!cases.empty() && cases.back().condition.empty())
      throw Refusal{getRange(cases.back().value), "only the last case may hold \"otherwise\""};
    cases.push_back(splitCase(cells, atom.range));
    descend();
  }
  if (cases.empty())
    throw Refusal{atom.range, "a case needs a value and a condition"};
  const bool isComplete = cases.back().condition.empty() || areExhaustive(cases);
  Formula result =
      isComplete ? parseRow(cases.back().value, atom.range)
                 : wrap(Kind::Exact, makeCall("sqrt", atom.range, {}), makeNumber(-1, atom.range));
  for (const Case &one : llvm::reverse(llvm::drop_end(cases, isComplete)))
    result = makeCase(parseCondition(one.condition, atom.range), parseRow(one.value, atom.range),
                      std::move(result), atom.range);
  return result;
}

Formula Parser::parseCondition(Row row, SMRange place) {
  if (row.empty())
    throw Refusal{place, "expected a comparison, such as `x > 0`"};
  const auto isOr = [](const Atom &atom) { return atom.is("\\vee") || isWord(atom, {"or"}); };
  const auto isAnd = [](const Atom &atom) {
    return atom.isOneOf({"\\wedge", ","}) || isWord(atom, {"and"});
  };
  std::vector<Formula> clauses;
  for (const Row clause : splitRow(row, isOr)) {
    std::vector<Formula> parts;
    for (const Row part : splitRow(clause, isAnd))
      parts.push_back(parseComparisons(trimPunctuation(part), getRange(row)));
    clauses.push_back(join("and", std::move(parts), getRange(row)));
  }
  return join("or", std::move(clauses), getRange(row));
}

/// `a < b \le c`, or a condition in parentheses.
Formula Parser::parseComparisons(Row row, SMRange place) {
  const std::vector<Row> sides = splitRow(row, isComparison);
  if (sides.size() == 1 && row.size() > 2 && row.front().is("(") &&
      findClosing(row) + 1 == row.size() && row.back().isBare()) {
    descend();
    return parseCondition(row.drop_front().drop_back(), place);
  }
  if (sides.size() == 1)
    throw Refusal{row.empty() ? place : getRange(row), "expected a comparison, such as `x > 0`"};
  std::vector<Formula> comparisons;
  for (const auto &[left, right] : llvm::zip(sides, llvm::drop_begin(sides))) {
    const Atom &relation = *left.end();
    comparisons.push_back({Kind::Exact,
                           makeCondition(spellComparison(relation).str(), getRange(row), {}),
                           {parseRow(left, relation.range), parseRow(right, relation.range)}});
  }
  return join("and", std::move(comparisons), getRange(row));
}

std::optional<Formula> Parser::parseIndicator() {
  const Atom &first = rest.front();
  const bool isSymbol =
      first.kind == Atom::Kind::Ones ||
      (first.kind == Atom::Kind::Letter && first.text == "I" && first.accents.empty());
  const Atoms lower = gatherScripts(first, /*isUpper=*/false);
  const Row brackets = rest.drop_front(isSymbol && first.isBare());
  const bool hasBrackets =
      !brackets.empty() && brackets.front().opens() && (isSymbol || first.is("[")) &&
      splitRow(brackets.take_front(findClosing(brackets)).drop_front(), isComparison).size() > 1;
  if (!hasBrackets && !(isSymbol && first.scripts.size() == 1 && llvm::any_of(lower, isComparison)))
    return {};
  if (isSymbol)
    take();
  Row condition = lower;
  const Atom *closing = nullptr;
  if (hasBrackets)
    std::tie(condition, closing) = takeBrackets();
  else if (condition.front().opens() && findClosing(condition) + 1 == condition.size())
    condition = condition.drop_front().drop_back();
  const SMRange range = from(first.range);
  Formula value{Kind::Exact,
                makeCall("where", range, {}),
                {parseCondition(condition, range), makeNumber(1, range), makeNumber(0, range)}};
  return closing ? parseScripts(std::move(value), *closing) : value;
}

} // namespace texc::frontend::latex
