#include "compiler/Frontend/Latex/Conditions.h"

#include "compiler/Frontend/Latex/IndexRanges.h"

using llvm::MutableArrayRef;

namespace texc::frontend::latex {
namespace {

/// `i = 1, \dots, n`, `i \ne j` or `\text{if } x > 0`, rather than an equation of its own.
bool isCondition(const Clause &clause, const Names &indices, const Scope &scope) {
  if (clause.left.empty() || clause.sides.empty())
    return false;
  if (llvm::is_contained({"if", "unless", "when", "whenever"}, clause.left.front().text))
    return true;
  const Row row = readNumber(clause.left) ? clause.sides.front().atoms : clause.left;
  return llvm::any_of(row, [&](const Atom &atom) {
    const auto index = readIndices(atom, scope);
    return index && !index->empty() && indices.contains(index->front().text);
  });
}

/// Every letter in a script: any of them may be an index.
void collectScripts(Row row, const Scope &scope, Names &names) {
  for (const Atom &atom : row) {
    for (const Atoms &part : atom.parts)
      collectScripts(part, scope, names);
    for (const Script &script : atom.scripts)
      for (const Atom &letter : script.atoms)
        if (const auto index = readIndices(letter, scope); index && !index->empty())
          names.insert(index->front().text);
  }
}

Names findIndices(const Equation &equation, const Scope &scope) {
  Names names = toNames(equation.left->target.indices);
  for (const Clause::Side &side : equation.clause.sides)
    collectScripts(side.atoms, scope, names);
  return names;
}

/// Those on the line of the clause at `position`, or else the one before it.
MutableArrayRef<Equation> findNeighbours(MutableArrayRef<Equation> equations, size_t position) {
  const Equation &other = equations[position];
  size_t first = position, end = position;
  const auto isBeside = [&](const Equation &equation) {
    return equation.display == other.display && equation.clause.lastRow >= other.clause.firstRow &&
           equation.clause.firstRow <= other.clause.lastRow;
  };
  while (first > 0 && isBeside(equations[first - 1]))
    --first;
  while (end < equations.size() && isBeside(equations[end]))
    ++end;
  const bool isAlone = llvm::none_of(equations.slice(first, end - first),
                                     [](auto &equation) { return equation.left.has_value(); });
  if (isAlone && first > 0 && equations[first - 1].display == other.display)
    --first;
  return equations.slice(first, end - first);
}

/// One `a > 0` beside an equation only says what the data are like. Two that differ, beside
/// equations for the same thing, choose between them.
class CaseFinder {
public:
  explicit CaseFinder(Diagnostics &diagnostics) : diagnostics(diagnostics) {}

  void add(const Equation &equation, const Clause &remark) {
    if (remark.left.empty() || remark.sides.empty() || !isComparison(remark.sides[0].relation) ||
        remark.sides[0].relation.is("="))
      return;
    // The next line, `&= b`, has been read as the rest of `a > 0`.
    const bool hasSecondValue = remark.firstRow == equation.clause.lastRow &&
                                remark.lastRow > remark.firstRow &&
                                remark.sides.back().relation.is("=");
    std::vector<Case> &known = cases[spell(equation.clause.left)];
    const Case own{&equation, spell(remark.join()), findNames(remark)};
    if (hasSecondValue || llvm::any_of(known, [&](const Case &other) { return own.rivals(other); }))
      diagnostics.error(remark.range, "this may choose among several right sides; write them as "
                                      "`cases`, or put `% texc: skip` on those that do not hold");
    known.push_back(own);
  }

private:
  struct Case {
    const Equation *equation;
    std::string condition;
    Names names;

    bool rivals(const Case &other) const {
      return equation != other.equation && condition != other.condition &&
             llvm::any_of(names,
                          [&](const std::string &name) { return other.names.contains(name); });
    }
  };

  static Names findNames(const Clause &clause) {
    Names names;
    for (const Atom &atom : clause.join())
      if (atom.isName())
        names.insert(atom.text);
    return names;
  }

  Diagnostics &diagnostics;
  std::map<std::string, std::vector<Case>> cases;
};

} // namespace

std::vector<Equation> gatherConditions(std::vector<Equation> equations, const Scope &scope,
                                       Diagnostics &diagnostics) {
  std::vector<bool> isTaken(equations.size());
  CaseFinder cases(diagnostics);
  for (const auto &[position, other] : llvm::enumerate(equations)) {
    if (other.left)
      continue;
    for (Equation &equation : findNeighbours(equations, position))
      if (equation.left && isCondition(other.clause, findIndices(equation, scope), scope)) {
        equation.conditions.push_back(other.clause);
        isTaken[position] = true;
      } else if (equation.left && !other.isSkipped) {
        cases.add(equation, other.clause);
      }
  }
  std::vector<Equation> kept;
  for (auto [position, equation] : llvm::enumerate(equations))
    if (!isTaken[position])
      kept.push_back(std::move(equation));
  return kept;
}

} // namespace texc::frontend::latex
