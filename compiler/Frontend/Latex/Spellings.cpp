#include "compiler/Frontend/Latex/Spellings.h"

#include "compiler/Frontend/Latex/Scripts.h"
#include "compiler/Frontend/Latex/Vocabulary.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

#include <fmt/format.h>

#include <cmath>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

std::optional<std::string> printLetter(StringRef word) {
  if (word.size() == 1 && llvm::isAlpha(word.front()))
    return word.str();
  const std::string command = "\\" + word.str();
  return getRole(command) == Role::Greek ? std::optional(command) : std::nullopt;
}

std::string printWord(StringRef word) {
  if (llvm::all_of(word, llvm::isDigit))
    return word.str();
  return printLetter(word).value_or("\\mathrm{" + llvm::join(llvm::split(word, '_'), "\\_") + "}");
}

/// `beta_hat_0` is `\hat{\beta}` and the label `0`.
std::pair<std::string, std::string> splitName(StringRef name) {
  auto [head, rest] = name.split('_');
  std::optional<std::string> symbol = printLetter(head);
  if (!symbol || hasStrayUnderscore(name))
    return {printWord(name), ""};
  while (getRole("\\" + rest.split('_').first.str()) == Role::Accent) {
    symbol = fmt::format("\\{}{{{}}}", rest.split('_').first.str(), *symbol);
    rest = rest.split('_').second;
  }
  std::vector<std::string> labels;
  for (const StringRef word : llvm::split(rest, '_'))
    labels.push_back(printWord(word));
  return {*symbol, llvm::join(labels, ",")};
}

/// `3`, `n` or `2*n`
std::optional<std::string> printMultiple(const Expression &term, const Names &indices) {
  if (term.kind == Kind::Number && term.number == std::floor(term.number))
    return printNumber(term.number).text;
  if (term.kind == Kind::Name)
    return indices.contains(term.name) ? printIndices({{term.name, {}}})
                                       : printName(term.name).text;
  if (term.kind != Kind::Product || term.operands.size() != 2 ||
      term.operators[1] != ast::Operator::Times || term.operands[0].kind != Kind::Number ||
      term.operands[1].kind != Kind::Name || indices.contains(term.operands[1].name))
    return {};
  return printNumber(term.operands[0].number).text + " \\cdot " +
         printName(term.operands[1].name).text;
}

std::optional<std::string> printPosition(const Expression &position, const Names &indices) {
  if (position.kind != Kind::Sum)
    return printMultiple(position, indices);
  std::string text;
  for (const auto &[op, operand] : llvm::zip_equal(position.operators, position.operands)) {
    const std::optional<std::string> term = printMultiple(operand, indices);
    if (!term || term->starts_with("-") || indices.contains(operand.name))
      return {};
    text += (op == ast::Operator::Minus ? "-" : text.empty() ? "" : "+") + *term;
  }
  return text;
}

} // namespace

std::string printIndices(ArrayRef<ast::Name> indices) {
  std::string text;
  for (const ast::Name &index : indices) {
    auto [symbol, label] = splitName(index.text);
    // An index is one letter, so the rest of a longer one goes below it.
    if (StringRef(symbol).starts_with("\\mathrm") && !hasStrayUnderscore(index.text))
      std::tie(symbol, label) =
          std::pair(index.text.substr(0, 1), printWord(StringRef(index.text).drop_front()));
    text += (text.empty() ? "" : " ") + symbol;
    // A comma would end the index, so its labels go one below the other.
    if (!label.empty())
      text += "_{" + llvm::join(llvm::split(label, ','), "_{") +
              std::string(llvm::count(label, ',') + 1, '}');
  }
  return text;
}

Text printName(StringRef name, const std::string &script) {
  const auto [symbol, label] = splitName(name);
  const std::string below = label + (label.empty() || script.empty() ? "" : ",") + script;
  return {below.empty() ? symbol : symbol + "_{" + below + "}",
          script.empty() ? Level::Atom : Level::Scripted};
}

Text printNumber(double number) {
  const std::string text = fmt::format("{}", number);
  const auto [digits, exponent] = StringRef(text).split('e');
  if (exponent.empty())
    return {text, number < 0 ? Level::Term : Level::Atom};
  if (const int power = std::stoi(exponent.str()); std::abs(power) <= 32)
    return {fmt::format("{} \\cdot 10^{{{}}}", digits.str(), power),
            number < 0 ? Level::Term : Level::Product};
  return {fmt::format("{:.{}f}", number, std::max(0, 17 - std::stoi(exponent.str()))),
          number < 0 ? Level::Term : Level::Atom};
}

StringRef printRelation(StringRef relation) {
  return llvm::StringSwitch<StringRef>(relation)
      .Case("<=", "\\le")
      .Case(">=", "\\ge")
      .Case("==", "=")
      .Case("!=", "\\ne")
      .Case("and", "\\wedge")
      .Case("or", "\\vee")
      .Default(relation);
}

std::optional<std::string> printSubscripts(ArrayRef<Expression> subscripts, const Names &indices) {
  std::vector<std::string> texts;
  for (const Expression &subscript : subscripts) {
    std::vector<std::string> parts;
    for (const Expression &part :
         subscript.kind == Kind::Range ? ArrayRef(subscript.operands) : ArrayRef(subscript)) {
      const std::optional<std::string> position = printPosition(part, indices);
      if (!position)
        return {};
      parts.push_back(*position);
    }
    texts.push_back(parts.empty() ? ":" : llvm::join(parts, ":"));
  }
  return llvm::join(texts, ",");
}

} // namespace texc::frontend::latex
