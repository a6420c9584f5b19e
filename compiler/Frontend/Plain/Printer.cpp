#include "compiler/Frontend/Plain/Printer.h"

#include "compiler/Frontend/Program.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

#include <fmt/format.h>

namespace texc::frontend {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

namespace {
enum Level { Disjunction, Conjunction, Comparison, Sum, Product, Signed, Postfix };
} // namespace

static Level getLevel(const Expression &expression) {
  if (expression.kind == Kind::Condition)
    return expression.name == "or"    ? Disjunction
           : expression.name == "and" ? Conjunction
                                      : Comparison;
  if (expression.kind == Kind::Sum)
    return expression.operands.size() == 1 ? Signed : Sum;
  if (expression.kind == Kind::Number && expression.number < 0)
    return Signed;
  return expression.kind == Kind::Product ? Product : Postfix;
}

static std::string printAt(Level level, const Expression &expression) {
  const std::string text = printPlain(expression);
  return getLevel(expression) >= level ? text : "(" + text + ")";
}

static std::string printNames(llvm::ArrayRef<ast::Name> names, llvm::StringRef separator = ", ") {
  return llvm::join(llvm::map_to_vector(names, std::mem_fn(&ast::Name::text)), separator);
}

static std::string printIndices(llvm::ArrayRef<ast::Name> indices) {
  return "[" + printNames(indices, ",") + "]";
}

static std::string printList(llvm::ArrayRef<Expression> parts, llvm::StringRef separator,
                             Level level = Disjunction) {
  return llvm::join(llvm::map_to_vector(parts, [&](auto &part) { return printAt(level, part); }),
                    separator);
}

static std::string printArguments(llvm::ArrayRef<Expression> arguments) {
  return "(" + printList(arguments, ", ") + ")";
}

static std::string printSubscripts(llvm::ArrayRef<Expression> subscripts) {
  const auto print = [](const Expression &subscript) {
    const bool isSignedName = subscript.kind == Kind::Sum && subscript.operands.size() == 1 &&
                              subscript.operators.front() == Operator::Plus;
    // Without its brackets, a name that was written in them would be an index.
    return isSignedName && subscript.name.empty() ? printArguments(subscript.operands)
                                                  : printPlain(subscript);
  };
  return "[" + llvm::join(llvm::map_to_vector(subscripts, print), ",") + "]";
}

static std::string printSummation(const Expression &summation) {
  std::vector<std::string> parts;
  std::set<std::string> compared;
  for (const Expression &restriction : llvm::drop_begin(summation.operands))
    restriction.walk([&](const Expression &part) {
      if (part.kind != Kind::Condition)
        compared.insert(printPlain(part));
      else if (getLevel(part) == Comparison)
        parts.push_back(printList(part.operands, part.name));
    });
  for (const ast::Name &index : summation.indices)
    if (!compared.contains(index.text))
      parts.push_back(index.text);
  return fmt::format("{}[{}]{}", summation.name.empty() ? "sum" : summation.name,
                     llvm::join(parts, ","), printArguments(summation.operands.front()));
}

static const char *spell(Operator op) {
  constexpr const char *spellings[] = {" + ", " - ", "*", "/", " .* ", " ./ "};
  return spellings[static_cast<int>(op)];
}

static std::string printChain(const Expression &chain) {
  const Level level = getLevel(chain) == Sum ? Product : Signed;
  std::string text;
  for (const auto &[op, operand] : llvm::zip_equal(chain.operators, chain.operands))
    text += (!text.empty()           ? spell(op)
             : op == Operator::Minus ? "-"
                                     : "") +
            printAt(level, operand);
  return text;
}

static std::string printPower(const Expression &power) {
  const Expression &base = power.operands.front();
  const Expression &last = power.operands.back();
  const bool isName = last.kind == Kind::Name && last.name != "T";
  const std::string exponent = power.operands.size() == 1 ? fmt::format("{}", power.number)
                               : isName                   ? last.name
                                                          : printArguments(last);
  return (ast::isPower(base) ? printArguments(base) : printAt(Postfix, base)) +
         (power.kind == Kind::Power ? "^" : ".^") + exponent;
}

std::string printPlain(const Expression &expression) {
  switch (expression.kind) {
  case Kind::Invalid:
    return "?";
  case Kind::Number:
    return fmt::format("{}", expression.number);
  case Kind::Name:
    return expression.name;
  case Kind::Indexed:
    // Without brackets, the indices would be those of an exponent that is a name.
    if (const Expression &base = expression.operands.front(); ast::isPower(base))
      return printArguments(base) + printIndices(expression.indices);
    return printAt(Postfix, expression.operands.front()) + printIndices(expression.indices);
  case Kind::Slice:
    return (ast::isPower(expression.operands.front())
                ? printArguments(expression.operands.front())
                : printAt(Postfix, expression.operands.front())) +
           printSubscripts(llvm::ArrayRef(expression.operands).drop_front());
  case Kind::Range:
    return expression.operands.empty() ? ":" : printList(expression.operands, ":");
  case Kind::Condition:
    return printList(expression.operands, " " + expression.name + " ",
                     static_cast<Level>(getLevel(expression) + 1));
  case Kind::Blocks:
    return "[" + printList(expression.operands, "; ") + "]";
  case Kind::BlockRow:
    return printList(expression.operands, ", ");
  case Kind::Position:
    return expression.indices.empty() ? expression.name : expression.indices.front().text;
  case Kind::Summation:
    return printSummation(expression);
  case Kind::Sum:
  case Kind::Product:
    return printChain(expression);
  case Kind::Power:
  case Kind::ElementPower:
    return printPower(expression);
  case Kind::Call:
    break;
  }
  if (expression.name == "trans" && expression.operands.size() == 1)
    return printAt(Postfix, expression.operands.front()) + "'";
  return expression.name + printArguments(expression.operands);
}

std::string printPlain(const ast::Assignment &assignment) {
  return (assignment.isLet ? "let " : "") + printNames(assignment.getTargets()) +
         (assignment.indices ? printIndices(*assignment.indices) : "") +
         (assignment.subscripts.empty() ? "" : printSubscripts(assignment.subscripts)) + " = " +
         printPlain(assignment.value);
}

std::string printPlain(const ast::Function &function) {
  return fmt::format("let {}({}) = {}", function.name.text, printNames(function.parameters),
                     printPlain(function.body));
}

std::string printPlain(const ast::Condition &condition) {
  std::string text;
  const char *word = "";
  for (const std::vector<ast::Comparison> &clause : condition) {
    for (const auto &[left, relation, right] : clause)
      text += fmt::format("{}{} {} {}", std::exchange(word, " and "), printPlain(left),
                          relationSpellings[static_cast<int>(relation)].str(), printPlain(right));
    word = " or ";
  }
  return text;
}

std::string printPlain(const ast::Control &control) {
  if (control.variable)
    return fmt::format("for {} = {} {{", control.variable->text, printPlain(control.value));
  if (control.kind == ast::Control::Kind::Repeat)
    return "repeat " + printPlain(control.value) +
           (control.until.empty() ? "" : " while " + printPlain(control.until)) + " {";
  if (control.kind == ast::Control::Kind::Show)
    return "show " + printPlain(control.value);
  return control.until.empty() ? "}" : "} until " + printPlain(control.until);
}

static std::string printDeclaration(const ast::Declaration &declaration) {
  constexpr const char *keywords[] = {"",       "Scalar",         "ColumnVector", "RowVector",
                                      "Matrix", "IdentityMatrix", "ZeroMatrix",   "Tensor"};
  std::vector<std::string> properties;
  properties.reserve(declaration.properties.size());
  for (const auto &[name, arguments] : declaration.properties)
    properties.push_back(name.text + (arguments.empty()       ? ""
                                      : arguments.size() == 1 ? "=" + printPlain(arguments[0])
                                                              : printArguments(arguments)));
  return fmt::format(
      "{} {}{}{}", keywords[static_cast<int>(declaration.kind)], declaration.name.text,
      declaration.kind == ast::Declaration::Kind::Scalar ? "" : printArguments(declaration.extents),
      properties.empty() ? "" : " <" + llvm::join(properties, ", ") + ">");
}

static ast::Declaration declare(const Operand &operand) {
  using enum ast::Declaration::Kind;
  const size_t rank = operand.shape.rank();
  ast::Declaration declaration{rank == 0             ? Scalar
                               : operand.shape.isRow ? RowVector
                               : rank == 1           ? ColumnVector
                               : rank == 2           ? Matrix
                                                     : Tensor,
                               {operand.name, {}}};
  for (const Extent &extent : operand.shape.extents)
    declaration.extents.push_back(
        {.kind = Kind::Name, .name = extent.name.empty() ? extent.str() : extent.name});
  return declaration;
}

bool hasInferredStorage(const Operand &operand, const Program &program) {
  return !operand.isDeclared && !operand.isInput &&
         llvm::any_of(program.operands,
                      [](const Operand &other) { return !other.sparseFormat.empty(); });
}

std::vector<std::string> printDeclarations(const ast::File &file, const Program &program) {
  std::vector<std::string> lines;
  lines.reserve(program.sizeDefinitions.size());
  for (const size_t position : program.sizeDefinitions)
    lines.push_back(printPlain(file.assignments[position]));
  for (const auto &[name, estimate, isFixed] : file.runtimeSizes)
    lines.push_back(name.text + (isFixed ? " = " : " ~ ") + printPlain(estimate));
  for (const auto &[names, extent] : file.indices)
    lines.push_back(fmt::format("Index {} in {}", printNames(names), printPlain(extent)));
  for (const ast::Declaration &declaration : file.declarations)
    lines.push_back(printDeclaration(declaration));
  for (const Operand &operand : program.operands)
    if (!operand.isDeclared && !hasInferredStorage(operand, program))
      lines.push_back(printDeclaration(declare(operand)));
  return lines;
}

void forEachStatement(const ast::File &file, const Program &program,
                      llvm::function_ref<void(const ast::Control &)> visitControl,
                      llvm::function_ref<void(const ast::Assignment &)> visitAssignment) {
  auto control = file.controls.begin();
  for (size_t position = 0; position <= file.assignments.size(); ++position) {
    for (; control != file.controls.end() && control->position == position; ++control)
      visitControl(*control);
    if (position < file.assignments.size() && !program.sizeDefinitions.contains(position))
      visitAssignment(file.assignments[position]);
  }
}

std::string printPlain(const ast::File &file, const Program &program) {
  return fmt::format("{}\n\n{}\n", llvm::join(printDeclarations(file, program), "\n"),
                     llvm::join(program.equations, "\n"));
}

} // namespace texc::frontend
