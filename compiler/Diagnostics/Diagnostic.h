// A message about a program or its data, as a value.
#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace llvm {
class raw_ostream;
} // namespace llvm

namespace texc {

/// A position in one of the user's files. Whatever is not known is empty, or 0.
struct SourcePlace {
  std::string file = {};
  int line = 0;
  /// In characters, from 1.
  int column = 0;
  /// How many characters of the line are meant.
  int length = 0;
  std::string lineText = {};
};

enum class Severity : std::uint8_t { Error, Warning, Note };

/// The notes that explain an error or a warning come right after it.
struct Diagnostic {
  Severity severity = Severity::Error;
  std::string message;
  SourcePlace place = {};
};

/// As a compiler shows it: the place and the message, and then the line with a caret under it.
void print(llvm::raw_ostream &stream, const Diagnostic &diagnostic);
std::string toString(std::span<const Diagnostic> diagnostics);

} // namespace texc
