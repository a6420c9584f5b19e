#include "compiler/Frontend/Latex/Lexer.h"

#include "compiler/Frontend/Plain/Lexer.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

using llvm::SMLoc;
using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Token::Kind;

static constexpr StringRef verbatimCommands[] = {"\\verb", "\\Verb",       "\\lstinline", "\\url",
                                                 "\\href", "\\mintinline", "\\mint"};
/// In the order of their categories.
static constexpr StringRef specialCharacters = "\\{}$&\n#^_";
static constexpr StringRef printedCharacters[] = {"\\backslash", "\\{", "\\}", "\\$", "\\&",
                                                  " ",           "\\#", "\\^", "\\_"};

Category getUsualCategory(char character) {
  if (llvm::isAlpha(character))
    return Category::Letter;
  if (llvm::isSpace(character))
    return Category::Space;
  if (const size_t position = specialCharacters.find(character); position != StringRef::npos)
    return static_cast<Category>(position);
  if (character == '~' || !llvm::isASCII(character))
    return Category::Active;
  return character == '%' ? Category::Comment : Category::Other;
}

/// The length of the code that Sweave and knitr set between `<<...>>=` and `@`, if `text` starts
/// so.
static size_t measureChunk(StringRef text) {
  if (!text.starts_with("<<") || !text.split('\n').first.contains(">>="))
    return 0;
  const size_t end = text.find("\n@");
  return end == StringRef::npos ? 0 : std::min(text.find('\n', end + 1), text.size());
}

Token Lexer::next(Categories categoryOf) {
  while (!rest.empty()) {
    if (std::exchange(followsComment, false) && rest.starts_with("\n"))
      return take(Kind::Paragraph, rest.take_front());
    std::optional<Token> token;
    const Category category = categoryOf(rest.front());
    if (llvm::isSpace(rest.front()))
      token = lexSpace();
    else if (category == Category::Comment)
      token = lexComment();
    else if (category == Category::Escape)
      token = lexCommand(categoryOf);
    else if (category == Category::Ignored || category == Category::Space)
      rest = rest.drop_front();
    else
      token = lexCharacter(category);
    if (token)
      return *token;
  }
  return {};
}

Token Lexer::take(Kind kind, StringRef text) {
  rest = rest.drop_front(text.end() - rest.begin());
  skipsSpace = false;
  const SMRange own(SMLoc::getFromPointer(text.begin()), SMLoc::getFromPointer(text.end()));
  return {kind, text, place.isValid() ? place : own};
}

std::optional<Token> Lexer::lexSpace() {
  const StringRef space = rest.take_while(llvm::isSpace);
  if (const size_t chunk = space.ends_with("\n") ? measureChunk(rest.substr(space.size())) : 0)
    return take(Kind::Paragraph, rest.take_front(space.size() + chunk));
  if (space.count('\n') > 1)
    return take(Kind::Paragraph, space);
  if (!skipsSpace)
    return take(Kind::Space, space);
  rest = rest.drop_front(space.size());
  return {};
}

std::optional<Token> Lexer::lexComment() {
  const auto [line, next] = rest.split('\n');
  std::optional<Token> comment;
  if (StringRef text = dropSpaces(line.ltrim('%')); text.consume_front_insensitive("texc")) {
    text = dropSpaces(text);
    if (text.consume_front(":"))
      comment = take(Kind::Comment, dropSpaces(text).split('%').first.rtrim());
  }
  rest = next.drop_front(measureChunk(next)).ltrim(" \t");
  followsComment = true;
  return comment;
}

Token Lexer::lexCommand(Categories categoryOf) {
  const size_t letters = rest.drop_front()
                             .take_while([&](char c) { return categoryOf(c) == Category::Letter; })
                             .size();
  const size_t length =
      letters == 0 && rest.size() > 1 ? llvm::getNumBytesForUTF8(rest[1]) : letters;
  Token token = take(Kind::Command, rest.take_front(length + 1));
  if (length == 1 && llvm::isSpace(token.text.back()))
    token.text = "\\ ";
  else if (token.text.front() != '\\')
    token.text = strings->save("\\" + token.text.drop_front());
  skipsSpace = letters > 0;
  if (llvm::is_contained(verbatimCommands, token.text))
    skipVerbatimArgument(token.text);
  return token;
}

Token Lexer::lexCharacter(Category category) {
  if (category == Category::Verbatim) {
    const Token token = take(Kind::Command, rest.take_front());
    rest = rest.drop_until([&](char c) { return c == token.text.front() || c == '\n'; });
    rest.consume_front(token.text);
    return token.as("\\verb");
  }
  Token token = take(Kind::Character, rest.take_front(llvm::getNumBytesForUTF8(rest.front())));
  token.isActive = category == Category::Active;
  if (category <= Category::Subscript)
    token.text = specialCharacters.substr(static_cast<size_t>(category), 1);
  else if (const size_t position = specialCharacters.find(token.text); position != StringRef::npos)
    token.text = printedCharacters[position];
  return token;
}

/// The command itself stays, so that an equation that holds one is refused.
void Lexer::skipVerbatimArgument(StringRef command) {
  StringRef text = rest;
  text.consume_front("*");
  if (command != "\\verb" && text.starts_with("["))
    text = text.take_front(200).contains(']') ? text.split(']').second : "";
  if (command.starts_with("\\mint"))
    text = text.take_front(40).contains('}') ? text.split('}').second : "";
  if (text.empty() || StringRef("}#\\ \n").contains(text.front()) || text.starts_with("{#"))
    return;
  const char closing = text.front() == '{' && command != "\\verb" ? '}' : text.front();
  const size_t end = text.find_first_of(std::string{closing, '\n'}, 1);
  if (end == StringRef::npos || text[end] != closing ||
      (closing == '}' && text.slice(1, end).contains('{')))
    return;
  rest = text.drop_front(end + 1);
  skipsSpace = false;
}

Tokens tokenize(StringRef text) {
  llvm::BumpPtrAllocator unused;
  llvm::StringSaver strings(unused);
  Lexer lexer(text, strings);
  Tokens tokens;
  for (Token token; (token = lexer.next(getUsualCategory)).kind != Kind::Finish;)
    tokens.push_back(token);
  return tokens;
}

std::string join(llvm::ArrayRef<Token> tokens) {
  std::string text;
  for (const Token &token : tokens)
    if (token.kind != Kind::Comment)
      text += token.text;
  return StringRef(text).trim().str();
}

void Refusal::report(Diagnostics &diagnostics) const {
  if (message.empty())
    return;
  diagnostics.error(range, message);
  for (const auto &[place, text] : notes)
    diagnostics.note(place, text);
}

} // namespace texc::frontend::latex
