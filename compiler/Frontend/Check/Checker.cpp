#include "compiler/Frontend/Check/Checker.h"

#include "compiler/Frontend/Check/IndexNotation.h"
#include "compiler/Frontend/Limits.h"
#include "compiler/Frontend/Plain/Printer.h"

#include <fmt/format.h>

namespace texc::frontend {
namespace {

using Role = Symbol::Role;

/// Runs through the assignments in order, and then settles the inputs and outputs.
class Checker : Context {
public:
  explicit Checker(const Context &context) : Context(context) {}

  void checkAssignments(const ast::File &file) {
    llvm::StringMap<const ast::Assignment *> last;
    for (const ast::Assignment &assignment : file.assignments)
      if (!sizes.isDefinition(assignment))
        last[assignment.target.text] = &assignment;
    auto control = file.controls.begin();
    for (size_t position = 0;; ++position) {
      for (; control != file.controls.end() && control->position == position; ++control)
        checkControl(*control, file);
      if (position == file.assignments.size())
        return;
      if (const ast::Assignment &next = file.assignments[position]; !sizes.isDefinition(next))
        assign(next, last.lookup(next.target.text) == &next);
      else
        program.sizeDefinitions.insert(position);
    }
  }

  void collectOperands() {
    for (const Symbol &symbol : operands.getSymbols()) {
      Operand operand = symbol.operand;
      if (symbol.isAssigned && symbol.role == Role::Variable)
        operand.output = symbol.value;
      if (operand.input || operand.output) {
        checkExtents(operand);
        program.operands.push_back(std::move(operand));
      } else if (!symbol.value) {
        diagnostics.warning(operand.range, fmt::format("`{}` is never used", operand.name));
        program.unusedOperands.push_back(operand.name);
      }
    }
  }

  void collectRuntimeSizes() {
    std::set<std::string> given;
    for (const Operand &operand : program.operands)
      for (const Extent &extent : operand.shape.extents)
        given.insert(extent.name);
    std::set<std::string> needed;
    for (const Node *node : program.getLiveNodes()) {
      if (node->kind == Node::Kind::Size)
        needed.insert(node->name);
      if (node->kind == Node::Kind::Repeat)
        needed.insert(node->loop->count.name);
      for (const Extent &extent : node->shape.extents)
        for (const std::string &factor : extent.getFactors())
          needed.insert(factor);
    }
    for (const llvm::StringRef name : sizes.getNames()) {
      const Sizes::Entry &size = *sizes.findSize(name);
      if (size.isRuntime && given.contains(size.name.text))
        program.runtimeSizes.push_back(*size.extent);
      else if (size.isRuntime && needed.contains(size.name.text))
        diagnostics.error(
            size.name.range,
            fmt::format("no input or output has the run-time size `{}`, so it cannot be known; "
                        "make it a fixed size",
                        size.name.text));
    }
  }

private:
  void record(const std::string &statement) {
    program.equations.push_back(std::string(2 * operands.loops.getDepth(), ' ') + statement);
  }

  Value evaluate(const ast::Assignment &assignment) {
    return usesIndices(assignment) ? evaluateWithIndices(assignment, *this)
                                   : evaluator.evaluate(assignment.value);
  }

  Value evaluateScalar(const ast::Expression &expression, llvm::StringRef keyword) {
    const Value value{evaluate({.target = {"", expression.range}, .value = expression}).node,
                      expression.range};
    if (!value || !algebra.require(value.shape().actsAsScalar(), keyword, "a scalar", value))
      return {};
    return algebra.recast(value, {});
  }

  Value evaluateCondition(const ast::Condition &condition, SMRange range) {
    using enum ast::Comparison::Relation;
    Node until{
        .kind = Node::Kind::Until, .shape = {}, .range = range, .name = printPlain(condition)};
    for (const std::vector<ast::Comparison> &clause : condition) {
      until.strict.emplace_back();
      for (const auto &[left, relation, right] : clause) {
        std::array sides{evaluateScalar(left, "until").node, evaluateScalar(right, "until").node};
        if (relation == Greater || relation == GreaterOrEqual)
          std::swap(sides[0], sides[1]);
        llvm::append_range(until.inputs, sides);
        until.strict.back().push_back(relation == Less || relation == Greater);
        // A divisor that overflows leaves a quotient of 0. Comparing it too shows the infinity.
        for (const Node *divisor : operands.loops.findDivisors(sides)) {
          until.inputs.push_back(algebra.number(0, range).node);
          until.inputs.push_back(algebra.call("abs", {divisor, range}, range).node);
          until.strict.back().push_back(false);
        }
      }
    }
    return condition.empty() || llvm::is_contained(until.inputs, nullptr) ? Value()
                                                                          : algebra.add(until);
  }

  void checkControl(const ast::Control &control, const ast::File &file) {
    if (control.kind == ast::Control::Kind::End) {
      operands.loops.leave(evaluateCondition(control.until, control.range).node);
      record(printPlain(control));
      keepPromises();
      return;
    }
    record(printPlain(control));
    if (control.kind == ast::Control::Kind::Repeat)
      operands.loops.enter(file, control, sizes.evaluate(control.value).value_or(Extent()));
    else if (const Value value = evaluateScalar(control.value, "show"))
      program.add({.kind = Node::Kind::Show,
                   .shape = {},
                   .range = control.range,
                   .inputs = {value.node},
                   .name = printPlain(control.value)});
  }

  void assign(const ast::Assignment &assignment, bool isLast) {
    record(printPlain(assignment));
    Value value = evaluate(assignment);
    // An output must never be dropped, whatever lost the reason.
    if (!value && !diagnostics.hasErrors())
      diagnostics.error(assignment.target.range, fmt::format("the value of `{}` cannot be computed",
                                                             assignment.target.text));
    Symbol *symbol = operands.find(assignment.target.text);
    if (!symbol)
      symbol =
          &operands.infer(assignment.target, value ? std::optional(value.shape()) : std::nullopt);
    if (symbol->isBroken || !checkRole(assignment, *symbol))
      return;
    if (assignment.isLet)
      symbol->role = Role::Let;
    Operand &operand = symbol->operand;
    if (value && assignment.isLet && !symbol->operand.isDeclared)
      operand.shape = value.shape();

    // Indices do not tell a row vector from a column.
    if (value && !assignment.indices && !value.shape().conformsTo(operand.shape)) {
      reportMismatch(assignment, *symbol, value);
      value = {};
    }
    value = algebra.recast(value, operand.shape);
    operands.loops.beforeWrite(*symbol, assignment.target.range);
    // The shape is still known after an error, so later statements can be checked.
    symbol->value =
        value ? value.node : program.add({Node::Kind::Zero, operand.shape, operand.range});
    symbol->isAssigned = true;
    if (isLast && !operand.facts.empty())
      promises.emplace_back(symbol, assignment.target.range);
    keepPromises();
  }

  /// Properties are promised of the final value only, and so not of the passes of a loop.
  void keepPromises() {
    if (operands.loops.getDepth() > 0)
      return;
    for (const auto &[symbol, range] : std::exchange(promises, {}))
      symbol->value = program.add({.kind = Node::Kind::Assume,
                                   .shape = symbol->operand.shape,
                                   .range = range,
                                   .inputs = {symbol->value},
                                   .facts = symbol->operand.facts});
  }

  void checkExtents(const Operand &operand) {
    for (const Extent &extent : operand.shape.extents)
      if (extent.getFactors().size() > 1) {
        diagnostics.error(operand.range,
                          fmt::format("`{}` has the extent {}, but an output cannot have a product "
                                      "of run-time sizes; fix the sizes, or name it with `let`",
                                      operand.name, extent.name));
        return;
      }
    double elements = 1;
    for (const Extent &extent : operand.shape.extents)
      elements *= std::max<int64_t>(extent.isRuntime ? 1 : extent.value, 1);
    if (operand.sparseFormat.empty() && elements >= static_cast<double>(limits::elements))
      diagnostics.error(operand.range, fmt::format("`{}` has {:.3g} elements; the limit is 2^53",
                                                   operand.name, elements));
  }

  bool checkRole(const ast::Assignment &assignment, const Symbol &symbol) {
    const auto &[name, range] = assignment.target;
    if (symbol.role == Role::Identity || symbol.role == Role::Zero) {
      diagnostics.error(range, fmt::format("`{}` is a constant and cannot be assigned", name))
          .note(symbol.operand.range, "declared here");
      return false;
    }
    if (assignment.isLet && symbol.role == Role::Variable && symbol.value) {
      diagnostics
          .error(range, fmt::format("`let` needs a new name, but `{}` is already an {}", name,
                                    symbol.isAssigned ? "output" : "input"))
          .note(symbol.operand.range,
                symbol.operand.isDeclared ? "declared here" : "first used here");
      return false;
    }
    return true;
  }

  void reportMismatch(const ast::Assignment &assignment, const Symbol &symbol, Value value) {
    const Operand &operand = symbol.operand;
    diagnostics
        .error(assignment.target.range,
               fmt::format("cannot assign {} to `{}`", value.shape().str(), operand.name))
        .note(operand.range, fmt::format("`{}` is {}", operand.name, operand.shape.str()));
  }

  /// The operands with properties whose last assignments are in the loops that are open.
  std::vector<std::pair<Symbol *, SMRange>> promises;
};

} // namespace

Program check(const ast::File &file, const Options &options, Diagnostics &diagnostics) {
  Program program;
  Sizes sizes(file, options, diagnostics);
  Operands operands(file, options, sizes, program, diagnostics);
  MatrixAlgebra algebra(program, diagnostics);
  Evaluator evaluator(options, sizes, operands, algebra, diagnostics);
  Checker checker({program, sizes, operands, algebra, evaluator, diagnostics});
  checker.checkAssignments(file);
  if (diagnostics.hasErrors())
    return program;
  operands.applyFormatOptions();
  checker.collectOperands();
  checker.collectRuntimeSizes();
  if (llvm::none_of(program.operands, [](const Operand &operand) { return operand.output; }))
    diagnostics.error(diagnostics.getStart(),
                      "the program has no output; add an assignment such as `y = A*x`");
  return program;
}

} // namespace texc::frontend
