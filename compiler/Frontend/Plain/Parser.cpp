#include "compiler/Frontend/Plain/Parser.h"

#include "compiler/Frontend/Limits.h"
#include "compiler/Frontend/Plain/ExpressionParser.h"
#include "compiler/Frontend/Plain/Printer.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

using llvm::StringRef;

namespace texc::frontend {
namespace {

using ast::Declaration;
using ast::Expression;

constexpr std::pair<StringRef, Declaration::Kind> declarationKeywords[] = {
    {"Scalar", Declaration::Kind::Scalar},
    {"ColumnVector", Declaration::Kind::ColumnVector},
    {"RowVector", Declaration::Kind::RowVector},
    {"Matrix", Declaration::Kind::Matrix},
    {"IdentityMatrix", Declaration::Kind::IdentityMatrix},
    {"ZeroMatrix", Declaration::Kind::ZeroMatrix},
    {"Tensor", Declaration::Kind::Tensor}};

/// The operand that a compound assignment reads.
Expression readTarget(const ast::Assignment &assignment, SMRange range) {
  Expression name{.kind = Expression::Kind::Name,
                  .range = assignment.target.range,
                  .name = assignment.target.text};
  if (!assignment.subscripts.empty()) {
    Expression slice{.kind = Expression::Kind::Slice, .range = range, .operands = {name}};
    llvm::append_range(slice.operands, assignment.subscripts);
    return slice;
  }
  if (!assignment.indices)
    return name;
  return {.kind = Expression::Kind::Indexed,
          .range = range,
          .indices = *assignment.indices,
          .operands = {name}};
}

/// No word is reserved, and a statement may span or share lines, as in Linnea and TCCG. Each
/// `parse` function returns false after reporting an error.
class Parser {
public:
  Parser(StringRef text, Diagnostics &diagnostics)
      : tokens(text, diagnostics), diagnostics(diagnostics) {}

  ast::File parseFile() {
    while (tokens.peek().kind != Token::Kind::End) {
      if (tokens.takeIf(";"))
        continue;
      const Token *first = &tokens.peek();
      if (parseStatement())
        continue;
      if (first == &tokens.peek())
        tokens.take();
      while (!tokens.atBoundary() && !tokens.peek().is("}"))
        tokens.take();
    }
    for (; !openLoops.empty(); openLoops.pop_back()) {
      diagnostics.error(openLoops.back(), "this loop has no closing `}`");
      addControl(ast::Control::Kind::End, openLoops.back());
    }
    return std::move(file);
  }

private:
  bool parseStatement() {
    const Token &first = tokens.peek();
    if (first.is("}") && !openLoops.empty())
      return parseLoopEnd();
    if (tokens.atBracketedTargets()) {
      diagnostics.error(first.range, "several names are assigned without brackets: `Q, R = qr(A)`");
      return false;
    }
    if (!first.isName()) {
      tokens.expected("a declaration or an assignment");
      return false;
    }
    if (tokens.peek(1).is("~"))
      return parseRuntimeSize();
    if (tokens.atStatement() || tokens.atTargets())
      return parseAssignment(/*isLet=*/false);
    if (first.is("for") && tokens.peek(1).isName())
      return parseFor();
    if (first.is("repeat"))
      return parseRepeat();
    if (first.is("show") && tokens.peek(1).isName())
      return parseShow();
    if (first.is("until")) {
      diagnostics.error(first.range, "`until` must follow the `}` of a `repeat`");
      return false;
    }
    if (tokens.takeIf("let"))
      return tokens.peek().isName() && tokens.peek(1).is("(") ? parseFunction()
                                                              : parseAssignment(/*isLet=*/true);
    if (tokens.takeIf("Index"))
      return parseIndexDeclaration();
    for (const auto &[keyword, kind] : declarationKeywords)
      if (tokens.takeIf(keyword))
        return parseDeclaration(kind);
    if (tokens.peek(1).isName() && !tokens.peek(1).startsLine)
      return refuseKeyword();
    return parseAssignment(/*isLet=*/false);
  }

  bool atEnd() const {
    const Token &next = tokens.peek();
    return next.kind == Token::Kind::End || next.startsLine || next.is(";") || next.is("}") ||
           next.is("repeat") || next.is("for") || tokens.atStatement() ||
           llvm::is_contained(llvm::make_first_range(declarationKeywords), next.text);
  }

  bool parseEnd() {
    const Token &next = tokens.peek();
    if (atEnd())
      return true;
    if (next.is(",") && tokens.peek(1).isName())
      return tokens.takeIf(",");

    if (next.isName() || next.kind == Token::Kind::Number || next.is("("))
      tokens.expected("an operator such as `*`");
    else
      tokens.expected("the end of the statement");
    return false;
  }

  /// Leaves `value` invalid unless the statement is correct to its end.
  bool parseLastExpression(Expression &value) {
    std::optional<Expression> parsed = parseExpression(tokens, diagnostics);
    if (!parsed || !parseEnd())
      return false;
    value = std::move(*parsed);
    return true;
  }

  bool parseRuntimeSize() {
    const Token &name = tokens.take();
    tokens.take();
    file.runtimeSizes.push_back({{name.text.str(), name.range}, {}});
    return parseLastExpression(file.runtimeSizes.back().estimate);
  }

  bool parseAssignment(bool isLet) {
    if (!tokens.peek().isName()) {
      tokens.expected("a name");
      return false;
    }
    const Token &name = tokens.take();
    file.assignments.push_back({.target = {name.text.str(), name.range}, .isLet = isLet});
    ast::Assignment &assignment = file.assignments.back();
    if (tokens.peek().is("[")) {
      std::optional<Expression> subscripted = parseSubscripts(tokens, diagnostics);
      if (!subscripted)
        return false;
      if (subscripted->kind == Expression::Kind::Indexed)
        assignment.indices = std::move(subscripted->indices);
      else
        assignment.subscripts = std::move(subscripted->operands);
    } else if (tokens.takeIf(",")) {
      return parseNames(assignment.moreTargets, "a name") && tokens.expect("=") &&
             parseLastExpression(assignment.value);
    }
    const SMRange target = tokens.rangeFrom(name.range);
    if (isLet || (!tokens.peek().is("+=") && !tokens.peek().is("-=")))
      return tokens.expect("=") && parseLastExpression(assignment.value);

    const auto sign = tokens.take().is("+=") ? ast::Operator::Plus : ast::Operator::Minus;
    Expression change;
    if (!parseLastExpression(change))
      return false;
    assignment.value = {.kind = Expression::Kind::Sum,
                        .range = {target.Start, change.range.End},
                        .operands = {readTarget(assignment, target), change},
                        .operators = {ast::Operator::Plus, sign}};
    return true;
  }

  bool parseNames(std::vector<ast::Name> &names, StringRef what) {
    do {
      std::optional<ast::Name> name = parseName(tokens, what);
      if (!name)
        return false;
      names.push_back(std::move(*name));
    } while (tokens.takeIf(","));
    return true;
  }

  bool parseFunction() {
    const Token &name = tokens.take();
    const Token &opening = tokens.take();
    ast::Function &function = file.functions.emplace_back(ast::Name{name.text.str(), name.range});
    return parseNames(function.parameters, "the name of a parameter") &&
           tokens.expectClosing(")", opening) && tokens.expect("=") &&
           parseLastExpression(function.body);
  }

  bool parseIndexDeclaration() {
    ast::IndexDeclaration &declaration = file.indices.emplace_back();
    return parseNames(declaration.names, "the name of an index") && tokens.expect("in") &&
           parseLastExpression(declaration.extent);
  }

  /// At the comma of `Scalar u, v`, and not at one that a statement follows.
  bool atListedOperand() const {
    const Token &after = tokens.peek(2);
    return tokens.peek().is(",") && tokens.peek(1).isName() && !tokens.peek(1).startsLine &&
           (after.kind == Token::Kind::End || after.startsLine ||
            llvm::is_contained({"(", ",", "<", ";"}, after.text));
  }

  bool parseDeclaration(Declaration::Kind kind) {
    std::optional<ast::Name> name = parseName(tokens, "the name of an operand");
    if (!name)
      return false;
    file.declarations.push_back({.name = std::move(*name)});
    Declaration &declaration = file.declarations.back();
    if (tokens.peek().is("(")) {
      std::optional<std::vector<Expression>> extents = parseArguments(tokens, diagnostics);
      if (!extents)
        return false;
      declaration.extents = std::move(*extents);
    } else if (kind != Declaration::Kind::Scalar) {
      tokens.expected("sizes in parentheses");
      return false;
    }
    if (tokens.peek().is("<") && !parseProperties(declaration.properties))
      return false;
    if (tokens.peek().isName() && !atEnd()) {
      tokens.expected("properties between `<` and `>`");
      return false;
    }
    declaration.kind = kind;
    if (atListedOperand()) {
      diagnostics.error(tokens.peek(1).range,
                        "a declaration is of one operand; repeat its keyword for the next");
      return false;
    }
    return parseEnd();
  }

  bool parseProperties(std::vector<ast::Property> &properties) {
    const Token &opening = tokens.take();
    while (!tokens.peek().is(">")) {
      if (!parseProperty(properties))
        return false;
      if (!tokens.takeIf(","))
        break;
    }
    return tokens.expectClosing(">", opening);
  }

  /// `SPD`, `Non-singular`, `Banded(2, 1)` or `nnz=5e6`
  bool parseProperty(std::vector<ast::Property> &properties) {
    std::optional<ast::Name> name = parseName(tokens, "a property");
    if (!name)
      return false;
    while (tokens.peek().is("-") && tokens.peek(1).isName()) {
      tokens.take();
      name->text += "-" + tokens.take().text.str();
      name->range = tokens.rangeFrom(name->range);
    }
    ast::Property property{std::move(*name)};
    if (tokens.peek().is("(")) {
      std::optional<std::vector<Expression>> arguments = parseArguments(tokens, diagnostics);
      if (!arguments)
        return false;
      property.arguments = std::move(*arguments);
    } else if (tokens.takeIf("=")) {
      std::optional<Expression> value = parseExpression(tokens, diagnostics);
      if (!value)
        return false;
      property.arguments.push_back(std::move(*value));
    }
    properties.push_back(std::move(property));
    return true;
  }

  /// Two names in a row: the first was meant as a keyword, and the second as what it declares.
  bool refuseKeyword() {
    const Token &word = tokens.take();
    llvm::SmallVector<StringRef> keywords(llvm::make_first_range(declarationKeywords));
    keywords.append({"Index", "let", "repeat", "for", "show"});
    std::string hint = suggest(word.text, keywords);
    if (word.text.equals_insensitive("Vector"))
      hint = "; write `ColumnVector` or `RowVector`";
    else if (word.is("while"))
      hint = "; write `repeat 100 while r > tol { ... }`, with the most passes to make";
    diagnostics.error(word.range, fmt::format("unknown keyword {}{}", quote(word.range), hint));
    const Token &name = tokens.take();
    file.declarations.push_back({.name = {name.text.str(), name.range}});
    return false;
  }

  ast::Control &addControl(ast::Control::Kind kind, SMRange range) {
    return file.controls.emplace_back(ast::Control{kind, range, file.assignments.size()});
  }

  /// A loop with a faulty head is opened all the same, so that its body and end are no news.
  ast::Control &openLoop() {
    const SMRange keyword = tokens.take().range;
    openLoops.push_back(keyword);
    if (openLoops.size() == limits::loopNesting + 1)
      diagnostics.error(keyword,
                        fmt::format("loops may be nested at most {} deep", limits::loopNesting));
    return addControl(ast::Control::Kind::Repeat, keyword);
  }

  bool parseRepeat() {
    ast::Control &head = openLoop();
    if (const bool opens = tokens.takeIf("{"); opens || tokens.peek().is("while")) {
      diagnostics.error(head.range, "`repeat` needs the most passes to make, as in `repeat 100 {`");
      return opens;
    }
    std::optional<Expression> count = parseExpression(tokens, diagnostics);
    if (!count || (tokens.takeIf("while") && !parseCondition(head.until)) || !tokens.expect("{"))
      return false;
    head.value = std::move(*count);
    return true;
  }

  bool parseFor() {
    ast::Control &head = openLoop();
    const Token &name = tokens.take();
    head.variable = {name.text.str(), name.range};
    if (!tokens.expect("="))
      return false;
    std::optional<Expression> range = parseRange(tokens, diagnostics);
    if (!range)
      return false;
    if (range->kind != Expression::Kind::Range || range->operands.empty())
      diagnostics.error(range->range, "`for` needs a range, such as `1:n` or `n:-1:1`");
    else
      head.value = std::move(*range);
    return tokens.expect("{");
  }

  bool parseLoopEnd() {
    openLoops.pop_back();
    ast::Control &end = addControl(ast::Control::Kind::End, tokens.take().range);
    if (tokens.atStatement() || !tokens.takeIf("until"))
      return true;
    return parseCondition(end.until) && parseEnd();
  }

  bool parseCondition(ast::Condition &result) {
    ast::Condition condition;
    do {
      condition.emplace_back();
      do {
        if (!parseComparison(condition.back()))
          return false;
      } while (!tokens.atStatement() && tokens.takeIf("and"));
    } while (!tokens.atStatement() && tokens.takeIf("or"));
    result = std::move(condition);
    return true;
  }

  bool parseComparison(std::vector<ast::Comparison> &clause) {
    std::optional<Expression> left = parseExpression(tokens, diagnostics);
    if (!left)
      return false;
    const auto *relation = llvm::find(relationSpellings, tokens.peek().text);
    if (relation == std::end(relationSpellings)) {
      tokens.expected("a comparison with `<`, `<=`, `>` or `>=`");
      return false;
    }
    tokens.take();
    std::optional<Expression> right = parseExpression(tokens, diagnostics);
    if (right)
      clause.push_back({std::move(*left),
                        static_cast<ast::Comparison::Relation>(relation - relationSpellings),
                        std::move(*right)});
    return right.has_value();
  }

  bool parseShow() {
    const SMRange keyword = tokens.take().range;
    return parseLastExpression(addControl(ast::Control::Kind::Show, keyword).value);
  }

  TokenStream tokens;
  Diagnostics &diagnostics;
  ast::File file;
  /// The keywords of the loops that have yet to end.
  std::vector<SMRange> openLoops;
};

} // namespace

ast::File parsePlainSyntax(StringRef text, Diagnostics &diagnostics) {
  return Parser(text, diagnostics).parseFile();
}

} // namespace texc::frontend
