// The displays and the `% texc:` comments of a document.
#pragma once

#include "compiler/Frontend/Latex/Lexer.h"

namespace texc::frontend::latex {

/// Mathematics that is set on lines of its own, or else a comment.
struct Passage {
  /// What opens the display, or the comment.
  Token start;
  /// Of a display, with its macros expanded and its comments among them.
  Tokens tokens{};
  /// What closes the display.
  Token end{};
  /// Why it may not be on the page.
  const Doubt *doubt = nullptr;

  bool isComment() const { return start.kind == Token::Kind::Comment; }
  // These are for ranges in the transcript.
  /// Why the page may show something else within `range`.
  const Doubt *findDoubt(SMRange range) const;
  /// Throws a `Refusal` at `target` unless the page certainly shows `equation`.
  void refuseIfInDoubt(SMRange equation, SMRange target) const;
};

/// In the order of the text. A comment within a display is also a passage before it.
std::vector<Passage> readDocument(llvm::StringRef text, TokenStorage &storage,
                                  Diagnostics &diagnostics);

/// The text that `token` stands for, at the place that its range has now.
inline llvm::StringRef getText(const Token &token) {
  return {token.range.Start.getPointer(), token.text.size()};
}

/// Writes the tokens out as one text and moves their ranges there, so that any stretch of them is a
/// range that a message can quote. `diagnostics` learns to trace those back to the user's files.
void transcribe(llvm::ArrayRef<Token *> tokens, const std::shared_ptr<TokenStorage> &storage,
                Diagnostics &diagnostics);

} // namespace texc::frontend::latex
