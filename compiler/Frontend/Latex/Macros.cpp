#include "compiler/Frontend/Latex/Macros.h"

#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/STLExtras.h"

namespace texc::frontend::latex {
namespace {

using Parameter = Macro::Parameter;

/// TeX takes the braces off an argument that is one group.
Tokens unwrap(Tokens tokens) {
  int depth = 0;
  if (tokens.size() < 2 || !llvm::all_of(llvm::drop_end(tokens), [&](const Token &token) {
        return (depth += token.is("{") - token.is("}")) > 0;
      }))
    return tokens;
  return {tokens.begin() + 1, tokens.end() - 1};
}

/// Takes `opening` if it comes next. Spaces stay if it does not.
bool takeOpening(const Parameter &parameter, Input &input) {
  if (parameter.mustTouch && !input.peek().is(parameter.opening))
    return false;
  const Token blank = input.peek();
  if (input.takeIf(parameter.opening))
    return true;
  if (parameter.nests && blank.kind == Token::Kind::Space)
    input.push({blank});
  return false;
}

Tokens takeBracketed(const Parameter &parameter, const Token &call, Input &input) {
  const Token closing = call.as(parameter.closing);
  Tokens tokens;
  for (int open = 1;; tokens.push_back(closing)) {
    for (int depth = 0; const Token &token : input.takeUntil(closing)) {
      open += depth == 0 && token.is(parameter.opening);
      depth += token.is("{") - token.is("}");
      tokens.push_back(token);
    }
    if (--open == 0 || !parameter.nests || input.isAtEnd())
      return unwrap(std::move(tokens));
  }
}

Tokens takeArgument(const Parameter &parameter, const Token &call, Input &input) {
  Tokens tokens;
  switch (parameter.kind) {
  case Parameter::Kind::Plain:
    return input.takeArgument();
  case Parameter::Kind::Delimited:
    return unwrap(input.takeUntil(parameter.tokens));
  case Parameter::Kind::Flag:
    return {call.as(takeOpening(parameter, input) ? "\\BooleanTrue" : "\\BooleanFalse")};
  case Parameter::Kind::UntilBrace:
    while (!input.isAtEnd() && !input.peek().is("{"))
      tokens.push_back(input.take());
    return tokens;
  case Parameter::Kind::Optional:
    break;
  }
  if (takeOpening(parameter, input))
    return parameter.opening == "{" ? input.takeUntil(call.as("}"))
                                    : takeBracketed(parameter, call, input);
  tokens = parameter.tokens;
  for (Token &token : tokens) {
    token.call = &call;
    token.depth = call.depth + 1;
  }
  return tokens;
}

} // namespace

Tokens Macro::expand(const Token &call, Input &input) const {
  if (isQuotation)
    return body;
  if (takesSize && !input.takeIf("*"))
    input.takeOptional();
  for (const Token &token : prefix)
    input.takeIf(token.text);
  std::vector<Tokens> arguments;
  arguments.reserve(parameters.size());
  for (const Parameter &parameter : parameters)
    arguments.push_back(takeArgument(parameter, call, input));

  Tokens result;
  for (size_t i = 0; i < body.size() && result.size() <= limits::latex::expandedTokens; ++i) {
    if (body[i].is("#") && i + 1 < body.size() && !body[i + 1].text.empty()) {
      const size_t position = body[++i].text.front() - '1';
      if (position < arguments.size()) {
        llvm::append_range(result, arguments[position]);
        continue;
      }
    }
    Token &token = result.emplace_back(body[i]);
    token.depth = call.depth + 1;
    token.call = standsFor.empty() ? &call : call.call;
    if (!standsFor.empty())
      token.range = call.range;
  }
  return result;
}

bool expandAlike(const Macro *left, const Macro *right) {
  if (left == right || !left || !right)
    return left == right;
  const auto takeAlike = [](const Parameter &a, const Parameter &b) {
    return a.kind == b.kind && a.opening == b.opening && spellAlike(a.tokens, b.tokens);
  };
  return left->kind == right->kind && left->number == right->number &&
         left->doubt == right->doubt && left->alternatives == right->alternatives &&
         left->takesSize == right->takesSize && spellAlike(left->prefix, right->prefix) &&
         std::ranges::equal(left->parameters, right->parameters, takeAlike) &&
         spellAlike(left->body, right->body);
}

} // namespace texc::frontend::latex
