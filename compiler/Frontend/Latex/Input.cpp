#include "compiler/Frontend/Latex/Input.h"

#include "llvm/ADT/STLExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {

using Kind = Token::Kind;

bool spellAlike(ArrayRef<Token> left, ArrayRef<Token> right) {
  return std::ranges::equal(left, right, [](const Token &a, const Token &b) {
    return a.kind == b.kind && a.doubt == b.doubt && a.meaning == b.meaning &&
           (a.kind == Kind::Space || a.kind == Kind::Paragraph || a.text == b.text);
  });
}

Tokens embrace(Tokens tokens, const Token &place) {
  tokens.insert(tokens.begin(), place.as("{"));
  tokens.push_back(place.as("}"));
  return tokens;
}

void Input::open(Tokens tokens) { sources.push_back({std::move(tokens), /*isOpened=*/true}); }

void Input::open(Lexer file) { sources.push_back({{}, /*isOpened=*/true, file}); }

void Input::close() {
  while (!sources.back().isOpened)
    sources.pop_back();
  sources.pop_back();
}

void Input::push(Tokens tokens) {
  // Sources that are used up go first, so that a loop does not deepen the stack.
  getCurrent();
  sources.push_back({std::move(tokens), /*isOpened=*/false});
}

Tokens Input::takePushed() {
  Tokens tokens;
  for (; !sources.back().isOpened; sources.pop_back())
    llvm::append_range(tokens, llvm::drop_begin(sources.back().tokens, sources.back().position));
  return tokens;
}

StringRef &Input::getUnreadText() {
  return llvm::find_if(llvm::reverse(sources), [](auto &source) { return source.file.has_value(); })
      ->file->rest;
}

Input::Source &Input::getCurrent() {
  while (!sources.back().isOpened && sources.back().position == sources.back().tokens.size())
    sources.pop_back();
  return sources.back();
}

Token Input::peek() {
  const Source &source = getCurrent();
  if (source.file)
    return Lexer(*source.file).next(categoryOf);
  return source.position < source.tokens.size() ? source.tokens[source.position] : Token();
}

Token Input::take() {
  Source &source = getCurrent();
  if (source.file)
    return source.file->next(categoryOf);
  return source.position < source.tokens.size() ? source.tokens[source.position++] : Token();
}

Token Input::peekVisible() {
  Token token = peek();
  for (; token.isBlank(); token = peek())
    if (take().kind == Kind::Comment)
      comments.push_back(token);
  return token;
}

Token Input::takeVisible() { return isAtEnd() ? Token() : take(); }

bool Input::isAtEnd() {
  const Token next = peekVisible();
  return next.kind >= Kind::Branch || next.is("}");
}

bool Input::takeIf(StringRef spelling) {
  if (!peekVisible().is(spelling))
    return false;
  take();
  return true;
}

Tokens Input::takeArgument() {
  if (takeIf("{"))
    return takeUntil(Token{Kind::Character, "}"});
  if (isAtEnd())
    return {};
  Tokens tokens = {take()};
  if (tokens.front().kind == Kind::Fork) {
    const Token end = tokens.front().as(Kind::Join, "");
    llvm::append_range(tokens, takeUntil(end));
    tokens.push_back(end);
  }
  return tokens;
}

std::optional<Tokens> Input::takeOptional(StringRef opening, StringRef closing) {
  if (!takeIf(opening))
    return {};
  return takeUntil(Token().as(closing));
}

Tokens Input::takeUntil(ArrayRef<Token> delimiter) {
  Tokens tokens;
  int depth = 0, forks = 0;
  for (Token next = peek(); next.kind != Kind::Finish; next = peek()) {
    // A delimiter that is missing must not swallow the end of the enclosing group or branch.
    const bool isOutside = depth == 0 && forks == 0;
    const bool ends = next.kind == Kind::Branch || next.kind == Kind::Join;
    if ((isOutside && next.is("}") && !delimiter.back().is("}")) ||
        (forks == 0 && ends && delimiter.back().kind != Kind::Join))
      break;
    tokens.push_back(take());
    if (isOutside && spellAlike(ArrayRef(tokens).take_back(delimiter.size()), delimiter)) {
      tokens.resize(tokens.size() - delimiter.size());
      break;
    }
    depth += next.is("{") - next.is("}");
    forks += (next.kind == Kind::Fork) - (next.kind == Kind::Join);
  }
  return tokens;
}

} // namespace texc::frontend::latex
