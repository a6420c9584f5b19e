#include "compiler/Frontend/Plain/Lexer.h"

#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <fmt/format.h>

using llvm::SMLoc;
using llvm::StringRef;

namespace texc::frontend {

/// Longer symbols come before their prefixes.
static constexpr StringRef symbols[] = {"+=", "-=", "<=", ">=", "==", "!=", ":", ".*", "./", ".^",
                                        "+",  "-",  "*",  "/",  "^",  "'",  "=", "~",  ",",  ";",
                                        "(",  ")",  "[",  "]",  "<",  ">",  "{", "}"};

/// What word processors and PDF viewers put in the place of ASCII.
static constexpr std::pair<StringRef, StringRef> lookalikes[] = {
    {"\u2212=", "-="}, {"\u2212", "-"}, {"\u2013", "-"},  {"\u2010", "-"},  {"\u2011", "-"},
    {"\u00D7", "*"},   {"\u00B7", "*"}, {"\u22C5", "*"},  {"\u2217", "*"},  {"\u2019", "'"},
    {"\u2032", "'"},   {"\u223C", "~"}, {"\u2264", "<="}, {"\u2265", ">="}, {"\u2260", "!="}};

static constexpr StringRef spaces[] = {" ",      "\t",     "\f",     "\v",     "\u00A0", "\u2002",
                                       "\u2003", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF"};

static bool isNameCharacter(char c) { return llvm::isAlnum(c) || c == '_'; }

StringRef dropSpaces(StringRef text) {
  while (llvm::any_of(spaces, [&](StringRef space) { return text.consume_front(space); })) {
  }
  return text;
}

/// Skips space and comments, and tells whether a line ended among them.
static bool skipSpace(StringRef &text) {
  bool newLine = false;
  while (true) {
    text = dropSpaces(text);
    if (text.starts_with("#"))
      text = text.drop_until([](char c) { return c == '\n'; });
    else if (text.consume_front("\n"))
      newLine = true;
    else
      return newLine;
  }
}

static size_t numberLength(StringRef text) {
  StringRef rest = text.drop_while(llvm::isDigit);
  // The point of `2./x` belongs to the operator.
  if (!rest.starts_with(".*") && !rest.starts_with("./") && !rest.starts_with(".^") &&
      rest.consume_front("."))
    rest = rest.drop_while(llvm::isDigit);
  if (StringRef exponent = rest; exponent.consume_front_insensitive("e")) {
    if (!exponent.consume_front("+"))
      exponent.consume_front("-");
    if (!exponent.empty() && llvm::isDigit(exponent.front()))
      rest = exponent.drop_while(llvm::isDigit);
  }
  return text.size() - rest.size();
}

static Token lexToken(StringRef &text, bool startsLine) {
  const auto make = [&](Token::Kind kind, size_t length, StringRef spelling = {}) {
    const StringRef typed = text.take_front(length);
    text = text.drop_front(length);
    return Token{kind,
                 spelling.empty() ? typed : spelling,
                 {SMLoc::getFromPointer(typed.begin()), SMLoc::getFromPointer(typed.end())},
                 startsLine};
  };
  if (text.empty())
    return make(Token::Kind::End, 0);
  if (llvm::isDigit(text[0]) || (text.size() > 1 && text[0] == '.' && llvm::isDigit(text[1])))
    return make(Token::Kind::Number, numberLength(text));
  if (isNameCharacter(text[0]))
    return make(Token::Kind::Name, text.take_while(isNameCharacter).size());
  for (const StringRef symbol : symbols)
    if (text.starts_with(symbol))
      return make(Token::Kind::Symbol, symbol.size());
  for (const auto &[typed, symbol] : lookalikes)
    if (text.starts_with(typed))
      return make(Token::Kind::Symbol, typed.size(), symbol);
  return make(Token::Kind::Invalid, llvm::getNumBytesForUTF8(text[0]));
}

static std::string describeInvalid(const Token &token) {
  if (token.is("\uFFFD") || (token.text.size() == 1 && !llvm::isPrint(token.text[0])))
    return "this is not text; save the file as UTF-8";
  StringRef hint;
  if (token.is("%"))
    hint = "; a comment starts with `#`";
  else if (token.is("\\"))
    hint = "; to solve a system write `inv(A)*b`, which forms no inverse";
  else if (token.is("@"))
    hint = "; the matrix product is `*`";
  else if (token.is("."))
    hint = "; the transpose is `A'`, and only `.*`, `./` and `.^` have a dot";
  else if (token.text.size() > 1)
    hint = "; a name has only ASCII letters, digits and `_`";
  return fmt::format("unexpected character {}{}", quote(token.range), hint.str());
}

TokenStream::TokenStream(StringRef text, Diagnostics &diagnostics) : diagnostics(diagnostics) {
  do {
    const bool startsLine = skipSpace(text) || tokens.empty();
    tokens.push_back(lexToken(text, startsLine));
  } while (tokens.back().kind != Token::Kind::End);
}

const Token &TokenStream::peek(size_t ahead) const {
  return tokens[std::min(position + ahead, tokens.size() - 1)];
}

const Token &TokenStream::take() {
  const Token &token = peek();
  previousEnd = token.range.End;
  ++position;
  return token;
}

bool TokenStream::takeIf(StringRef spelling) {
  if (!peek().is(spelling))
    return false;
  take();
  return true;
}

bool TokenStream::expect(StringRef spelling) {
  if (takeIf(spelling))
    return true;
  expected(fmt::format("`{}`", spelling.str()));
  return false;
}

bool TokenStream::expectClosing(StringRef spelling, const Token &opening) {
  if (expect(spelling))
    return true;
  if (peek().kind != Token::Kind::Invalid)
    diagnostics.note(opening.range, fmt::format("to close this {}", quote(opening.range)));
  return false;
}

Diagnostics &TokenStream::expected(StringRef what) {
  const Token &found = peek();
  if (found.kind == Token::Kind::Invalid)
    return diagnostics.error(found.range, describeInvalid(found));
  if (atBoundary() && previousEnd.isValid())
    return diagnostics.error({previousEnd, previousEnd},
                             fmt::format("expected {} before the end of the line", what.str()));
  return diagnostics.error(found.range,
                           fmt::format("expected {}, found {}", what.str(), quote(found.range)));
}

bool TokenStream::atStatement() const {
  if (!peek().isName())
    return false;
  size_t ahead = 1;
  if (peek(ahead).is("[")) {
    // A target has no brackets within its own.
    do
      ++ahead;
    while (peek(ahead).kind != Token::Kind::End &&
           !llvm::is_contained({"[", "]", "=", ";"}, peek(ahead).text));
    if (!peek(ahead++).is("]"))
      return false;
  }
  const Token &next = peek(ahead);
  return next.is("=") || next.is("+=") || next.is("-=") || next.is("~");
}

bool TokenStream::atTargets() const {
  size_t ahead = 0;
  while (ahead < 2 * limits::targets && peek(ahead).isName() && peek(ahead + 1).is(","))
    ahead += 2;
  return ahead > 0 && peek(ahead).isName() && peek(ahead + 1).is("=");
}

bool TokenStream::atBracketedTargets() const {
  size_t ahead = 1;
  while (ahead < 2 * limits::targets && peek(ahead).isName() && peek(ahead + 1).is(","))
    ahead += 2;
  return peek().is("[") && peek().startsLine && ahead > 1 && peek(ahead).isName() &&
         peek(ahead + 1).is("]") && peek(ahead + 2).is("=");
}

bool TokenStream::atBoundary() const {
  if (peek().kind == Token::Kind::End)
    return true;
  if (position == 0 || !peek().startsLine || !peek().isName())
    return false;
  const Token &previous = tokens[position - 1];
  const bool continues = previous.kind == Token::Kind::Symbol &&
                         !llvm::is_contained({")", "]", ">", "'"}, previous.text);
  const bool keyword = peek(1).isName() && !peek(1).startsLine;
  return !continues || keyword || atStatement();
}

} // namespace texc::frontend
