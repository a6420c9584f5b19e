// Lays out C++ text: indentation, comments and long lines.
#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>
#include <string>

namespace texc::cpp {

/// `callee(a, b)`
std::string call(llvm::StringRef callee, llvm::ArrayRef<std::string> arguments);

/// A string literal that holds exactly `text`.
std::string quote(llvm::StringRef text);

class Writer {
public:
  /// One statement or declaration. A long one is broken after commas and operators.
  void line(llvm::StringRef code);
  /// An empty line, unless one was just written or a block was just opened.
  void blank();
  /// Any text as a comment, filled to the line width.
  void comment(llvm::StringRef words, llvm::StringRef marker = "//");

  /// Writes `head {` and indents what follows.
  void open(llvm::StringRef head);
  /// Ends the innermost block with `}` and `tail`.
  void close(llvm::StringRef tail = "");

  /// Ends the innermost block and starts its sequel, as in `} else {`.
  void reopen(llvm::StringRef head);

  /// Returns `head { ... }`, with the lines that `body` writes, as part of a later `line`.
  std::string captureBlock(const std::string &head, llvm::function_ref<void()> body);

  const std::string &str() const { return text; }

private:
  void wrap(llvm::StringRef code);

  std::string text;
  /// Within `captureBlock`, the lines so far, neither indented nor broken.
  std::optional<std::string> captured;
  size_t indent = 0;
};

} // namespace texc::cpp
