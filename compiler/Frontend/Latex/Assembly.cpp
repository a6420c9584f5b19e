#include "compiler/Frontend/Latex/Assembly.h"

#include "compiler/Frontend/Latex/Applications.h"
#include "compiler/Frontend/Latex/Recurrences.h"
#include "compiler/Frontend/Latex/Statements.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend::latex {
namespace {

class Assembler {
public:
  Assembler(const ast::File &comments, ArrayRef<Equation> equations, Scope &scope,
            const Notations &notations, Diagnostics &diagnostics)
      : comments(comments), equations(equations), scope(scope), notations(notations),
        diagnostics(diagnostics), isStarted(equations.size()),
        file{comments.runtimeSizes, comments.indices, comments.declarations, {}, {},
             comments.functions} {
    scope.beforeRead = [this](const std::string &name) { define(name); };
  }

  ast::File assemble() {
    for (; next < equations.size(); ++next) {
      const Equation &equation = equations[next];
      if (equation.commentsEnd.isValid())
        addComments(equation.commentsEnd);
      const auto isBeside = [&](size_t other) {
        return other < equations.size() && equations[other].display == equation.display &&
               equations[other].loop;
      };
      if (equation.loop && !isBeside(next - 1))
        addControl(*equation.loop);
      addEquation(next);
      if (equation.loop && !isBeside(next + 1)) {
        refuseEarlyReads(ArrayRef(file.assignments).drop_front(loopStarts.back()),
                         ArrayRef(defines).drop_front(loopStarts.back()), scope.loops.back(),
                         diagnostics);
        addControl({ast::Control::Kind::End, equation.loop->range, 0});
      }
    }
    addComments({});
    scope.finish(file);
    return std::move(file);
  }

private:
  void addControl(ast::Control control) {
    if (control.kind == ast::Control::Kind::Repeat)
      enterLoop(control);
    else if (control.kind == ast::Control::Kind::End)
      leaveLoop(control.range);
    control.position = file.assignments.size();
    file.controls.push_back(std::move(control));
  }

  /// From the second pass on, a function's value is out of date if the loop assigns a parameter.
  void enterLoop(const ast::Control &head) {
    scope.enterLoop(head);
    loopStarts.push_back(file.assignments.size());
    for (const Equation &equation : equations.drop_front(next))
      if (equation.left)
        scope.history.touch(equation.left->target.name);
    for (const ast::Assignment &later : ArrayRef(comments.assignments).drop_front(nextAssignment))
      scope.history.touch(later.target.text);
  }

  void leaveLoop(SMRange end) {
    if (!scope.loops.back().variable.empty())
      for (ast::Assignment &step :
           carrySteps(ArrayRef(file.assignments).drop_front(loopStarts.back()), scope.loops.back(),
                      end, scope))
        add(std::move(step), /*isDefining=*/false);
    scope.leaveLoop();
    loopStarts.pop_back();
  }

  /// Those before `end`, or all if that is invalid.
  void addComments(llvm::SMLoc end) {
    const auto isDue = [&](SMRange range) {
      return !end.isValid() || range.Start.getPointer() < end.getPointer();
    };
    while (true) {
      if (nextControl < comments.controls.size() &&
          comments.controls[nextControl].position == nextAssignment) {
        if (!isDue(comments.controls[nextControl].range))
          return;
        addControl(comments.controls[nextControl++]);
        continue;
      }
      if (nextAssignment == comments.assignments.size() ||
          !isDue(comments.assignments[nextAssignment].target.range))
        return;
      const ast::Assignment &assignment = comments.assignments[nextAssignment++];
      if (!scope.definesSize(assignment)) {
        assignment.value.walk([&](const ast::Expression &part) { define(part.name); });
        scope.assign(assignment);
      }
      add(assignment, /*isDefining=*/false);
    }
  }

  void define(const std::string &name) {
    if (llvm::is_contained(inProgress, name))
      return;
    for (const auto &[position, equation] : llvm::enumerate(equations)) {
      const Reference *target = equation.left ? &equation.left->target : nullptr;
      if (!target || isStarted[position] ||
          (target->name != name && scope.nameBlock(target->name, target->indices) != name))
        continue;
      // A name that has a value gets a new one only for the display that the definition follows.
      const auto separates = [&](const Equation &other) {
        return other.left && !other.clause.isDefinition && other.display != equations[next].display;
      };
      if (!equation.clause.isDefinition ||
          (sources.contains(name) && next < equations.size() &&
           llvm::any_of(equations.slice(next, position - next), separates)))
        return;
      if (inProgress.size() > limits::latex::definitionDepth)
        throw Refusal{equation.clause.range,
                      fmt::format("at most {} definitions in a row can move before their uses",
                                  limits::latex::definitionDepth)};
      return addEquation(position);
    }
  }

  /// `% texc: let f` needs no value for `f(x) = ...` if there is no `x`.
  bool isOnlyFunction(const LeftSide &left) const {
    const auto function = scope.functions.find(left.target.name);
    return scope.isIntermediate(left.target.name) && !left.unknown.arguments.empty() &&
           function != scope.functions.end() && !function->second.body.empty() &&
           llvm::any_of(splitArguments(left.unknown.arguments), [&](Row parameter) {
             return !scope.hasValue(nameParameter(parameter, scope));
           });
  }

  void addEquation(size_t position) {
    const Equation &equation = equations[position];
    if (!equation.left || isStarted[position])
      return;
    isStarted[position] = true;
    const std::string &name = equation.left->target.name;
    ast::Assignment assignment{.target = {name, equation.clause.range}};
    const llvm::SaveAndRestore outer(inProgress);
    const llvm::SaveAndRestore outerVaried(scope.varied, {});
    const llvm::SaveAndRestore outerLetters(scope.indexLetters);
    const llvm::SaveAndRestore outerStep(scope.hasStep);
    try {
      assignment = readLeftSide(equation, scope);
      inProgress.push_back(assignment.target.text);
      for (ast::Assignment &statement : readEquation(equation, assignment, scope, notations))
        add(std::move(statement), equation.clause.sides.front().relation.is("="));
      if (!equation.left->unknown.arguments.empty())
        scope.functions[name].time = scope.history.getTime();
    } catch (const Refusal &refusal) {
      if (isOnlyFunction(*equation.left))
        scope.functions[name].hasValue = false;
      else
        giveUp(refusal, name, std::move(assignment));
    }
  }

  void giveUp(const Refusal &refusal, const std::string &name, ast::Assignment assignment) {
    refusal.report(diagnostics);
    if (!refusal.message.empty() && !scope.isImplied(name) && !std::exchange(hasHinted, true))
      diagnostics.note(assignment.target.range,
                       fmt::format("this equation is compiled because `{}` is declared; `% texc: "
                                   "skip` before it leaves it alone",
                                   name));
    assignment.indices.reset();
    scope.assign(assignment);
    add(std::move(assignment), /*isDefining=*/false);
  }

  /// Warns if an equation `isDefining` what an earlier one took as an input, rather than updating
  /// it.
  void add(ast::Assignment assignment, bool isDefining) {
    Names inputs;
    assignment.value.walk([&](const ast::Expression &part) {
      if (part.kind != ast::Expression::Kind::Name)
        return;
      if (const auto found = sources.find(part.name); found != sources.end())
        inputs.insert(found->second.begin(), found->second.end());
      else
        inputs.insert(firstReads.emplace(part.name, part.range).first->first);
    });
    const auto &[name, range] = assignment.target;
    if (isDefining && scope.loops.empty() && assignment.subscripts.empty() &&
        !sources.contains(name) && firstReads.contains(name) && !inputs.contains(name))
      diagnostics
          .warning(range, fmt::format("`{}` is defined after its use, which reads it as an input; "
                                      "to define it first, put `% texc: where` before this",
                                      name))
          .note(firstReads[name], "used here");
    sources[name] = std::move(inputs);
    scope.history.record(assignment);
    file.assignments.push_back(std::move(assignment));
    defines.push_back(isDefining);
  }

  const ast::File &comments;
  ArrayRef<Equation> equations;
  Scope &scope;
  const Notations &notations;
  Diagnostics &diagnostics;
  std::vector<bool> isStarted;
  ast::File file;
  /// The equation, the plain assignment and the control that the text has come to.
  size_t next = 0;
  size_t nextAssignment = 0;
  size_t nextControl = 0;
  /// For each assignment, whether it is of an equation with `=`.
  llvm::SmallVector<bool> defines;
  /// For each open loop, the number of assignments before it.
  std::vector<size_t> loopStarts;
  bool hasHinted = false;
  /// The left sides of the equations that are being read.
  std::vector<std::string> inProgress;
  /// For each name that has been assigned, the inputs that its value depends on.
  std::map<std::string, Names> sources;
  std::map<std::string, SMRange> firstReads;
};

} // namespace

ast::File assemble(const ast::File &comments, ArrayRef<Equation> equations, Scope &scope,
                   const Notations &notations, Diagnostics &diagnostics) {
  return Assembler(comments, equations, scope, notations, diagnostics).assemble();
}

} // namespace texc::frontend::latex
