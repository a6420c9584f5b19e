#include "compiler/Frontend/Latex/Selection.h"

#include "compiler/Frontend/Latex/Applications.h"
#include "compiler/Frontend/Latex/Conditions.h"
#include "compiler/Frontend/Latex/Recurrences.h"
#include "compiler/Frontend/Latex/Replacements.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::MutableArrayRef;

namespace texc::frontend::latex {
namespace {

class Selector {
public:
  Selector(const ast::File &comments, Scope &scope, Diagnostics &diagnostics)
      : comments(comments), scope(scope), diagnostics(diagnostics) {}

  std::vector<Equation> select(ArrayRef<Passage> passages) {
    for (const Passage &passage : passages)
      if (passage.isComment())
        addComment(passage.start);
      else
        addDisplay(passage);
    replacements.reportUnused(diagnostics);
    for (const auto &[directive, next] : directives)
      apply(directive, next);
    findRecurrences();
    // `x_0 = ...` starts a sequence that a later equation may be the first to show.
    for (Equation &equation : equations)
      if (!equation.solve && findLeft(equation) && equation.left->isPart)
        sequences.insert(equation.left->target.name);
    for (Equation &equation : equations)
      settleLeft(equation);
    scope.loops.clear();
    for (size_t position = 1; position < equations.size(); ++position)
      refuseContinuation(equations[position - 1], equations[position]);
    return gatherConditions(std::move(equations), scope, diagnostics);
  }

private:
  struct State {
    /// The end of the last comment in plain syntax.
    llvm::SMLoc commentsEnd;
    bool isOff;
  };

  void addComment(const Token &comment) {
    const std::optional<Directive> directive = readDirective(getText(comment));
    State state = states.back();
    if (!directive)
      state.commentsEnd = comment.range.End;
    else if (directive->isSwitch())
      state.isOff = directive->kind == Directive::Kind::Off;
    states.push_back(state);
    if (directive && directive->isForEquations())
      directives.emplace_back(*directive, equations.size());
    try {
      if (directive && directive->kind == Directive::Kind::Read)
        replacements.add(*directive);
    } catch (const Refusal &refusal) {
      refusal.report(diagnostics);
    }
  }

  /// The comments within a display are passages before it, even those that follow `place`.
  State findState(const Passage &display, llvm::SMLoc place) const {
    const size_t later = llvm::count_if(display.tokens, [&](const Token &token) {
      return token.kind == Token::Kind::Comment &&
             token.range.Start.getPointer() > place.getPointer();
    });
    return states[states.size() - 1 - later];
  }

  void addDisplay(const Passage &display) {
    std::vector<Clause> clauses =
        splitDisplay(replacements.apply(readAtoms(display.tokens)), display.start.text);
    if (clauses.empty())
      clauses.push_back({.range = display.start.range});
    for (Clause &clause : clauses) {
      if (clause.sides.size() == 1 && clause.sides[0].relation.is("=:")) {
        std::swap(clause.left, clause.sides[0].atoms);
        clause.sides[0].relation.text = "=";
      }
      const State state = findState(display, clause.range.Start);
      equations.push_back({.clause = std::move(clause),
                           .display = &display,
                           .isSkipped = state.isOff,
                           .commentsEnd = state.commentsEnd});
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
    const bool hasChain = llvm::any_of(
        subjects, [](Equation *equation) { return equation->clause.sides.size() > 1; });
    for (Equation *equation : subjects) {
      equation->isSkipped |= directive.kind == Directive::Kind::Skip;
      equation->clause.isDefinition |= directive.kind == Directive::Kind::Where;
      // Among several equations, it is for the chains.
      if (directive.kind == Directive::Kind::Side &&
          (!hasChain || equation->clause.sides.size() > 1))
        equation->side = directive;
    }
    if (directive.kind == Directive::Kind::Solve && !subjects.empty())
      subjects.front()->solve = directive;
    if (directive.kind != Directive::Kind::Assign || subjects.empty())
      return;
    Equation &equation = *subjects.front();
    Clause &clause = equation.clause;
    if (clause.sides.empty())
      clause.sides.push_back({{Atom::Kind::Symbol, "=", directive.range}, clause.left});
    clause.left = directive.readArgument();
    equation.isAssigned = true;
    if (!findLeft(equation))
      diagnostics.error(directive.range,
                        "`assign` needs a declared operand and an equation with `=`");
  }

  void enterLoops(const Equation &equation) {
    scope.loops.clear();
    for (const ast::Control &control : comments.controls) {
      if (!equation.commentsEnd.isValid() ||
          control.range.Start.getPointer() >= equation.commentsEnd.getPointer())
        break;
      if (control.kind == ast::Control::Kind::Repeat)
        scope.loops.push_back(Loop::of(control));
      else if (control.kind == ast::Control::Kind::End)
        scope.loops.pop_back();
    }
    if (equation.loop)
      scope.loops.push_back(Loop::of(*equation.loop));
  }

  /// Makes a loop of each display that has a recurrence and says over which steps.
  void findRecurrences() {
    for (MutableArrayRef<Equation> rest = equations; !rest.empty();) {
      const MutableArrayRef<Equation> own =
          rest.take_while([&](auto &equation) { return equation.display == rest.front().display; });
      rest = rest.drop_front(own.size());
      findRecurrence(own);
    }
    llvm::erase_if(equations, [&](const Equation &equation) {
      return equation.loop && equation.loop->range.Start == equation.clause.range.Start;
    });
  }

  /// `own` are the clauses of one display.
  void findRecurrence(MutableArrayRef<Equation> own) {
    std::vector<ast::Control> lists;
    for (const Equation &steps : own) {
      enterLoops(steps);
      if (const auto list = steps.isSkipped ? std::nullopt : readSteps(steps.clause, scope))
        lists.push_back(*list);
    }
    for (const ast::Control &loop : lists) {
      if (makeLoop(own, loop)) {
        refuseOtherSteps(loop, lists, diagnostics);
        return moveBeforeLoop(own, loop.variable->text, scope);
      }
      for (Equation &equation : own) {
        equation.loop.reset();
        if (findLeft(equation))
          warnOfOneStep(equation.left->target.name, loop, diagnostics);
      }
    }
  }

  /// Returns whether an equation reads another step of an array that one of them assigns.
  bool makeLoop(MutableArrayRef<Equation> own, const ast::Control &loop) {
    Names arrays;
    for (Equation &equation : own) {
      equation.loop = loop;
      if (findLeft(equation) && equation.left->isPart)
        arrays.insert(equation.left->target.name);
    }
    if (llvm::none_of(own, [&](const Equation &equation) {
          return hasOtherStep(equation.clause, loop.variable->text, arrays, scope);
        }))
      return false;
    sequences.merge(arrays);
    for (Equation &equation : own)
      findLeft(equation);
    return true;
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
            equation.left = LeftSide{{reference.name}, atom};
    return true;
  }

  /// Returns whether the equation is compiled.
  bool findLeft(Equation &equation) {
    equation.left.reset();
    enterLoops(equation);
    Clause &clause = equation.clause;
    // A comment that asks for the equation takes it as exact.
    if ((equation.isAssigned || equation.solve || equation.side) && !clause.sides.empty() &&
        (clause.sides[0].relation.isOneOf({"\\approx", "\\simeq"}) ||
         (equation.isAssigned && clause.sides[0].relation.is("\\propto"))))
      clause.sides[0].relation.text = "=";
    if (!findDoubtfulTarget(equation) && !equation.isSkipped && clause.isEquation()) {
      scope.indexLetters = findIndexLetters(equation, scope);
      equation.left =
          equation.solve ? solve(equation) : findLeftSide(clause.left, sequences, scope);
      if (!equation.left && !equation.solve &&
          llvm::any_of(clause.left, [](auto &atom) { return atom.is(","); }))
        equation.left = findTargets(clause.left, clause.sides.front().atoms, scope);
    }
    return equation.left.has_value();
  }

  /// The unknown may stand on either side, which then becomes the left one.
  std::optional<LeftSide> solve(Equation &equation) {
    Clause &clause = equation.clause;
    const std::string name = equation.solve->argument.split(',').first.trim().str();
    try {
      if (!scope.isTarget(name))
        throw Refusal{equation.solve->range, "`solve` needs the name of a declared operand"};
      std::optional<LeftSide> left = findUnknown(clause.left, name, scope);
      if (!left && clause.sides.size() == 1 && !clause.sides[0].atoms.empty()) {
        std::swap(clause.left, clause.sides[0].atoms);
        left = findUnknown(clause.left, name, scope);
      }
      if (!left)
        throw Refusal{equation.solve->range, fmt::format("this equation has no `{}`", name)};
      return left;
    } catch (const Refusal &refusal) {
      refusal.report(diagnostics);
      equation.isSkipped = true;
      return {};
    }
  }

  /// A function may be used before its equation, as one that follows a "where" is.
  void settleLeft(Equation &equation) {
    if (!findLeft(equation) || equation.left->unknown.arguments.empty())
      return;
    const bool isPlain = equation.left->isOutright() && equation.clause.sides.size() == 1 &&
                         !equation.display->doubt;
    scope.functions.emplace(equation.left->target.name,
                            UserFunction{equation.left->unknown.arguments,
                                         isPlain ? equation.clause.sides[0].atoms : Atoms()});
  }

  /// Authors break a long equation by starting another display.
  void refuseContinuation(const Equation &before, const Equation &rest) {
    const Clause &clause = rest.clause;
    if (!before.left || rest.isSkipped || before.display == rest.display || clause.left.empty() ||
        !clause.sides.empty() || !clause.left.front().isOneOf({"+", "-", "\\times", "\\cdot"}))
      return;
    const Diagnostics::Position end = diagnostics.getPosition(before.display->end.range.Start);
    const Diagnostics::Position start = diagnostics.getPosition(rest.display->start.range.Start);
    if (start.file == end.file && start.line <= end.line + 2)
      diagnostics.error(clause.range, "this may continue the equation before it; join the two "
                                      "displays, or put `% texc: skip` before this one");
  }

  const ast::File &comments;
  Scope &scope;
  Diagnostics &diagnostics;
  std::vector<Equation> equations;
  Replacements replacements;
  /// Each with the number of equations before it.
  std::vector<std::pair<Directive, size_t>> directives;
  /// At the start, and after each comment.
  std::vector<State> states = {{}};
  /// The arrays that are assigned in parts.
  Names sequences;
};

} // namespace

Names findIndexLetters(const Equation &equation, const Scope &scope) {
  Names letters = findIndexLetters(equation.clause.left, scope);
  for (const Clause::Side &side : equation.clause.sides)
    letters.merge(findIndexLetters(side.atoms, scope));
  return equation.left ? unite(letters, toNames(equation.left->target.indices)) : letters;
}

std::vector<Equation> selectEquations(ArrayRef<Passage> passages, const ast::File &comments,
                                      Scope &scope, Diagnostics &diagnostics) {
  return Selector(comments, scope, diagnostics).select(passages);
}

} // namespace texc::frontend::latex
