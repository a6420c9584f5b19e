#include "compiler/Frontend/Latex/Reader.h"

#include "compiler/Frontend/Check/Arguments.h"
#include "compiler/Frontend/Latex/Assembly.h"
#include "compiler/Frontend/Latex/Outputs.h"
#include "compiler/Frontend/Latex/SumLimits.h"
#include "compiler/Frontend/Plain/Parser.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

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
      if (!isPlainName(name))
        diagnostics.error(directive.range, fmt::format("expected names, as in `{} K, S_k`",
                                                       isLet ? "let" : "output"));
      else
        (isLet ? announced.intermediates : announced.outputs).insert(name.str());
    }
  }
  return announced;
}

Notations declareNotations(ArrayRef<Directive> directives, Scope &scope, Diagnostics &diagnostics) {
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
      else if (directive.kind >= Directive::Kind::Rows)
        scope.sequences.declare(directive);
    } catch (const Refusal &refusal) {
      refusal.report(diagnostics);
    }
  for (const Sequence &sequence : llvm::make_second_range(scope.sequences.declared))
    if (!scope.isOperand(sequence.array) || scope.isScalar(sequence.array))
      diagnostics.error(sequence.range, fmt::format("`{}` is no declared array", sequence.array));
  return notations;
}

/// "the equations on lines 3 and 7", with the file's name before those of another file than the
/// first. Of many it names only the first few.
std::string listEquations(ArrayRef<const Equation *> equations, const Diagnostics &diagnostics) {
  constexpr size_t mostLines = 6;
  const StringRef main = diagnostics.getPosition(equations[0]->clause.range.Start).file;
  std::vector<std::string> lines;
  for (const Equation *equation : equations) {
    const auto [file, line, column] = diagnostics.getPosition(equation->clause.range.Start);
    std::string place =
        (file == main ? "" : llvm::sys::path::filename(file).str() + ":") + std::to_string(line);
    if (lines.empty() || lines.back() != place)
      lines.push_back(std::move(place));
    if (lines.size() > mostLines)
      return fmt::format("{} equations, of which this is the first", equations.size());
  }
  if (lines.size() == 1)
    return fmt::format("the equation{} on line {}", equations.size() == 1 ? "" : "s", lines[0]);
  return fmt::format("the equations on lines {} and {}", llvm::join(llvm::drop_end(lines), ", "),
                     lines.back());
}

/// A power joins the name if its base is declared, since that has not been enough.
std::string spellAsOneName(const Atom &atom, const Scope &scope) {
  std::string base = atom.isName() ? suggestName(atom) : "";
  if (!scope.isTarget(base))
    return base;
  const std::vector<std::string> names =
      spellName(atom, gatherScripts(atom, false), gatherScripts(atom, true));
  return names.empty() ? "" : names.front();
}

void reportNothingCompiled(ArrayRef<const Equation *> others, const Scope &scope,
                           Diagnostics &diagnostics) {
  diagnostics.error(diagnostics.getStart(),
                    others.empty()
                        ? "no equation is compiled: the document has no display equation"
                        : "no equation is compiled; declare the left side of one, as with "
                          "`% texc: ColumnVector y(n)`");
  constexpr int mostHints = 5;
  int hints = 0;
  for (const Equation *equation : others) {
    const Atoms &left = equation->clause.left;
    if (equation->isSkipped || !equation->clause.isEquation() || hints == mostHints)
      continue;
    const auto declared = llvm::find_if(
        left, [&](const Atom &atom) { return atom.isName() && scope.isTarget(atom.text); });
    if (const std::string name = left.size() == 1 ? spellAsOneName(left.front(), scope) : "";
        !name.empty()) {
      diagnostics.note(left.front().range,
                       fmt::format("as one name, this left side is `{}`", name));
      ++hints;
    } else if (declared != left.end()) {
      diagnostics.note(
          getRange(left),
          fmt::format("this left side is more than `{0}`; `% texc: assign {0}` takes it for that, "
                      "and `% texc: solve {0}` solves for it",
                      declared->text));
      ++hints;
    }
  }
}

/// Which operand a symbol is depends on the declarations, so those are first made on trial.
std::vector<NamedExtent> findNamedExtents(ArrayRef<Passage> passages, ast::File comments,
                                          const Options &options, Diagnostics &diagnostics,
                                          mlir::MLIRContext &context) {
  if (!options.arguments)
    return {};
  diagnostics.keepIf([&] {
    declareArguments(comments, options, diagnostics);
    return false;
  });
  return findSumLimits(passages, Scope(comments, {}, options, context));
}

std::optional<ast::File> read(StringRef text, const Options &options, Diagnostics &diagnostics,
                              mlir::MLIRContext &context) {
  const auto storage = std::make_shared<TokenStorage>();
  std::vector<Passage> passages = readDocument(text, *storage, diagnostics);
  ast::File comments = parsePlainSyntax(transcribeAll(passages, storage, diagnostics), diagnostics);
  declareArguments(comments, options, diagnostics,
                   findNamedExtents(passages, comments, options, diagnostics, context));
  const std::vector<Directive> directives = findDirectives(passages);
  Scope scope(comments, findAnnouncements(directives, diagnostics), options, context);
  Notations notations = declareNotations(directives, scope, diagnostics);
  std::vector<Equation> equations;
  const bool statesOutputs = diagnostics.keepIf([&] {
    equations = selectEquations(passages, comments, scope, diagnostics);
    return !options.arguments || hasOutput(equations, comments, scope);
  });
  if (!statesOutputs) {
    announceLeftSides(equations, scope);
    equations = selectEquations(passages, comments, scope, diagnostics);
  }

  std::vector<const Equation *> others;
  for (const Equation &equation : equations)
    if (!equation.left)
      others.push_back(&equation);
    else
      for (const Clause::Side &side : equation.clause.sides)
        notations.survey(side.atoms, scope);
  for (const Equation *other : others)
    if (!statesOutputs && !other->isSkipped && other->clause.isEquation())
      diagnostics.error(getRange(other->clause.left),
                        "this left side is more than a name; put `% texc: solve` or `% texc: skip` "
                        "before the equation, or name the results with `% texc: output`");
  if (!others.empty())
    diagnostics.remark({others.front()->clause.range.Start, others.front()->clause.range.Start},
                       "not compiled: " + listEquations(others, diagnostics));
  if (others.size() < equations.size())
    return assemble(comments, equations, scope, notations, diagnostics);
  reportNothingCompiled(others, scope, diagnostics);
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
