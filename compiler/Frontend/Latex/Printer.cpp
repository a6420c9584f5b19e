#include "compiler/Frontend/Latex/Printer.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/IndexUses.h"
#include "compiler/Frontend/Latex/Scripts.h"
#include "compiler/Frontend/Latex/Vocabulary.h"
#include "compiler/Frontend/Plain/Printer.h"

#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using ast::Operator;
using latex::getRole;
using latex::Role;
using Kind = Expression::Kind;

/// From the loosest binding. A `Term` has a sign or a `\sum`, which reach to its end.
enum Level { Sum, Term, Infix, Product, Scripted, Atom };

struct Text {
  std::string text;
  Level level;

  std::string at(Level needed) const {
    return level >= needed ? text : "\\left(" + text + "\\right)";
  }
};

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
  if (!symbol || latex::hasStrayUnderscore(name))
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

std::string printIndices(ArrayRef<ast::Name> indices) {
  std::string text;
  for (const ast::Name &index : indices) {
    auto [symbol, label] = splitName(index.text);
    // An index is one letter, so the rest of a longer one goes below it.
    if (StringRef(symbol).starts_with("\\mathrm") && !latex::hasStrayUnderscore(index.text))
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

Text printName(StringRef name, ArrayRef<ast::Name> indices) {
  const auto [symbol, label] = splitName(name);
  const std::string script =
      label + (label.empty() || indices.empty() ? "" : ",") + printIndices(indices);
  return {script.empty() ? symbol : symbol + "_{" + script + "}",
          indices.empty() ? Atom : Scripted};
}

Text printNumber(double number) {
  const std::string text = fmt::format("{}", number);
  const auto [digits, exponent] = StringRef(text).split('e');
  if (exponent.empty())
    return {text, number < 0 ? Term : Atom};
  if (const int power = std::stoi(exponent.str()); std::abs(power) <= 32)
    return {fmt::format("{} \\cdot 10^{{{}}}", digits.str(), power), number < 0 ? Term : Product};
  return {fmt::format("{:.{}f}", number, std::max(0, 17 - std::stoi(exponent.str()))),
          number < 0 ? Term : Atom};
}

class LatexPrinter {
public:
  explicit LatexPrinter(const Program &program) : arrayUses(program.arrayUses) {
    for (const Operand &operand : program.operands)
      if (operand.shape.rank() > 0)
        arrays.insert(operand.name);
  }

  std::string print(const ast::Assignment &assignment) {
    const std::vector<ast::Name> left = assignment.indices.value_or(std::vector<ast::Name>());
    bool updates = false;
    assignment.value.walk([&](const Expression &part) {
      updates |= part.kind == Kind::Name && part.name == assignment.target.text;
    });
    return fmt::format("\\[ {} {} {} \\]", printName(assignment.target.text, left).text,
                       updates ? "\\leftarrow" : "=",
                       printTerm(assignment.value, toNames(left)).text);
  }

  /// The comments that fix the meanings of the symbols that were printed.
  Names meanings;

private:
  /// Follows the checker in where each index is added up.
  Text printTerm(const Expression &term, const Names &outside) {
    if (isSum(term) || !hasIndices(term))
      return print(term, outside);
    const FlatTerm flat = flatten(term);
    Names open = flat.findShared({});
    for (const auto &[factor, op] : flat.factors)
      if (factor->kind == Kind::Indexed && !isDivision(op))
        open.merge(namesIn(*factor));
      else if (isDivision(op) || !(isSum(*factor) || factor->kind == Kind::Summation))
        open.merge(singleIndices(*factor));
    Names inside = outside;
    std::vector<ast::Name> summed;
    term.walk([&](const Expression &part) {
      for (const ast::Name &index : part.indices)
        if (open.contains(index.text) && inside.insert(index.text).second)
          summed.push_back(index);
    });
    if (summed.empty())
      return print(term, inside);
    return {fmt::format("\\sum_{{{}}} {}", printIndices(summed), print(term, inside).at(Term)),
            Term};
  }

  Text print(const Expression &expression, const Names &outside) {
    const std::vector<Expression> &operands = expression.operands;
    switch (expression.kind) {
    case Kind::Number:
      return printNumber(expression.number);
    case Kind::Indexed:
      if (operands[0].kind == Kind::Name)
        return printName(operands[0].name, expression.indices);
      return {fmt::format("\\left({}\\right)_{{{}}}", print(operands[0], {}).text,
                          printIndices(expression.indices)),
              Scripted};
    case Kind::Slice:
    case Kind::Range:
    case Kind::Condition:
    case Kind::Blocks:
    case Kind::BlockRow:
    case Kind::Position:
      return {printPlain(expression), Scripted};
    case Kind::Summation:
      return {
          fmt::format("\\sum_{{{}}} {}", printIndices(expression.indices),
                      printTerm(operands[0], unite(outside, toNames(expression.indices))).at(Term)),
          Term};
    case Kind::Sum:
      return printSum(expression, outside);
    case Kind::Product:
      return printProduct(expression, outside);
    case Kind::Power:
    case Kind::ElementPower:
      return printPower(expression, outside);
    case Kind::Call:
      return printCall(expression, outside);
    default:
      return printName(expression.name, {});
    }
  }

  Text raise(const Expression &base, const Names &outside, const std::string &script) {
    return {printTerm(base, outside).at(Atom) + "^{" + script + "}", Scripted};
  }

  /// As a superscript, a name could be an index or a label, and `1/2` the root of a matrix.
  Text printPower(const Expression &power, const Names &outside) {
    if (power.operands.size() == 1)
      return raise(power.operands[0], outside,
                   fmt::format("{}{}", power.kind == Kind::Power ? "" : "\\circ ",
                               printNumber(power.number).text));
    return {fmt::format("\\operatorname{{pow}}\\left({}, {}\\right)",
                        printTerm(power.operands[0], outside).text,
                        printTerm(power.operands[1], outside).text),
            Atom};
  }

  /// A scalar beside a square matrix would be read as a multiple of the identity.
  Text printAddend(const Expression &addend, const Names &outside) {
    Text term = printTerm(addend, outside);
    const auto found = arrayUses.squareTerms.find(ArrayUses::locate(addend));
    if (found == arrayUses.squareTerms.end())
      return term;
    const Extent &extent = found->second;
    const auto printFactor = [](const std::string &factor) {
      return llvm::isDigit(factor[0]) ? factor : printName(factor, {}).text;
    };
    const std::string order =
        !extent.isRuntime && !extent.name.empty()
            ? printName(extent.name, {}).text
            : llvm::join(llvm::map_range(extent.getFactors(), printFactor), " \\cdot ");
    return {fmt::format("{0}\\operatorname{{ones}}\\left({1}, {1}\\right)",
                        term.text == "1" ? "" : term.at(Product) + " ", order),
            Product};
  }

  Text printSum(const Expression &sum, const Names &outside) {
    std::string text;
    for (const auto &[op, operand] : llvm::zip_equal(sum.operators, sum.operands)) {
      const Text term = printAddend(operand, outside);
      const char *sign = op == Operator::Minus ? text.empty() ? "-" : " - "
                         : text.empty()        ? ""
                                               : " + ";
      text += sign + term.at(*sign && term.text.front() == '-' ? Infix : Term);
    }
    return {text, isSum(sum) ? Sum : Term};
  }

  /// Without one, `2 \frac{1}{2}` could be a mixed number and `A (s + t)` a function's value.
  bool needsDot(StringRef left, const Expression &factor, StringRef right) const {
    if (!right.starts_with("\\left("))
      return llvm::isDigit(right.front()) ||
             (llvm::isDigit(left.back()) && right.starts_with("\\frac"));
    bool hasArray = false;
    int names = 0;
    factor.walk([&](const Expression &part) {
      hasArray |= arrays.contains(part.name);
      names += part.kind == Kind::Name;
    });
    return !hasArray || names < 2;
  }

  Text printProduct(const Expression &product, const Names &outside) {
    Text result = printTerm(product.operands[0], outside);
    // Only a sign may stand before the first factor without parentheses.
    bool isSigned = result.level == Term && result.text.front() == '-' &&
                    product.operands[0].kind != Kind::Product &&
                    result.text.find("\\sum") == std::string::npos;
    Level leftLevel = Scripted;
    for (const auto &[op, operand] :
         llvm::drop_begin(llvm::zip_equal(product.operators, product.operands))) {
      const Text factor = printTerm(operand, outside);
      if (op == Operator::Divide) {
        result = {fmt::format("\\frac{{{}}}{{{}}}", result.text, factor.text), Scripted};
      } else if (op == Operator::Times) {
        const std::string right = factor.at(Scripted);
        result = {(isSigned ? result.text : result.at(leftLevel)) +
                      (needsDot(result.text, operand, right) ? " \\cdot " : " ") + right,
                  isSigned ? Term : Product};
      } else {
        result = {result.at(Product) + (op == Operator::ElementTimes ? " * " : " \\oslash ") +
                      factor.at(Product),
                  Infix};
      }
      isSigned &= op == Operator::Times;
      leftLevel = Product;
    }
    return result;
  }

  Text printCall(const Expression &call, const Names &outside) {
    const std::string &name = call.name;
    const std::vector<Expression> &operands = call.operands;
    if (name == "trans" || name == "inv" || name == "pinv")
      return raise(operands[0], outside,
                   name == "trans" ? "\\top"
                   : name == "inv" ? "-1"
                                   : "\\dagger");
    std::vector<Text> arguments;
    arguments.reserve(operands.size());
    for (const Expression &operand : operands)
      arguments.push_back(printTerm(operand, outside));
    const auto join = [&](StringRef separator, Level level) {
      return llvm::join(llvm::map_range(arguments, [&](auto &text) { return text.at(level); }),
                        separator);
    };
    const auto array = arrayUses.calls.find(ArrayUses::locate(call));
    const bool isOfScalar = hasIndices(call) || array == arrayUses.calls.end();
    const char *ofElements =
        !isOfScalar && array->second.isSquare() && isMatrixFunction(name) ? "^{\\circ}" : "";
    if (name == "norm")
      return {"\\left\\|" + arguments[0].text + "\\right\\|_F", Atom};
    if (name == "sqrt" && isOfScalar)
      return {"\\sqrt{" + arguments[0].text + "}", Atom};
    if (name == "abs" && isOfScalar)
      return {"\\left|" + arguments[0].text + "\\right|", Atom};
    if (name == "logdet")
      return {"\\log\\left|\\det\\left(" + arguments[0].text + "\\right)\\right|", Scripted};
    if (name == "log" && operands[0].kind == Kind::Call && operands[0].name == "det")
      return {"\\log" + arguments[0].text, Scripted};
    if (name == "det")
      return {"\\det\\left(" + arguments[0].text + "\\right)", Scripted};
    if (name == "kron" || name == "khatri_rao" || name == "outer") {
      const std::string symbol = name == "kron"    ? "\\otimes"
                                 : name == "outer" ? "\\circ"
                                                   : "\\odot";
      meanings.insert(symbol + " = " + name);
      return {join(" " + symbol + " ", Product), Infix};
    }
    if (name == "unfold" && operands[1].kind == Kind::Number)
      return {fmt::format("{}_{{({})}}",
                          arguments[0].text.size() == 1 ? arguments[0].text
                                                        : Text{arguments[0].text, Sum}.at(Atom),
                          arguments[1].text),
              Atom};
    if (name == "mode_product" && operands[2].kind == Kind::Number)
      return {fmt::format("{} \\times_{{{}}} {}",
                          arguments[0].at(operands[0].name == name ? Term : Product),
                          arguments[2].text, arguments[1].at(Product)),
              Term};
    if (const algebra::Function *function = findElementwise(name);
        function && !function->latex.empty())
      return {
          fmt::format("{}{}\\left({}\\right)", function->latex.str(), ofElements, join(", ", Sum)),
          name == "log" ? Scripted : Atom};
    const std::string word = name == "trace" ? "tr" : llvm::join(llvm::split(name, '_'), "\\_");
    // A power straight after it could be read as one of the argument.
    const Level level = name == "trace" ? Scripted : Atom;
    return {
        fmt::format("\\operatorname{{{}}}{}\\left({}\\right)", word, ofElements, join(", ", Sum)),
        level};
  }

  const ArrayUses &arrayUses;
  /// The inputs and outputs that are no scalars.
  Names arrays;
};

} // namespace

std::string printLatex(const ast::File &file, const Program &program) {
  LatexPrinter printer(program);
  std::string body;
  std::vector<std::string> intermediates;
  const auto comment = [](StringRef line) { return "% texc: " + line.str() + "\n"; };
  forEachStatement(
      file, program, [&](const ast::Control &control) { body += comment(printPlain(control)); },
      [&](const ast::Assignment &assignment) {
        body += printer.print(assignment) + "\n";
        if (assignment.isLet && !llvm::is_contained(intermediates, assignment.target.text))
          intermediates.push_back(assignment.target.text);
      });
  std::string head;
  for (const std::string &line : printDeclarations(file, program))
    head += comment(line);
  if (!intermediates.empty())
    head += comment("let " + llvm::join(intermediates, ", "));
  std::vector<std::string> outputs;
  for (const Operand &operand : program.operands)
    if (hasInferredStorage(operand, program))
      outputs.push_back(operand.name);
  if (!outputs.empty())
    head += comment("output " + llvm::join(outputs, ", "));
  for (const std::string &meaning : printer.meanings)
    head += comment(meaning);
  return head + body;
}

} // namespace texc::frontend
