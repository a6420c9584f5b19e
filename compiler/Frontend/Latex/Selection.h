// Which equations of a display are compiled, and what each assigns to.
#pragma once

#include "compiler/Frontend/Latex/Directives.h"
#include "compiler/Frontend/Latex/Document.h"
#include "compiler/Frontend/Latex/Equations.h"
#include "compiler/Frontend/Latex/LeftSides.h"

namespace texc::frontend::latex {

struct Equation {
  Clause clause;
  const Passage *display;
  bool isSkipped = false;
  /// The comment that chooses from a chain `a = b = c`.
  std::optional<Directive> side{};
  /// The comment that names its unknown.
  std::optional<Directive> solve{};
  /// Whether a comment has given it its left side.
  bool isAssigned = false;
  /// The left side, if the equation is compiled.
  std::optional<LeftSide> left{};
  /// The end of the last comment in plain syntax before it.
  llvm::SMLoc commentsEnd{};
  /// The loop that a condition such as `k = 1, \dots, T` puts around its display.
  std::optional<ast::Control> loop{};
  /// The clauses beside it that may limit when it holds.
  std::vector<Clause> conditions{};
};

/// The letters that are indices in it for certain.
Names findIndexLetters(const Equation &equation, const Scope &scope);

/// All clauses of the document, in order, but for the conditions of compiled equations. A display
/// that has none stands as one without sides.
std::vector<Equation> selectEquations(llvm::ArrayRef<Passage> passages, const ast::File &comments,
                                      Scope &scope, Diagnostics &diagnostics);

} // namespace texc::frontend::latex
