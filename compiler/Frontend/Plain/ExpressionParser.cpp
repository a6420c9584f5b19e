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

constexpr StringRef relations[] = {"<", "<=", ">", ">=", "==", "!="};

bool isBareName(const Expression &subscript) {
  // Brackets widen the range, and make `x[(n)]` a position.
  return subscript.kind == Kind::Name &&
         std::cmp_equal(subscript.range.End.getPointer() - subscript.range.Start.getPointer(),
                        subscript.name.size());
}

/// condition = clause {"or" clause}
/// clause    = relation {"and" relation}
/// relation  = sum {("<" | "<=" | ">" | ">=" | "==" | "!=") sum}
/// sum       = product {("+" | "-") product}
/// product   = signed {("*" | "/" | ".*" | "./") signed | name subscripts ...}
/// signed    = ("+" | "-") signed | postfix
/// postfix   = primary {"'" | subscripts | ("^" | ".^") exponent}
/// exponent  = ["-"] (primary | name subscripts)
/// primary   = number | name | name "(" arguments ")" | [name subscripts] "(" sum ")" | blocks
/// subscripts = "[" range {"," range} "]"
/// range     = ":" | relation [":" sum [":" sum]]
/// blocks    = "[" sum {("," | ";") sum} "]"
class ExpressionParser {
public:
  ExpressionParser(TokenStream &tokens, Diagnostics &diagnostics)
      : tokens(tokens), diagnostics(diagnostics) {}

  std::optional<Expression> parseSum() {
    return parseChain(Kind::Sum, {{"+", Operator::Plus}, {"-", Operator::Minus}},
                      &ExpressionParser::parseProduct);
  }

  /// The first argument of `where` is a condition.
  std::optional<std::vector<Expression>> parseArguments(bool startsWithCondition = false) {
    const llvm::SaveAndRestore outerBlocks(isInBlocks, false);
    const Token &opening = tokens.take();
    std::vector<Expression> arguments;
    if (tokens.takeIf(")"))
      return arguments;
    do {
      const llvm::SaveAndRestore outer(isInCondition, startsWithCondition && arguments.empty());
      std::optional<Expression> argument = parseInner();
      if (!argument)
        return {};
      if (llvm::is_contained(relations, tokens.peek().text))
        return refuse(tokens.peek().range, "a comparison is no value; write `where(x > 0, 1, 0)`");
      arguments.push_back(std::move(*argument));
    } while (tokens.takeIf(","));
    if (!tokens.expectClosing(")", opening))
      return {};
    return arguments;
  }

  std::optional<Expression> parseRange() {
    const SMRange start = tokens.peek().range;
    if (tokens.takeIf(":"))
      return tokens.peek().isName() || tokens.peek().kind == Token::Kind::Number
                 ? refuse(start, "a range has both its ends, as in `1:k`, and includes them")
                 : std::optional(Expression{.kind = Kind::Range, .range = start});
    std::optional<Expression> part = parseRelation();
    if (!part || !tokens.peek().is(":"))
      return part;
    Expression range{.kind = Kind::Range, .operands = {std::move(*part)}};
    while (range.operands.size() < 3 && tokens.takeIf(":")) {
      if (tokens.peek().is("]") || tokens.peek().is(","))
        return refuse(tokens.rangeFrom(start),
                      "a range has both its ends, as in `2:end`, and includes them");
      part = parseSum();
      if (!part)
        return {};
      range.operands.push_back(std::move(*part));
    }
    range.range = tokens.rangeFrom(start);
    return range;
  }

  /// An `Indexed` or a `Slice`, still without the operand that the subscripts follow.
  std::optional<Expression> parseSubscripts() {
    const llvm::SaveAndRestore outer(isInCondition, false);
    const llvm::SaveAndRestore outerBlocks(isInBlocks, false);
    const Token &opening = tokens.take();
    Expression slice{.kind = Kind::Slice};
    if (!tokens.peek().is("]"))
      do {
        const size_t operandsBefore = operandCount;
        if (!tokens.peek().isName() && tokens.peek().kind != Token::Kind::Number &&
            !llvm::is_contained({":", "(", "-"}, tokens.peek().text)) {
          tokens.expected("an index, a position or a range");
          return {};
        }
        std::optional<Expression> subscript = parseRange();
        if (!subscript)
          return {};
        if (isBareName(*subscript))
          operandCount = operandsBefore;
        else if (subscript->kind == Kind::Name)
          subscript = Expression{.kind = Kind::Sum,
                                 .range = subscript->range,
                                 .operands = {*subscript},
                                 .operators = {Operator::Plus}};
        slice.operands.push_back(std::move(*subscript));
      } while (tokens.takeIf(","));
    if (!tokens.expectClosing("]", opening))
      return {};
    if (!llvm::all_of(slice.operands, isBareName))
      return slice;
    Expression indexed{.kind = Kind::Indexed};
    for (const Expression &index : slice.operands)
      indexed.indices.push_back({index.name, index.range});
    return indexed;
  }

private:
  using Spelling = std::pair<StringRef, Operator>;
  using Rule = std::optional<Expression> (ExpressionParser::*)();

  /// What stands in parentheses.
  std::optional<Expression> parseInner() {
    return isInCondition ? parseJunction("or", &ExpressionParser::parseClause) : parseSum();
  }

  std::optional<Expression> parseClause() {
    return parseJunction("and", &ExpressionParser::parseRelation);
  }

  static Expression join(StringRef word, std::vector<Expression> parts) {
    if (parts.size() == 1)
      return std::move(parts.front());
    return {.kind = Kind::Condition,
            .range = {parts.front().range.Start, parts.back().range.End},
            .name = word.str(),
            .operands = std::move(parts)};
  }

  std::optional<Expression> parseJunction(StringRef word, Rule rule) {
    std::vector<Expression> parts;
    do {
      std::optional<Expression> part = (this->*rule)();
      if (!part)
        return {};
      parts.push_back(std::move(*part));
    } while (tokens.takeIf(word));
    return join(word, std::move(parts));
  }

  /// As on paper, `a < b < c` is `a < b and b < c`.
  std::optional<Expression> parseRelation() {
    std::optional<Expression> left = parseSum();
    std::vector<Expression> comparisons;
    while (left && llvm::is_contained(relations, tokens.peek().text)) {
      const StringRef relation = tokens.take().text;
      const size_t operandsBefore = operandCount;
      std::optional<Expression> right = parseSum();
      if (!right)
        return {};
      comparisons.push_back(join(relation, {std::move(*left), *right}));
      left = std::move(right);
      if (llvm::is_contained(relations, tokens.peek().text))
        operandCount += operandCount - operandsBefore;
    }
    return comparisons.empty() ? left : join("and", std::move(comparisons));
  }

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

  /// The brackets of `and [a, b]` hold blocks, not indices.
  bool atJunction() const {
    return (tokens.peek().is("and") || tokens.peek().is("or")) &&
           tokens.peek().range.End != tokens.peek(1).range.Start;
  }

  /// As in TCCG, an operand with indices needs no `*` before it. After a division it does, since
  /// `a/b C[i]` has two readings.
  const Spelling *takeOperator(const Expression &chain, llvm::ArrayRef<Spelling> spellings) {
    if (chain.kind == Kind::Product && !isInBlocks &&
        llvm::none_of(chain.operators, ast::isDivision) && tokens.peek().isName() &&
        tokens.peek(1).is("[") && !tokens.peek().startsLine && !tokens.atStatement() &&
        !atJunction())
      return spellings.begin();
    if (atNextBlock())
      return spellings.end();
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
    while (result && llvm::is_contained({"'", "[", "^", ".^"}, tokens.peek().text) &&
           !atNextBlock() && !tokens.atBracketedTargets()) {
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
      if ((result->kind == Kind::Indexed || result->kind == Kind::Slice) && tokens.peek().is("(") &&
          !parseSummand(*result))
        return {};
    }
    return result;
  }

  /// Makes `sum[k]`, which would be an element but for the brackets that follow, their sum.
  bool parseSummand(Expression &head) {
    const Expression word = head.operands.front();
    if (word.kind != Kind::Name || !llvm::is_contained(ast::reductionNames, word.name)) {
      tokens.expected("an operator such as `*`");
      return false;
    }
    std::optional<std::vector<Expression>> arguments = parseArguments();
    if (!arguments)
      return false;
    head.range = tokens.rangeFrom(head.range);
    std::vector<Expression> comparisons;
    const bool areIndices = llvm::all_of(llvm::drop_begin(head.operands), [&](auto &subscript) {
      return addIndices(subscript, head.indices, comparisons);
    });
    if (!areIndices || head.indices.empty() || arguments->size() != 1) {
      diagnostics.error(
          head.range,
          fmt::format("`{0}` takes indices and one argument, as in `{0}[i](x[i])`", word.name));
      return false;
    }
    head.kind = Kind::Summation;
    head.name = word.name == "sum" ? "" : word.name;
    head.operands = std::move(*arguments);
    if (!comparisons.empty())
      head.operands.push_back(join("and", std::move(comparisons)));
    return true;
  }

  /// Whether `subscript` is an index, or compares some.
  static bool addIndices(const Expression &subscript, std::vector<ast::Name> &indices,
                         std::vector<Expression> &comparisons) {
    if (subscript.kind == Kind::Name)
      indices.push_back({subscript.name, subscript.range});
    if (subscript.kind != Kind::Condition)
      return subscript.kind == Kind::Name;
    if (subscript.name == "and")
      return llvm::all_of(subscript.operands,
                          [&](auto &part) { return addIndices(part, indices, comparisons); });
    for (const Expression &side : subscript.operands)
      if (side.kind != Kind::Name && side.kind != Kind::Number)
        return false;
      else if (side.kind == Kind::Name &&
               llvm::none_of(indices, [&](auto &index) { return index.text == side.name; }))
        indices.push_back({side.name, side.range});
    comparisons.push_back(subscript);
    return true;
  }

  /// The node for the operator, still without its operand.
  std::optional<Expression> parsePostfixOperator() {
    if (tokens.takeIf("'"))
      return Expression{.kind = Kind::Call, .name = "trans"};
    if (tokens.peek().is("["))
      return parseSubscripts();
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
      indexed->operands.insert(indexed->operands.begin(), std::move(*exponent));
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
      const llvm::SaveAndRestore outer(isInBlocks, false);
      std::optional<Expression> inner = parseInner();
      if (!inner || !tokens.expectClosing(")", first))
        return {};
      inner->range = tokens.rangeFrom(first.range);
      return inner;
    }
    if (first.is("["))
      return parseBlocks();
    if (first.is("*") && first.range.Start == tokens.rangeFrom(first.range).End &&
        *std::prev(first.range.Start.getPointer()) == '*')
      return refuse(first.range, "a power is written `^`, or `.^` for each element");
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

  /// Whether MATLAB would start another block here, as it does in `[a -b]` and `[a [b]]`.
  bool atNextBlock() const {
    const Token &next = tokens.peek();
    if (!isInBlocks || next.range.Start == tokens.rangeFrom(next.range).End)
      return false;
    return next.is("[") ||
           ((next.is("+") || next.is("-")) && next.range.End == tokens.peek(1).range.Start);
  }

  std::optional<Expression> parseBlocks() {
    const llvm::SaveAndRestore outerCondition(isInCondition, false);
    const llvm::SaveAndRestore outerBlocks(isInBlocks, true);
    const Token &opening = tokens.take();
    Expression blocks{.kind = Kind::Blocks};
    do {
      Expression &row = blocks.operands.emplace_back(Kind::BlockRow, tokens.peek().range);
      do {
        std::optional<Expression> block = parseSum();
        if (!block)
          return {};
        row.operands.push_back(std::move(*block));
      } while (tokens.takeIf(","));
      row.range = tokens.rangeFrom(row.range);
    } while (tokens.takeIf(";") && !tokens.peek().is("]"));
    if (!tokens.peek().is("]") && !tokens.atStatement() && tokens.peek().kind != Token::Kind::End) {
      tokens.expected("`,` between blocks, `;` between their rows, or `]`");
      return {};
    }
    if (!tokens.expectClosing("]", opening))
      return {};
    blocks.range = tokens.rangeFrom(opening.range);
    return blocks;
  }

  std::optional<Expression> parseNameOrCall() {
    const Token &name = tokens.take();
    if (!tokens.peek().is("("))
      return Expression{.kind = Kind::Name, .range = name.range, .name = name.text.str()};
    std::optional<std::vector<Expression>> arguments = parseArguments(name.is("where"));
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

  std::nullopt_t refuse(SMRange range, const std::string &message) {
    diagnostics.error(range, message);
    return std::nullopt;
  }

  std::nullopt_t tooDeep() {
    return refuse(tokens.peek().range,
                  fmt::format("an expression may be nested at most {} deep; split it with `let`",
                              limits::nesting));
  }

  TokenStream &tokens;
  Diagnostics &diagnostics;
  unsigned depth = 0;
  size_t operandCount = 0;
  bool isInCondition = false;
  /// Whether a space may have been meant to end a block.
  bool isInBlocks = false;
};

} // namespace

std::optional<Expression> parseExpression(TokenStream &tokens, Diagnostics &diagnostics) {
  return ExpressionParser(tokens, diagnostics).parseSum();
}

std::optional<std::vector<Expression>> parseArguments(TokenStream &tokens,
                                                      Diagnostics &diagnostics) {
  return ExpressionParser(tokens, diagnostics).parseArguments();
}

std::optional<Expression> parseSubscripts(TokenStream &tokens, Diagnostics &diagnostics) {
  return ExpressionParser(tokens, diagnostics).parseSubscripts();
}

std::optional<Expression> parseRange(TokenStream &tokens, Diagnostics &diagnostics) {
  return ExpressionParser(tokens, diagnostics).parseRange();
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
