// TeX's input stack: the open files, and the macro bodies that are being read.
#pragma once

#include "compiler/Frontend/Latex/Lexer.h"

#include <deque>
#include <optional>

namespace texc::frontend::latex {

/// Yields tokens unexpanded. What was opened ends with `Finish` until it is closed, so that no
/// argument reaches beyond it.
class Input {
public:
  void open(Tokens tokens);
  /// A file is made into tokens as it is read, since it may change the categories.
  void open(Lexer file);
  void close();
  /// Makes `tokens` come next.
  void push(Tokens tokens);
  /// Takes all that was pushed since the last `open`.
  Tokens takePushed();
  /// What is left of the innermost file.
  llvm::StringRef &getUnreadText();

  Token peek();
  Token take();

  // These pass over spaces first.
  Token peekVisible();
  Token takeVisible();
  bool takeIf(llvm::StringRef spelling);
  /// One token, or the contents of a pair of braces.
  Tokens takeArgument();
  /// The contents of `[...]`, or of other brackets, if they come next.
  std::optional<Tokens> takeOptional(llvm::StringRef opening = "[", llvm::StringRef closing = "]");

  /// All up to the first `delimiter` outside braces, which is taken too.
  Tokens takeUntil(llvm::ArrayRef<Token> delimiter);
  /// Whether an argument cannot start here.
  bool isAtEnd();

  /// The `% texc:` comments that were passed over, for the reader to collect.
  std::deque<Token> comments;
  std::function<Category(char)> categoryOf = getUsualCategory;

private:
  struct Source {
    Tokens tokens;
    bool isOpened;
    std::optional<Lexer> file{};
    size_t position = 0;
  };

  Source &getCurrent();

  std::vector<Source> sources;
};

/// Whether two lists of tokens are spelt alike.
bool spellAlike(llvm::ArrayRef<Token> left, llvm::ArrayRef<Token> right);

/// `tokens` between braces that have the place of `place`.
Tokens embrace(Tokens tokens, const Token &place);

} // namespace texc::frontend::latex
