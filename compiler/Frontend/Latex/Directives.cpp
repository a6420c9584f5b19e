#include "compiler/Frontend/Latex/Directives.h"

#include "compiler/Frontend/Plain/Lexer.h"

#include "llvm/ADT/StringExtras.h"

using llvm::SMLoc;
using llvm::StringRef;

namespace texc::frontend::latex {

Atoms Directive::readArgument() const { return readAtoms(tokenize(argument)); }

bool isPlainName(StringRef text) {
  return !text.empty() && llvm::all_of(text, [](char c) { return llvm::isAlnum(c) || c == '_'; });
}

std::optional<Directive> readDirective(StringRef comment) {
  using enum Directive::Kind;
  static constexpr std::pair<StringRef, Directive::Kind> keywords[] = {
      {"skip", Skip},         {"where", Where},     {"side", Side},
      {"assign", Assign},     {"off", Off},         {"on", On},
      {"let", Let},           {"output", Output},   {"Operator", Operator},
      {"Integral", Integral}, {"solve", Solve},     {"read", Read},
      {"rows", Rows},         {"columns", Columns}, {"elements", Elements}};
  comment = comment.split('#').first.trim();
  const SMRange range(SMLoc::getFromPointer(comment.begin()), SMLoc::getFromPointer(comment.end()));
  if (comment.starts_with("\\") || comment.starts_with("* =") || comment.starts_with("| ="))
    return Directive{Product, comment, range};
  const StringRef word = comment.take_while([](char c) { return llvm::isPrint(c) && c != ' '; });
  const StringRef argument = dropSpaces(comment.drop_front(word.size()));
  for (const auto &[keyword, kind] : keywords) {
    const bool takesArgument = !llvm::is_contained({Skip, Where, Off, On}, kind);
    const bool isStatement = kind == Let    ? argument.contains('=')
                             : kind == Read ? !argument.contains(" as")
                                            : argument.find_first_of("=~+-[") == 0;
    if (word == keyword && takesArgument != argument.empty() && !isStatement)
      return Directive{kind, argument, range};
  }
  return {};
}

} // namespace texc::frontend::latex
