#include "compiler/Frontend/Plain/ExpressionParser.h"

#include "compiler/Frontend/Limits.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

#include <cmath>

using llvm::StringRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

/// sum     = product {("+" | "-") product}
/// product = signed {("*" | "/" | ".*" | "./") signed | name "[" indices "]" ...}
/// signed  = ("+" | "-") signed | postfix
/// postfix = primary {"'" | "[" indices "]" | ("^" | ".^") exponent}
/// exponent = ["-"] (primary | name "[" indices "]")
/// primary = number | name | name "(" arguments ")" | ["sum" "[" indices "]"] "(" sum ")"
class ExpressionParser {
public:
  ExpressionParser(TokenStream &tokens, Diagnostics &diagnostics)
      : tokens(tokens), diagnostics(diagnostics) {}

  std::optional<Expression> parseSum() {
    return parseChain(Kind::Sum, {{"+", Operator::Plus}, {"-", Operator::Minus}},
                      &ExpressionParser::parseProduct);
  }

  std::optional<std::vector<Expression>> parseArguments() {
    const Token &opening = tokens.take();
    std::vector<Expression> arguments;
    if (tokens.takeIf(")"))
      return arguments;
    do {
      std::optional<Expression> argument = parseSum();
      if (!argument)
        return {};
      arguments.push_back(std::move(*argument));
    } while (tokens.takeIf(","));
    if (!tokens.expectClosing(")", opening))
      return {};
    return arguments;
  }

private:
  using Spelling = std::pair<StringRef, Operator>;
  using Rule = std::optional<Expression> (ExpressionParser::*)();

  /// The first of `spellings` is the operator that the first operand gets.
  std::optional<Expression> parseChain(Kind kind, llvm::ArrayRef<Spelling> spellings, Rule rule) {
    const SMRange start = tokens.peek().range;
    Expression chain{.kind = kind};
    for (const Spelling *spelling = spellings.begin(); spelling != spellings.end();
         spelling = takeOperator(chain, spellings)) {
      std::optional<Expression> operand = (this->*rule)();
      if (!operand)
        return {};
      if (kind == Kind::Product && chain.operands.size() == limits::factors) {
        diagnostics.error(operand->range,
                          fmt::format("a product may have at most {} factors; split it with `let`",
                                      limits::factors));
        return {};
      }
      chain.operands.push_back(std::move(*operand));
      chain.operators.push_back(spelling->second);
    }
    if (chain.operands.size() == 1)
      return std::move(chain.operands.front());
    chain.range = tokens.rangeFrom(start);
    return chain;
  }

  /// As in TCCG, an operand with indices needs no `*` before it. After a division it does, since
  /// `a/b C[i]` has two readings.
  const Spelling *takeOperator(const Expression &chain, llvm::ArrayRef<Spelling> spellings) {
    if (chain.kind == Kind::Product && llvm::none_of(chain.operators, ast::isDivision) &&
        tokens.peek().isName() && tokens.peek(1).is("[") && !tokens.peek().startsLine &&
        !tokens.atStatement())
      return spellings.begin();
    return llvm::find_if(spellings, [&](auto next) { return tokens.takeIf(next.first); });
  }

  std::optional<Expression> parseProduct() {
    return parseChain(Kind::Product,
                      {{"*", Operator::Times},
                       {"/", Operator::Divide},
                       {".*", Operator::ElementTimes},
                       {"./", Operator::ElementDivide}},
                      &ExpressionParser::parseSigned);
  }

  std::optional<Expression> parseSigned() {
    const llvm::SaveAndRestore outer(depth);
    if (!descend())
      return {};
    if (!tokens.peek().is("-") && !tokens.peek().is("+"))
      return parsePostfix();
    const Token &sign = tokens.take();
    std::optional<Expression> operand = parseSigned();
    if (!operand || sign.is("+"))
      return operand;
    return negate(std::move(*operand), sign.range);
  }

  Expression negate(Expression operand, SMRange sign) const {
    if (operand.kind == Kind::Number)
      return Expression{Kind::Number, tokens.rangeFrom(sign), -operand.number};
    Expression negation{.kind = Kind::Sum, .range = tokens.rangeFrom(sign)};
    negation.operands.push_back(std::move(operand));
    negation.operators.push_back(Operator::Minus);
    return negation;
  }

  std::optional<Expression> parsePostfix() {
    std::optional<Expression> result = parsePrimary();
    while (result && llvm::is_contained({"'", "[", "^", ".^"}, tokens.peek().text)) {
      // These deepen the tree without a recursion of the parser.
      if (height(*result) >= limits::nesting)
        return tooDeep();
      std::optional<Expression> outer = parsePostfixOperator();
      if (!outer)
        return {};
      outer->range = tokens.rangeFrom(result->range);
      if (!checkTower(*outer, *result))
        return {};
      outer->operands.insert(outer->operands.begin(), std::move(*result));
      result = std::move(outer);
      if (result->kind == Kind::Indexed && tokens.peek().is("(") && !parseSummand(*result))
        return {};
    }
    return result;
  }

  /// Makes `sum[k]`, which would be an element but for the brackets that follow, their sum.
  bool parseSummand(Expression &head) {
    if (const Expression &word = head.operands.front();
        word.kind != Kind::Name || word.name != "sum") {
      tokens.expected("an operator such as `*`");
      if (llvm::is_contained({"mean", "prod", "max", "min"}, word.name))
        diagnostics.note(word.range, "only `sum` takes indices and then an argument");
      return false;
    }
    std::optional<std::vector<Expression>> arguments = parseArguments();
    if (!arguments)
      return false;
    head.range = tokens.rangeFrom(head.range);
    if (head.indices.empty() || arguments->size() != 1) {
      diagnostics.error(head.range, "`sum` takes indices and one argument, as in `sum[i](x[i])`");
      return false;
    }
    head.kind = Kind::Summation;
    head.operands = std::move(*arguments);
    return true;
  }

  /// The node for the operator, still without its operand.
  std::optional<Expression> parsePostfixOperator() {
    if (tokens.takeIf("'"))
      return Expression{.kind = Kind::Call, .name = "trans"};
    if (tokens.peek().is("[")) {
      std::optional<std::vector<ast::Name>> indices = parseIndices(tokens);
      if (!indices)
        return {};
      return Expression{.kind = Kind::Indexed, .indices = std::move(*indices)};
    }
    const Kind kind = tokens.take().is("^") ? Kind::Power : Kind::ElementPower;
    std::optional<Expression> exponent = parseExponent();
    if (!exponent)
      return {};
    if (exponent->kind == Kind::Number)
      return Expression{.kind = kind, .number = exponent->number};
    return Expression{.kind = kind, .operands = {std::move(*exponent)}};
  }

  std::optional<Expression> parseExponent() {
    const SMRange start = tokens.peek().range;
    const bool isNegated = tokens.takeIf("-");
    if (tokens.peek().is("T") && !tokens.peek(1).is("[")) {
      diagnostics.error(tokens.peek().range,
                        "a transpose is written `A'` or `trans(A)`, and this power `s^(T)`");
      return {};
    }
    const bool isName = tokens.peek().isName();
    std::optional<Expression> exponent = parsePrimary();
    if (exponent && isName && tokens.peek().is("[")) {
      std::optional<Expression> indexed = parsePostfixOperator();
      if (!indexed)
        return {};
      indexed->range = tokens.rangeFrom(exponent->range);
      indexed->operands.push_back(std::move(*exponent));
      exponent = std::move(indexed);
    }
    return exponent && isNegated ? negate(std::move(*exponent), start) : exponent;
  }

  /// `a^b^c` is `(a^b)^c` in MATLAB, and `a^(b^c)` on paper. Whole numbers go as in MATLAB.
  bool checkTower(const Expression &outer, const Expression &base) {
    const auto isWhole = [](const Expression &power, size_t operands) {
      return power.operands.size() == operands && power.number == std::floor(power.number);
    };
    if (!ast::isPower(outer) || !ast::isPower(base) ||
        base.range.Start != base.operands.front().range.Start ||
        (isWhole(outer, 0) && isWhole(base, 1)))
      return true;
    diagnostics.error(outer.range, "brackets must say which of two powers is taken first");
    return false;
  }

  std::optional<Expression> parsePrimary() {
    const Token &first = tokens.peek();
    if (tokens.takeIf("(")) {
      std::optional<Expression> inner = parseSum();
      if (!inner || !tokens.expectClosing(")", first))
        return {};
      inner->range = tokens.rangeFrom(first.range);
      return inner;
    }
    if (tokens.atBoundary() || (!first.isName() && first.kind != Token::Kind::Number)) {
      tokens.expected("an expression");
      return {};
    }
    if (++operandCount > limits::operands) {
      diagnostics.error(first.range,
                        fmt::format("a statement may have at most {} operands; split it with `let`",
                                    limits::operands));
      return {};
    }
    return first.isName() ? parseNameOrCall() : parseNumber();
  }

  std::optional<Expression> parseNameOrCall() {
    const Token &name = tokens.take();
    if (!tokens.peek().is("("))
      return Expression{.kind = Kind::Name, .range = name.range, .name = name.text.str()};
    std::optional<std::vector<Expression>> arguments = parseArguments();
    if (!arguments)
      return {};
    return Expression{.kind = Kind::Call,
                      .range = tokens.rangeFrom(name.range),
                      .name = name.text.str(),
                      .operands = std::move(*arguments)};
  }

  std::optional<Expression> parseNumber() {
    const Token &token = tokens.take();
    double value = 0;
    if (token.text.getAsDouble(value) || !std::isfinite(value)) {
      diagnostics.error(token.range, fmt::format("{} is out of range", quote(token.range)));
      return {};
    }
    return Expression{Kind::Number, token.range, value};
  }

  static unsigned height(const Expression &expression) {
    unsigned below = 0;
    for (const Expression &operand : expression.operands)
      below = std::max(below, height(operand) + 1);
    return below;
  }

  bool descend() {
    if (depth++ <= limits::nesting)
      return true;
    tooDeep();
    return false;
  }

  std::nullopt_t tooDeep() {
    diagnostics.error(
        tokens.peek().range,
        fmt::format("an expression may be nested at most {} deep; split it with `let`",
                    limits::nesting));
    return std::nullopt;
  }

  TokenStream &tokens;
  Diagnostics &diagnostics;
  unsigned depth = 0;
  size_t operandCount = 0;
};

} // namespace

std::optional<Expression> parseExpression(TokenStream &tokens, Diagnostics &diagnostics) {
  return ExpressionParser(tokens, diagnostics).parseSum();
}

std::optional<std::vector<Expression>> parseArguments(TokenStream &tokens,
                                                      Diagnostics &diagnostics) {
  return ExpressionParser(tokens, diagnostics).parseArguments();
}

std::optional<std::vector<ast::Name>> parseIndices(TokenStream &tokens) {
  const Token &opening = tokens.take();
  std::vector<ast::Name> indices;
  if (tokens.takeIf("]"))
    return indices;
  do {
    std::optional<ast::Name> index = parseName(tokens, "the name of an index");
    if (!index)
      return {};
    indices.push_back(std::move(*index));
  } while (tokens.takeIf(","));
  if (!tokens.expectClosing("]", opening))
    return {};
  return indices;
}

std::optional<ast::Name> parseName(TokenStream &tokens, StringRef what) {
  if (!tokens.peek().isName() || (tokens.peek().startsLine && tokens.atStatement())) {
    tokens.expected(what);
    return {};
  }
  const Token &token = tokens.take();
  return ast::Name{token.text.str(), token.range};
}

} // namespace texc::frontend
