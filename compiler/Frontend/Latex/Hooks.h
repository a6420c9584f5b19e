// Code that is put by, for LaTeX to carry out at some later point.
#pragma once

#include "compiler/Frontend/Latex/Lexer.h"

#include "llvm/ADT/StringMap.h"

namespace texc::frontend::latex {

class Expander;

/// Either `code` or nothing, if there is a doubt.
Tokens makeOptional(Tokens code, const Doubt *doubt, const Token &place);

/// They have LaTeX's names, such as `begindocument` and `env/align/begin`.
class Hooks {
public:
  explicit Hooks(Expander &expander);

  /// The code to carry out now.
  Tokens use(const llvm::Twine &hook, const Token &place);

  /// `code` as a branch, if TeX may not come to the place at hand.
  Tokens guard(Tokens code, const Token &place) const;

private:
  struct Chunk {
    /// The package that added it, as a rule.
    llvm::StringRef label;
    Tokens code;
  };
  struct Hook {
    std::vector<Chunk> chunks;
    Tokens next;
    bool isOver = false;
    /// Why each chunk may be left out, or come at another time.
    const Doubt *doubt = nullptr;
  };

  void add(const Token &command);

  Expander &expander;
  llvm::StringMap<Hook> hooks;
};

} // namespace texc::frontend::latex
