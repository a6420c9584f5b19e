#include "compiler/Frontend/Latex/Printer.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/IndexUses.h"
#include "compiler/Frontend/Latex/Scope.h"
#include "compiler/Frontend/Latex/Spellings.h"
#include "compiler/Frontend/Plain/Printer.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using ast::Operator;
using latex::Level;
using latex::printIndices;
using latex::printName;
using latex::printNumber;
using latex::Text;
using Kind = Expression::Kind;
using enum Level;

/// Thrown for what has no spelling that would be read back.
struct Unprintable {};

class LatexPrinter {
public:
  LatexPrinter(const ast::File &file, const Program &program) : arrayUses(program.arrayUses) {
    for (const Operand &operand : program.operands) {
      if (operand.shape.rank() > 0)
        arrays.emplace(operand.name, operand.shape.rank());
      names.insert(operand.name);
    }
    for (const ast::Assignment &assignment : file.assignments)
      names.merge(toNames(assignment.getTargets()));
  }

  void pass(const ast::Control &control) {
    if (control.kind == ast::Control::Kind::Repeat)
      variables.push_back(control.variable ? control.variable->text : "");
    else if (control.kind == ast::Control::Kind::End)
      variables.pop_back();
  }

  /// What LaTeX cannot say stays in plain syntax, in a comment.
  std::string print(const ast::Assignment &assignment) {
    try {
      return printEquation(assignment);
    } catch (const Unprintable &) {
      return "% texc: " + printPlain(assignment);
    }
  }

  /// The comments that fix the meanings of the symbols that were printed.
  Names meanings;

private:
  std::string printEquation(const ast::Assignment &assignment) {
    const std::string &name = assignment.target.text;
    std::vector<Expression> subscripts = assignment.subscripts;
    llvm::append_range(subscripts,
                       toSubscripts(assignment.indices.value_or(std::vector<ast::Name>())));
    Names outside;
    for (const Expression &subscript : subscripts)
      if (subscript.kind == Kind::Name && !isVariable(subscript.name))
        outside.insert(subscript.name);
    std::vector<std::string> targets;
    for (const ast::Name &target : assignment.getTargets())
      targets.push_back(printName(target.text).text);
    if (!subscripts.empty() && outside.size() == subscripts.size() && assignment.indices)
      targets = {printName(name, printIndices(*assignment.indices)).text};
    else if (!subscripts.empty() && !assignment.isLet && isPartClear(name, subscripts))
      targets = {printPart(name, subscripts, outside).text};
    else if (!subscripts.empty())
      throw Unprintable();
    bool updates = false;
    assignment.value.walk(
        [&](const Expression &part) { updates |= part.kind == Kind::Name && part.name == name; });
    return fmt::format("\\[ {} {} {} \\]", llvm::join(targets, ", "), updates ? "\\leftarrow" : "=",
                       printTerm(assignment.value, outside).text);
  }

  bool isVariable(const std::string &name) const { return llvm::is_contained(variables, name); }

  static std::vector<Expression> toSubscripts(ArrayRef<ast::Name> indices) {
    std::vector<Expression> subscripts;
    subscripts.reserve(indices.size());
    for (const ast::Name &index : indices)
      subscripts.push_back({.kind = Kind::Name, .name = index.text});
    return subscripts;
  }

  /// Whether the subscripts cannot be taken for the rest of another name, as in `x_1`.
  bool isPartClear(const std::string &name, ArrayRef<Expression> subscripts) const {
    const auto isColon = [](auto &own) { return own.kind == Kind::Range && own.operands.empty(); };
    return !StringRef(name).ends_with("_") &&
           (llvm::any_of(subscripts, isColon) || llvm::none_of(names, [&](StringRef other) {
              return other.consume_front(name) && !other.empty() && !llvm::isAlpha(other.front());
            }));
  }

  static std::string printSubscripts(ArrayRef<Expression> subscripts, const Names &outside) {
    std::optional<std::string> text = latex::printSubscripts(subscripts, outside);
    if (!text)
      throw Unprintable();
    return std::move(*text);
  }

  Text printPart(const std::string &name, ArrayRef<Expression> subscripts, const Names &outside) {
    if (llvm::none_of(subscripts, [](auto &own) { return own.kind == Kind::Range; }))
      meanings.insert("elements " + name);
    return printName(name, printSubscripts(subscripts, outside));
  }

  Text printSlice(const Expression &base, ArrayRef<Expression> subscripts, const Names &outside) {
    for (const Expression &subscript : subscripts)
      if (subscript.kind == Kind::Name && !outside.contains(subscript.name) &&
          !isVariable(subscript.name) && subscript.name != "end")
        throw Unprintable();
    if (base.kind == Kind::Name && arrays.contains(base.name) && isPartClear(base.name, subscripts))
      return printPart(base.name, subscripts, outside);
    return {fmt::format("\\left({}\\right)_{{{}}}", print(base, outside).text,
                        printSubscripts(subscripts, outside)),
            Scripted};
  }

  Text printElement(const Expression &element, const Names &outside) {
    const Expression &base = element.operands[0];
    if (llvm::any_of(element.indices, [&](auto &index) { return isVariable(index.text); }))
      return printSlice(base, toSubscripts(element.indices), outside);
    if (base.kind == Kind::Name)
      return printName(base.name, printIndices(element.indices));
    return {fmt::format("\\left({}\\right)_{{{}}}", print(base, outside).text,
                        printIndices(element.indices)),
            Scripted};
  }

  /// An index that a comparison introduces needs no other mention.
  std::string printRange(const Expression &reduction, const Names &outside) {
    if (reduction.operands.size() == 1)
      return printIndices(reduction.indices);
    std::vector<std::string> parts;
    Names compared;
    reduction.operands[1].walk([&](const Expression &part) {
      if (part.name == "==")
        throw Unprintable();
      if (part.kind == Kind::Name)
        compared.insert(part.name);
      else if (part.name != "and")
        parts.push_back(printCondition(part, unite(outside, toNames(reduction.indices))).text);
    });
    std::vector<ast::Name> listed;
    for (const ast::Name &index : reduction.indices)
      if (!compared.contains(index.text) ||
          (listed.empty() && &index == reduction.indices.data() && outside.contains(index.text)))
        listed.push_back(index);
    if (!listed.empty())
      parts.insert(parts.begin(), printIndices(listed));
    return llvm::join(parts, ";\\, ");
  }

  Text printReduction(const Expression &reduction, const Names &outside) {
    const std::string &name = reduction.name;
    const std::string symbol = name.empty() ? "\\sum"
                               : llvm::is_contained({"prod", "max", "min"}, name)
                                   ? "\\" + name
                                   : "\\operatorname*{" + name + "}";
    Names inside = unite(outside, toNames(reduction.indices));
    std::erase_if(inside, [&](const std::string &index) { return isVariable(index); });
    return {
        fmt::format("{}_{{{}}} {}", symbol, printRange(reduction, outside),
                    printTerm(reduction.operands[0], inside).at(name.empty() ? Term : Scripted)),
        Term};
  }

  Text printCondition(const Expression &condition, const Names &outside) {
    std::vector<std::string> parts;
    for (const Expression &operand : condition.operands) {
      const std::string text = printTerm(operand, outside).text;
      parts.push_back(operand.name == "or" && operand.kind == Kind::Condition
                          ? "\\left(" + text + "\\right)"
                          : text);
    }
    return {llvm::join(parts, " " + latex::printRelation(condition.name).str() + " "), Sum};
  }

  Text printCases(const Expression &choice, const Names &outside) {
    std::string text = "\\begin{cases} ";
    const Expression *rest = &choice;
    for (; rest->kind == Kind::Call && rest->name == "where" && rest->operands.size() == 3 &&
           hasIndices(*rest);
         rest = &rest->operands[2])
      text += fmt::format("{} & \\text{{if }} {} \\\\ ", printTerm(rest->operands[1], outside).text,
                          printCondition(rest->operands[0], outside).text);
    return {text + printTerm(*rest, outside).text + " & \\text{otherwise} \\end{cases}", Term};
  }

  Text printBlocks(const Expression &blocks, const Names &outside) {
    std::vector<std::string> rows;
    for (const Expression &row : blocks.operands) {
      if (row.operands.size() != blocks.operands.front().operands.size())
        throw Unprintable();
      rows.push_back(
          llvm::join(llvm::map_to_vector(
                         row.operands, [&](auto &block) { return printTerm(block, outside).text; }),
                     " & "));
    }
    return {"\\begin{bmatrix} " + llvm::join(rows, " \\\\ ") + " \\end{bmatrix}", Atom};
  }

  Text printNorm(const Expression &call, const Names &outside) {
    const Expression &operand = call.operands.front();
    const std::string inside = printTerm(operand, outside).text;
    if (call.operands.size() == 1)
      return {"\\left\\|" + inside + "\\right\\|_F", Atom};
    const Expression &order = call.operands.back();
    const bool isInfinite = order.name == "inf" && !names.contains("inf");
    const std::string subscript = isInfinite ? "\\infty" : printTerm(order, outside).text;
    // Papers disagree on what these mean for a matrix.
    if (const auto array = arrays.find(operand.name);
        array != arrays.end() && array->second == 1 && operand.kind == Kind::Name &&
        (isInfinite || (order.kind == Kind::Number && order.number != 2)))
      return {fmt::format("\\left\\|{}\\right\\|_{{{}}}", inside, subscript), Atom};
    return {fmt::format("\\operatorname{{norm}}\\left({}, {}\\right)", inside, subscript), Atom};
  }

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
        if (open.contains(index.text) && !isVariable(index.text) &&
            inside.insert(index.text).second)
          summed.push_back(index);
    });
    if (summed.empty())
      return print(term, inside);
    return {fmt::format("\\sum_{{{}}} {}", printIndices(summed), print(term, inside).at(Term)),
            Term};
  }

  Text print(const Expression &expression, const Names &outside) {
    const ArrayRef<Expression> operands = expression.operands;
    switch (expression.kind) {
    case Kind::Number:
      return printNumber(expression.number);
    case Kind::Indexed:
      return printElement(expression, outside);
    case Kind::Slice:
      return printSlice(operands.front(), operands.drop_front(), outside);
    case Kind::Summation:
      return printReduction(expression, outside);
    case Kind::Condition:
      return printCondition(expression, outside);
    case Kind::Blocks:
      return printBlocks(expression, outside);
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
      if (outside.contains(expression.name) && !names.contains(expression.name))
        return {printIndices({{expression.name, {}}}), Scripted};
      return printName(expression.name);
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
    if (!extent.isGlobal())
      throw Unprintable();
    const std::string order = print(latex::spellExtent(extent, {}), {}).text;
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
    int count = 0;
    factor.walk([&](const Expression &part) {
      hasArray |= arrays.contains(part.name);
      count += part.kind == Kind::Name;
    });
    return !hasArray || count < 2 || left.ends_with("\\sigma");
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
    // Only a sketch can have the wrong number of arguments.
    if (operands.empty())
      return {fmt::format("\\operatorname{{{}}}()", name), Atom};
    if (name == "trans" || name == "inv" || name == "pinv")
      return raise(operands[0], outside,
                   name == "trans" ? "\\top"
                   : name == "inv" ? "-1"
                                   : "\\dagger");
    if (name == "norm")
      return printNorm(call, outside);
    if (name == "where" && operands.size() == 3 && hasIndices(call))
      return printCases(call, outside);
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
    if (name == "unfold" && operands.size() == 2 && operands[1].kind == Kind::Number)
      return {fmt::format("{}_{{({})}}",
                          arguments[0].text.size() == 1 ? arguments[0].text
                                                        : Text{arguments[0].text, Sum}.at(Atom),
                          arguments[1].text),
              Atom};
    if (name == "mode_product" && operands.size() == 3 && operands[2].kind == Kind::Number)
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
  /// The inputs and outputs that are no scalars, with their ranks.
  std::map<std::string, size_t> arrays;
  /// Of all operands and sizes.
  Names names;
  /// Of the open loops.
  std::vector<std::string> variables;
};

} // namespace

std::string printLatex(const ast::File &file, const Program &program) {
  LatexPrinter printer(file, program);
  std::string body;
  std::vector<std::string> intermediates;
  const auto comment = [](StringRef line) { return "% texc: " + line.str() + "\n"; };
  forEachStatement(
      file, program,
      [&](const ast::Control &control) {
        printer.pass(control);
        body += comment(printPlain(control));
      },
      [&](const ast::Assignment &assignment) {
        body += printer.print(assignment) + "\n";
        for (const ast::Name &target : assignment.getTargets())
          if (assignment.isLet && !llvm::is_contained(intermediates, target.text))
            intermediates.push_back(target.text);
      });
  std::string head;
  for (const std::string &line : printDeclarations(file, program))
    head += comment(line);
  for (const ast::Function &function : file.functions)
    head += comment(printPlain(function));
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
