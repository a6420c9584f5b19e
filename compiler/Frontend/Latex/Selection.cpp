#include "compiler/Frontend/Latex/Selection.h"

#include "compiler/Frontend/Latex/Regrouping.h"

#include <fmt/format.h>

using llvm::ArrayRef;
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

class Selector {
public:
  Selector(Scope &scope, Diagnostics &diagnostics) : scope(scope), diagnostics(diagnostics) {}

  std::vector<Equation> select(ArrayRef<Passage> passages) {
    bool isOff = false;
    // Each with the number of equations before it.
    std::vector<std::pair<Directive, size_t>> directives;
    for (const Passage &passage : passages) {
      if (!passage.isComment()) {
        addDisplay(passage, isOff);
      } else if (const auto directive = readDirective(getText(passage.start))) {
        if (directive->kind == Directive::Kind::Off || directive->kind == Directive::Kind::On)
          isOff = directive->kind == Directive::Kind::Off;
        if (directive->isForEquations())
          directives.emplace_back(*directive, equations.size());
      }
    }
    for (const auto &[directive, next] : directives)
      apply(directive, next);
    for (Equation &equation : equations)
      findTarget(equation);
    for (size_t position = 1; position < equations.size(); ++position)
      refuseContinuation(equations[position - 1], equations[position]);
    return gatherConditions();
  }

private:
  void addDisplay(const Passage &display, bool isOff) {
    std::vector<Clause> clauses = splitDisplay(readAtoms(display.tokens), display.start.text);
    if (clauses.empty())
      clauses.push_back({.range = display.start.range});
    for (Clause &clause : clauses) {
      if (clause.sides.size() == 1 && clause.sides[0].relation.is("=:")) {
        std::swap(clause.left, clause.sides[0].atoms);
        clause.sides[0].relation.text = "=";
      }
      equations.push_back({std::move(clause), &display, isOff});
    }
  }

  bool sharesLine(SMRange comment, llvm::SMLoc first, llvm::SMLoc last) const {
    const Diagnostics::Position own = diagnostics.getPosition(comment.Start);
    const Diagnostics::Position start = diagnostics.getPosition(first);
    return own.file == start.file && start.line <= own.line &&
           own.line <= diagnostics.getPosition(last).line;
  }

  /// A comment is for the equations on its line. On a line of its own it is for the next equation
  /// within a display, and otherwise for the next display.
  std::vector<Equation *> findSubjects(SMRange comment, size_t next) {
    for (const size_t position : {next - 1, next}) {
      if (position >= equations.size())
        continue;
      const Passage &display = *equations[position].display;
      std::vector<Equation *> all, beside, later;
      const unsigned line = diagnostics.getPosition(comment.Start).line;
      for (Equation &equation : equations) {
        if (equation.display != &display)
          continue;
        const auto [start, end] = equation.clause.range;
        all.push_back(&equation);
        if (sharesLine(comment, start, llvm::SMLoc::getFromPointer(end.getPointer() - 1)))
          beside.push_back(&equation);
        else if (diagnostics.getPosition(start).line > line && later.empty())
          later.push_back(&equation);
      }
      const llvm::SMLoc start = display.start.range.Start, end = display.end.range.Start;
      if (!beside.empty())
        return beside;
      if (sharesLine(comment, start, start) || sharesLine(comment, end, end))
        return all;
      if (position == next)
        return sharesLine(comment, start, end) ? later : all;
    }
    return {};
  }

  void apply(const Directive &directive, size_t next) {
    const std::vector<Equation *> subjects = findSubjects(directive.range, next);
    if (subjects.empty())
      diagnostics.error(directive.range, "no equation follows this comment");
    for (Equation *equation : subjects) {
      equation->isSkipped |= directive.kind == Directive::Kind::Skip;
      equation->clause.isDefinition |= directive.kind == Directive::Kind::Where;
      if (directive.kind == Directive::Kind::Side)
        equation->side = directive;
    }
    if (directive.kind != Directive::Kind::Assign || subjects.empty())
      return;
    Clause &clause = subjects.front()->clause;
    if (clause.sides.empty())
      clause.sides.push_back({{Atom::Kind::Symbol, "=", directive.range}, clause.left});
    clause.left = directive.readArgument();
    findTarget(*subjects.front());
    if (!subjects.front()->target)
      diagnostics.error(directive.range,
                        "`assign` needs a declared operand and an equation with `=`");
  }

  /// `J(\theta)` is `J`, if all in the parentheses is declared.
  bool isArgumentList(Row row) const {
    return row.size() > 2 && row.front().is("(") && findClosing(row) == row.size() - 1 &&
           row.back().isBare() && llvm::all_of(row.drop_front().drop_back(), [&](const Atom &atom) {
             const auto references = findReferences(atom, scope, {}, false);
             return atom.isOneOf({",", ";"}) ||
                    (!references.empty() && references.front().indices.empty() &&
                     references.front().operations.empty() &&
                     scope.isOperand(references.front().name));
           });
  }

  /// A left side or a relation that is in doubt may make an equation for any operand in it, which
  /// must then be refused.
  bool findDoubtfulTarget(Equation &equation) const {
    const Clause &clause = equation.clause;
    if (equation.isSkipped || clause.left.empty() || clause.sides.empty() ||
        !equation.display->findDoubt({clause.range.Start, clause.sides[0].relation.range.End}))
      return false;
    for (const Atom &atom : clause.left)
      if (atom.isName())
        for (Reference &reference : findReferences(atom, scope, {}, /*mayInfer=*/false))
          if (scope.isTarget(reference.name))
            equation.target = Reference{reference.name};
    return true;
  }

  void findTarget(Equation &equation) {
    Clause &clause = equation.clause;
    if (findDoubtfulTarget(equation))
      return;
    if (equation.isSkipped || !clause.isEquation()) {
      equation.target.reset();
      return;
    }
    const Row arguments = Row(clause.left).drop_front();
    const Atoms joined = regroupNames(clause.left, scope, /*isLeftSide=*/true);
    const bool hasArguments = joined.size() > 1 && isArgumentList(arguments);
    if (joined.size() > 1 && !hasArguments)
      return;
    for (Reference &reference : findReferences(joined.front(), scope, {}, /*mayInfer=*/false))
      if (reference.operations.empty() && !reference.mode && scope.isTarget(reference.name))
        equation.target = std::move(reference);
    if (!equation.target || !hasArguments)
      return;
    // `A(x)` may be a product as well.
    const std::optional<Shape> shape = scope.findShape(equation.target->name);
    if (shape && shape->rank() > 1 && !scope.isScalar(arguments[1].text))
      equation.target.reset();
    else
      scope.arguments[equation.target->name] = spell(arguments.drop_front().drop_back());
  }

  /// Authors break a long equation by starting another display.
  void refuseContinuation(const Equation &before, const Equation &rest) {
    const Clause &clause = rest.clause;
    if (!before.target || rest.isSkipped || before.display == rest.display || clause.left.empty() ||
        !clause.sides.empty() || !clause.left.front().isOneOf({"+", "-", "\\times", "\\cdot"}))
      return;
    const Diagnostics::Position end = diagnostics.getPosition(before.display->end.range.Start);
    const Diagnostics::Position start = diagnostics.getPosition(rest.display->start.range.Start);
    if (start.file == end.file && start.line <= end.line + 2)
      diagnostics.error(clause.range, "this may continue the equation before it; join the two "
                                      "displays, or put `% texc: skip` before this one");
  }

  /// A condition goes with the equations on its line, or else with the one before it.
  std::vector<Equation> gatherConditions() {
    std::vector<bool> isTaken(equations.size());
    for (const auto &[position, other] : llvm::enumerate(equations)) {
      if (other.target)
        continue;
      size_t first = position, end = position;
      const auto isBeside = [&](const Equation &equation) {
        return equation.display == other.display &&
               equation.clause.lastRow >= other.clause.firstRow &&
               equation.clause.firstRow <= other.clause.lastRow;
      };
      while (first > 0 && isBeside(equations[first - 1]))
        --first;
      while (end < equations.size() && isBeside(equations[end]))
        ++end;
      const bool isAlone =
          llvm::none_of(ArrayRef(equations).slice(first, end - first),
                        [](auto &equation) { return equation.target.has_value(); });
      if (isAlone && first > 0 && equations[first - 1].display == other.display)
        --first;
      for (Equation &equation : MutableArrayRef(equations).slice(first, end - first))
        if (equation.target && isCondition(other.clause, findIndices(equation), scope)) {
          equation.conditions.push_back(other.clause);
          isTaken[position] = true;
        }
    }
    std::vector<Equation> kept;
    for (auto [position, equation] : llvm::enumerate(equations))
      if (!isTaken[position])
        kept.push_back(std::move(equation));
    return kept;
  }

  Names findIndices(const Equation &equation) const {
    Names names;
    for (const ast::Name &index : equation.target->indices)
      names.insert(index.text);
    for (const Clause::Side &side : equation.clause.sides)
      collectScripts(side.atoms, scope, names);
    return names;
  }

  Scope &scope;
  Diagnostics &diagnostics;
  std::vector<Equation> equations;
};

} // namespace

std::vector<Equation> selectEquations(ArrayRef<Passage> passages, Scope &scope,
                                      Diagnostics &diagnostics) {
  return Selector(scope, diagnostics).select(passages);
}

} // namespace texc::frontend::latex
