// TeX's conditionals.
#pragma once

#include "compiler/Frontend/Latex/Bindings.h"

namespace texc::frontend::latex {

class Expander;

/// Skips the branches that TeX would. A test that cannot be decided, as `\ifdim` or a package's
/// `\ifpdf`, becomes a fork.
class Conditionals {
public:
  explicit Conditionals(Expander &expander);

  /// Carries out `command`, if it is a conditional, `\or`, `\else` or `\fi`.
  bool expand(const Token &command);

  /// For `\expandafter\command\else`, if that is of a fork: each branch gets the arguments that
  /// follow the `\fi`.
  bool carryIntoBranches(const Token &command);

  size_t getDepth() const { return open.size(); }
  void closeDownTo(size_t depth) { open.resize(std::min(depth, open.size())); }
  /// Ends those that only their names made seem conditionals.
  void closeGuesses();

private:
  struct Conditional {
    Token command;
    bool isTesting = true;
    const Doubt *doubt = nullptr;
    bool hasBranched = false;
    bool hasElse = false;
  };

  bool opensConditional(const Token &token, bool isSkipped);
  void start(const Token &command, bool negates);
  void endBranch(const Token &command);
  /// Returns the `\or`, `\else` or `\fi` that it stopped at.
  Token skipBranch(size_t position, Tokens *skipped = nullptr);

  Expander &expander;
  std::vector<Conditional> open;
};

} // namespace texc::frontend::latex
