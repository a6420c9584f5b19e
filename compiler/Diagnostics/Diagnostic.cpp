#include "compiler/Diagnostics/Diagnostic.h"

#include "compiler/Diagnostics/Utf8.h"

#include "llvm/Support/WithColor.h"

using llvm::StringRef;

namespace texc {
namespace {

/// How many bytes of a long line are shown on either side of the caret.
constexpr size_t excerptRadius = 120;

std::string spell(const SourcePlace &place) {
  std::string text = place.file.empty() ? "texc" : place.file;
  for (const int number : {place.line, place.column})
    if (number > 0)
      text += ":" + std::to_string(number);
  return text;
}

/// SourceMgr's own printer leaves the caret out of any line that is not ASCII.
void printExcerpt(llvm::raw_ostream &stream, const SourcePlace &place) {
  const StringRef line = place.lineText;
  StringRef before = utf8::takeCharacters(line, place.column - 1);
  const StringRef after = utf8::takeBytes(line.drop_front(before.size()), excerptRadius);
  before = before.take_back(excerptRadius).drop_while(utf8::continuesCharacter);
  const size_t marked = utf8::displayWidth(utf8::takeCharacters(after, place.length));
  stream << utf8::printable(before) << utf8::printable(after) << '\n';
  llvm::WithColor(stream.indent(utf8::displayWidth(before)), llvm::raw_ostream::GREEN, true)
      << '^' << std::string(std::max<size_t>(marked, 1) - 1, '~');
  stream << '\n';
}

} // namespace

void print(llvm::raw_ostream &stream, const Diagnostic &diagnostic) {
  const std::string place = spell(diagnostic.place);
  switch (diagnostic.severity) {
  case Severity::Error:
    llvm::WithColor::error(stream, place);
    break;
  case Severity::Warning:
    llvm::WithColor::warning(stream, place);
    break;
  case Severity::Note:
    llvm::WithColor::note(stream, place);
    break;
  }
  stream << diagnostic.message << '\n';
  if (diagnostic.place.column > 0)
    printExcerpt(stream, diagnostic.place);
}

std::string toString(std::span<const Diagnostic> diagnostics) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  for (const Diagnostic &diagnostic : diagnostics)
    print(stream, diagnostic);
  return text;
}

} // namespace texc
