#include "compiler/Frontend/Latex/Reader.h"

#include "compiler/Frontend/Latex/Statements.h"
#include "compiler/Frontend/Limits.h"
#include "compiler/Frontend/Plain/Parser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

/// Puts the comments in plain syntax first, so that they make one text, and returns that.
StringRef transcribeAll(std::vector<Passage> &passages,
                        const std::shared_ptr<TokenStorage> &storage, Diagnostics &diagnostics) {
  std::vector<Token *> plain, others;
  for (Passage &passage : passages) {
    const bool isPlain = passage.isComment() && !readDirective(passage.start.text);
    (isPlain ? plain : others).push_back(&passage.start);
    for (Token &token : passage.tokens)
      others.push_back(&token);
    if (!passage.isComment())
      others.push_back(&passage.end);
  }
  const size_t count = plain.size();
  llvm::append_range(plain, others);
  transcribe(plain, storage, diagnostics);
  if (count == 0)
    return "";
  const char *start = plain.front()->range.Start.getPointer();
  return StringRef(start, plain[count - 1]->range.End.getPointer() - start).drop_back();
}

std::vector<Directive> findDirectives(ArrayRef<Passage> passages) {
  std::vector<Directive> directives;
  for (const Passage &passage : passages)
    if (const auto directive =
            passage.isComment() ? readDirective(getText(passage.start)) : std::nullopt)
      directives.push_back(*directive);
  return directives;
}

Announcements findAnnouncements(ArrayRef<Directive> directives, Diagnostics &diagnostics) {
  Announcements announced;
  for (const Directive &directive : directives) {
    const bool isLet = directive.kind == Directive::Kind::Let;
    if (!isLet && directive.kind != Directive::Kind::Output)
      continue;
    for (StringRef name : llvm::split(directive.argument, ',')) {
      name = name.trim();
      if (name.empty() || !llvm::all_of(name, [](char c) { return llvm::isAlnum(c) || c == '_'; }))
        diagnostics.error(directive.range, fmt::format("expected names, as in `{} K, S_k`",
                                                       isLet ? "let" : "output"));
      else
        (isLet ? announced.intermediates : announced.outputs).insert(name.str());
    }
  }
  return announced;
}

Notations declareNotations(ArrayRef<Directive> directives, const Scope &scope,
                           Diagnostics &diagnostics) {
  Notations notations;
  for (const Directive &directive : directives)
    try {
      const Atoms atoms = directive.readArgument();
      if (directive.kind == Directive::Kind::Operator)
        notations.declareOperator(atoms, directive.range, scope);
      else if (directive.kind == Directive::Kind::Integral)
        notations.declareIntegral(atoms, directive.range, scope);
      else if (directive.kind == Directive::Kind::Product)
        notations.declareProduct(directive.argument, directive.range);
    } catch (const Refusal &refusal) {
      refusal.report(diagnostics);
    }
  return notations;
}

/// "lines 3 and 7", with the file's name before those of another file than the first.
std::string listLines(ArrayRef<const Equation *> equations, const Diagnostics &diagnostics) {
  const StringRef main = diagnostics.getPosition(equations[0]->clause.range.Start).file;
  std::vector<std::string> lines;
  for (const Equation *equation : equations) {
    const auto [file, line, column] = diagnostics.getPosition(equation->clause.range.Start);
    std::string place = (file == main ? "" : file.str() + ":") + std::to_string(line);
    if (lines.empty() || lines.back() != place)
      lines.push_back(std::move(place));
  }
  if (lines.size() == 1)
    return "line " + lines.front();
  return fmt::format("lines {} and {}", llvm::join(llvm::drop_end(lines), ", "), lines.back());
}

/// Merges the statements of the comments and of the equations, in the order of the text but for
/// definitions, which move to before their first use.
class Assembler {
public:
  Assembler(const ast::File &comments, ArrayRef<Equation> equations, Scope &scope,
            const Notations &notations, Diagnostics &diagnostics)
      : comments(comments), equations(equations), scope(scope), notations(notations),
        diagnostics(diagnostics), isStarted(equations.size()),
        file{comments.runtimeSizes, comments.indices, comments.declarations, {}, {}} {
    scope.beforeRead = [this](const std::string &name) { define(name); };
  }

  ast::File assemble(ArrayRef<Passage> passages) {
    for (const Passage &passage : passages) {
      if (passage.isComment() && !readDirective(passage.start.text))
        addComments(passage.start.range.End);
      for (; next < equations.size() && equations[next].display == &passage; ++next)
        addEquation(next);
    }
    scope.finish(file);
    return std::move(file);
  }

private:
  void addComments(llvm::SMLoc end) {
    const auto isDue = [&](SMRange range) { return range.Start.getPointer() < end.getPointer(); };
    while (true) {
      if (nextControl < comments.controls.size() &&
          comments.controls[nextControl].position == nextAssignment) {
        if (!isDue(comments.controls[nextControl].range))
          return;
        ast::Control &control = file.controls.emplace_back(comments.controls[nextControl++]);
        control.position = file.assignments.size();
        loopDepth += (control.kind == ast::Control::Kind::Repeat) -
                     (control.kind == ast::Control::Kind::End);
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
      const std::optional<Reference> &target = equation.target;
      if (!target || isStarted[position] ||
          (target->name != name && scope.nameBlock(target->name, target->indices) != name))
        continue;
      // A name that has a value gets a new one only for the display that the definition follows.
      const auto separates = [&](const Equation &other) {
        return other.target && !other.clause.isDefinition &&
               other.display != equations[next].display;
      };
      if (!equation.clause.isDefinition ||
          (sources.contains(name) &&
           llvm::any_of(equations.slice(next, position - next), separates)))
        return;
      if (inProgress.size() > limits::latex::definitionDepth)
        throw Refusal{equation.clause.range,
                      fmt::format("at most {} definitions in a row can move before their uses",
                                  limits::latex::definitionDepth)};
      return addEquation(position);
    }
  }

  void addEquation(size_t position) {
    const Equation &equation = equations[position];
    if (!equation.target || isStarted[position])
      return;
    isStarted[position] = true;
    ast::Assignment assignment{.target = {equation.target->name, equation.clause.range}};
    const llvm::SaveAndRestore outer(inProgress);
    try {
      assignment = readLeftSide(equation, scope);
      inProgress.push_back(assignment.target.text);
      for (ast::Assignment &statement : readEquation(equation, assignment, scope, notations))
        add(std::move(statement), equation.clause.sides.front().relation.is("="));
    } catch (const Refusal &refusal) {
      refusal.report(diagnostics);
      if (!refusal.message.empty() && !std::exchange(hasHinted, true))
        diagnostics.note(assignment.target.range,
                         fmt::format("this equation is compiled because `{}` is declared; `% texc: "
                                     "skip` before it leaves it alone",
                                     equation.target->name));
      assignment.indices.reset();
      scope.assign(assignment);
      add(std::move(assignment), /*isDefining=*/false);
    }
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
    if (isDefining && loopDepth == 0 && !sources.contains(name) && firstReads.contains(name) &&
        !inputs.contains(name))
      diagnostics
          .warning(range, fmt::format("`{}` is defined after its use, which reads it as an input; "
                                      "to define it first, put `% texc: where` before this",
                                      name))
          .note(firstReads[name], "used here");
    sources[name] = std::move(inputs);
    file.assignments.push_back(std::move(assignment));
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
  int loopDepth = 0;
  bool hasHinted = false;
  /// The left sides of the equations that are being read.
  std::vector<std::string> inProgress;
  /// For each name that has been assigned, the inputs that its value depends on.
  std::map<std::string, Names> sources;
  std::map<std::string, SMRange> firstReads;
};

void reportNothingCompiled(ArrayRef<const Equation *> others, Diagnostics &diagnostics) {
  diagnostics.error(diagnostics.getStart(),
                    others.empty()
                        ? "no equation is compiled: the document has no display equation"
                        : "no equation is compiled; declare the left side of one, as with "
                          "`% texc: ColumnVector y(n)`");
  constexpr int mostHints = 5;
  int hints = 0;
  for (const Equation *equation : others) {
    const Atoms &left = equation->clause.left;
    if (!equation->isSkipped && equation->clause.isEquation() && left.size() == 1 &&
        left.front().isName() && !suggestName(left.front()).empty() && ++hints <= mostHints)
      diagnostics.note(left.front().range, fmt::format("as one name, this left side is `{}`",
                                                       suggestName(left.front())));
  }
}

std::optional<ast::File> read(StringRef text, const Options &options, Diagnostics &diagnostics,
                              mlir::MLIRContext &context) {
  const auto storage = std::make_shared<TokenStorage>();
  std::vector<Passage> passages = readDocument(text, *storage, diagnostics);
  const ast::File comments =
      parsePlainSyntax(transcribeAll(passages, storage, diagnostics), diagnostics);
  const std::vector<Directive> directives = findDirectives(passages);
  Scope scope(comments, findAnnouncements(directives, diagnostics), options, context);
  Notations notations = declareNotations(directives, scope, diagnostics);
  const std::vector<Equation> equations = selectEquations(passages, scope, diagnostics);

  std::vector<const Equation *> others;
  for (const Equation &equation : equations)
    if (!equation.target)
      others.push_back(&equation);
    else
      for (const Clause::Side &side : equation.clause.sides)
        notations.survey(side.atoms, scope);
  if (!others.empty())
    diagnostics.remark({others.front()->clause.range.Start, others.front()->clause.range.Start},
                       fmt::format("not compiled: the {} on {}",
                                   others.size() == 1 ? "equation" : "equations",
                                   listLines(others, diagnostics)));
  if (others.size() < equations.size())
    return Assembler(comments, equations, scope, notations, diagnostics).assemble(passages);
  reportNothingCompiled(others, diagnostics);
  return {};
}

} // namespace
} // namespace texc::frontend::latex

namespace texc::frontend {

std::optional<ast::File> parseLatex(StringRef text, const Options &options,
                                    Diagnostics &diagnostics, mlir::MLIRContext &context) {
  try {
    return latex::read(text, options, diagnostics, context);
  } catch (const latex::Refusal &refusal) {
    refusal.report(diagnostics);
    return {};
  }
}

} // namespace texc::frontend
