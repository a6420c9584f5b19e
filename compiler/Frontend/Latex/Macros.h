// What a command can mean, and how a macro takes its arguments.
#pragma once

#include "compiler/Frontend/Latex/Input.h"

namespace texc::frontend::latex {

/// A null pointer to one stands for what LaTeX and the installed packages make of the name.
struct Macro {
  enum class Kind {
    Text,
    Alias,    ///< made by `\let` from something that is no macro; the body is that token
    Register, ///< the body is one token, under whose text the number is bound
    Number,
    Opaque, ///< defined, as something that is not followed here, such as a length
    Choice, ///< one of `alternatives`, and `doubt` decides
  };

  struct Parameter {
    enum class Kind {
      Plain,
      Delimited,
      Optional,   ///< between `opening` and `closing`
      Flag,       ///< whether `opening` comes next
      UntilBrace, ///< as in `\def\f#1#{...}`
    } kind = Kind::Plain;
    /// The delimiter, or the default.
    Tokens tokens{};
    llvm::StringRef opening = "[";
    llvm::StringRef closing = "]";
    /// Whether brackets are matched, as by `\NewDocumentCommand`.
    bool nests = false;
    /// Whether a space before it means that it is not given.
    bool mustTouch = false;
  };

  Kind kind = Kind::Text;
  /// Parameters that have no number, because they only choose the size of brackets.
  bool takesSize = false;
  bool isLong = false;
  /// Is left alone by `\edef`.
  bool isProtected = false;
  /// Its body is a stretch of the document, which keeps its places.
  bool isQuotation = false;
  /// What must follow the name, as `(` in `\def\f(#1){...}`.
  Tokens prefix{};
  std::vector<Parameter> parameters{};
  Tokens body{};
  int64_t number = 0;
  /// The command of LaTeX or of a package that this stands in for. It has no place to show.
  llvm::StringRef standsFor{};
  /// Whether it does so for a package that the document has loaded.
  bool isLoaded = false;
  std::vector<const Macro *> alternatives{};
  /// Of a text: its body has a command that `\edef` would have expanded, and that is unknown.
  const Doubt *doubt = nullptr;

  bool isAliasOf(llvm::StringRef name) const { return kind == Kind::Alias && body[0].is(name); }

  /// Takes the arguments from `input`, and returns the body with them in place.
  Tokens expand(const Token &call, Input &input) const;
};

/// Whether the two are used alike and yield the same.
bool expandAlike(const Macro *left, const Macro *right);

} // namespace texc::frontend::latex
