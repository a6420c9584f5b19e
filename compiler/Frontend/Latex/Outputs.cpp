#include "compiler/Frontend/Latex/Outputs.h"

#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Slices.h"

namespace texc::frontend::latex {
namespace {

/// Takes out of `letters` those that index an operand in `row`, or that number a slice of one.
void dropIndices(Row row, const Scope &scope, const Names &bound, Names &letters) {
  for (const Atom &atom : row) {
    for (const Reference &reference : findReferences(atom, scope, bound, /*mayInfer=*/false))
      for (const ast::Name &index : reference.indices)
        letters.erase(index.text);
    if (const std::optional<Slices> slices = findSlices(atom, scope, bound))
      for (const ast::Name &index : slices->readings.back().slice.indices)
        letters.erase(index.text);
    for (const Atoms &part : atom.parts)
      dropIndices(part, scope, bound, letters);
    for (const Script &script : atom.scripts)
      dropIndices(script.atoms, scope, bound, letters);
  }
}

bool areIndices(Row script, Row right, const Scope &scope) {
  const std::optional<std::vector<ast::Name>> indices = readIndices(script, scope);
  if (!indices)
    return false;
  const Names bound = toNames(*indices);
  Names letters = bound;
  dropIndices(right, scope, bound, letters);
  return letters.size() < bound.size();
}

void announce(const Atom &atom, Row right, Scope &scope) {
  Atoms lower = gatherScripts(atom, /*isUpper=*/false);
  Atoms upper = gatherScripts(atom, /*isUpper=*/true);
  for (Atoms *script : {&lower, &upper})
    if (areIndices(*script, right, scope))
      script->clear();
  const std::vector<std::string> names = spellName(atom, lower, upper);
  const auto known = llvm::find_if(names, [&](auto &name) { return scope.isOperand(name); });
  if (!names.empty())
    scope.announceOutput(known == names.end() ? names.front() : *known);
}

/// `y`, `\Delta y`, `J(\theta)`, or each of `Q, R`.
Atoms findNames(Row left) {
  if (left.size() == 2 && left[0].text == "Delta" && left[0].isBare() && left[1].isName()) {
    Atom change = left[1];
    change.text = "Delta_" + change.text;
    return {change};
  }
  Atoms names;
  for (const Row part : splitRow(left, {","})) {
    const bool isName = !part.empty() && part.front().isName() &&
                        (part.size() == 1 ||
                         (part[1].is("(") && findClosing(part.drop_front()) + 2 == part.size()));
    if (!isName)
      return {};
    names.push_back(part.front());
  }
  return names;
}

} // namespace

bool hasOutput(llvm::ArrayRef<Equation> equations, const ast::File &comments, const Scope &scope) {
  return llvm::any_of(equations,
                      [&](const Equation &equation) {
                        return equation.left && !scope.isIntermediate(equation.left->target.name);
                      }) ||
         llvm::any_of(comments.assignments, [&](const ast::Assignment &assignment) {
           return !assignment.isLet && !scope.definesSize(assignment);
         });
}

void announceLeftSides(llvm::ArrayRef<Equation> equations, Scope &scope) {
  for (const Equation &equation : equations)
    if (equation.solve)
      scope.announceOutput(equation.solve->argument.split(',').first.trim().str());
    else if (!equation.left && !equation.isSkipped && equation.clause.isEquation())
      for (const Atom &name : findNames(equation.clause.left))
        announce(name, equation.clause.sides.front().atoms, scope);
}

} // namespace texc::frontend::latex
