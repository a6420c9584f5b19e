// The tokens of the plain syntax.
#pragma once

#include "compiler/Frontend/Diagnostics.h"

namespace texc::frontend {

struct Token {
  enum class Kind { Name, Number, Symbol, Invalid, End };

  Kind kind;
  /// A symbol has its ASCII spelling here, however it was typed.
  llvm::StringRef text;
  SMRange range;
  bool startsLine;

  bool is(llvm::StringRef spelling) const { return text == spelling; }
  bool isName() const { return kind == Kind::Name; }
};

/// `text` without its leading spaces, be they typed or pasted. Line ends stay.
llvm::StringRef dropSpaces(llvm::StringRef text);

/// A cursor over the tokens of a text. Past the last token it yields `End` for ever.
class TokenStream {
public:
  /// `text` is valid UTF-8 with LF line ends.
  TokenStream(llvm::StringRef text, Diagnostics &diagnostics);

  const Token &peek(size_t ahead = 0) const;
  const Token &take();
  bool takeIf(llvm::StringRef spelling);
  /// Takes the token, or reports that it is missing.
  bool expect(llvm::StringRef spelling);
  /// Takes the bracket that closes `opening`, or reports that it is missing.
  bool expectClosing(llvm::StringRef spelling, const Token &opening);
  /// Reports that `what` should come next.
  Diagnostics &expected(llvm::StringRef what);

  /// From the start of `first` to the end of the last token taken.
  SMRange rangeFrom(SMRange first) const { return {first.Start, previousEnd}; }

  /// Whether the next tokens can only be the start of a statement.
  bool atStatement() const;
  /// Whether they are several names and `=`, as in `Q, R =`.
  bool atTargets() const;
  /// At a line that starts with MATLAB's `[Q, R] =`.
  bool atBracketedTargets() const;
  /// Whether the file ends here, or a new line starts with a statement. Line ends mean nothing in
  /// a correct program, but they are the best place to resume after an error.
  bool atBoundary() const;

private:
  std::vector<Token> tokens;
  size_t position = 0;
  llvm::SMLoc previousEnd;
  Diagnostics &diagnostics;
};

} // namespace texc::frontend
