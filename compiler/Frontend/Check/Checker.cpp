#include "compiler/Frontend/Check/Checker.h"

#include "compiler/Frontend/Check/DeadCode.h"
#include "compiler/Frontend/Check/Loops.h"
#include "compiler/Frontend/Check/Signature.h"
#include "compiler/Frontend/Limits.h"
#include "compiler/Frontend/Plain/Printer.h"

#include <fmt/format.h>

namespace texc::frontend {
namespace {

using Role = Symbol::Role;

/// A row vector is stored as a column, so its own transpose would be a second one.
void foldTransposes(mlir::func::FuncOp function) {
  function.walk([](algebra::TransposeOp outer) {
    auto inner = outer.getInput().getDefiningOp<algebra::TransposeOp>();
    if (!inner || inner.getInput().getType() != outer.getType())
      return;
    outer.replaceAllUsesWith(inner.getInput());
    outer.erase();
    if (inner.use_empty())
      inner.erase();
  });
}

/// Runs through the assignments in order, and then settles the inputs and outputs.
class Checker : Context {
public:
  Checker(const Context &context, const ast::File &file, Program &program)
      : Context(context), program(program), builder(algebra.getBuilder()),
        statements(context, file), loops(context, statements) {}

  void checkAssignments(const ast::File &file) {
    for (const ast::Assignment &assignment : file.assignments)
      if (!sizes.isDefinition(assignment))
        for (const ast::Name &target : assignment.getTargets()) {
          last[target.text] = &assignment;
          firstPlaces.try_emplace(target.text, target.range.Start);
        }
    for (const ast::Function &function : file.functions)
      record(printPlain(function));
    auto control = file.controls.begin();
    for (size_t position = 0;; ++position) {
      for (; control != file.controls.end() && control->position == position; ++control)
        checkControl(*control, file);
      if (position == file.assignments.size())
        return;
      if (const ast::Assignment &next = file.assignments[position]; !sizes.isDefinition(next))
        assign(next);
      else
        program.sizeDefinitions.insert(position);
    }
  }

  void finishFunction(const Options &options) {
    operands.applyFormatOptions();
    checkShifts(evaluator.shiftedSums, operands, diagnostics);
    operands.dropUnseenInputs();
    const std::vector<const Symbol *> symbols = collectOperands();
    addResults(builder, options.arguments ? sortByAssignment(symbols) : symbols);
    mlir::func::FuncOp function = builder.getFunction();
    removeDeadCode(function);
    const std::vector<Extent> runtimeSizes = collectRuntimeSizes();
    if (function.getNumResults() == 0)
      diagnostics.error(diagnostics.getStart(),
                        "the program has no output; add an assignment such as `y = A*x`");
    if (diagnostics.hasErrors())
      return;
    addArguments(builder, runtimeSizes, symbols);
    foldTransposes(function);
    function.setName(options.functionName);
    function->setAttr(algebra::equationsAttr,
                      algebra::getIndexNamesAttr(builder.getContext(), program.equations));
  }

private:
  /// The inputs and outputs.
  std::vector<const Symbol *> collectOperands() {
    std::vector<const Symbol *> symbols;
    std::vector<std::string> unused;
    for (const Symbol &symbol : operands.getSymbols()) {
      const Operand &operand = symbol.operand;
      if (operand.isInput || symbol.isOutput()) {
        checkExtents(operand);
        symbols.push_back(&symbol);
        program.operands.push_back(operand);
      } else if (operand.isImplied) {
        diagnostics.error(
            {}, fmt::format("a value is given for `{}`, which is no input", operand.name));
      } else if (!symbol.value && !symbol.hasEnded) {
        diagnostics.warning(operand.range, fmt::format("`{}` is never used", operand.name));
        unused.push_back(operand.name);
      }
    }
    if (!unused.empty())
      builder.getFunction()->setAttr(algebra::unusedAttr,
                                     algebra::getIndexNamesAttr(builder.getContext(), unused));
    return symbols;
  }

  /// The declarations that arguments imply have no order that a caller would expect of the results.
  std::vector<const Symbol *> sortByAssignment(std::vector<const Symbol *> symbols) const {
    std::ranges::stable_sort(symbols, {}, [&](const Symbol *symbol) {
      return diagnostics.rank(firstPlaces.lookup(symbol->operand.name));
    });
    return symbols;
  }

  /// Those that some input or output has as an extent. No other may be needed.
  std::vector<Extent> collectRuntimeSizes() {
    std::set<std::string> given;
    std::set<std::string> inFormulas;
    for (const Operand &operand : program.operands)
      for (const Extent &extent : operand.shape.extents) {
        given.insert(extent.name);
        inFormulas.merge(extent.getFormula().getNames());
      }
    std::vector<Extent> runtimeSizes;
    for (const llvm::StringRef name : sizes.getNames()) {
      const Sizes::Entry &size = *sizes.findSize(name);
      if (size.isRuntime && given.contains(size.name.text))
        runtimeSizes.push_back(*size.extent);
      else if (const mlir::Value value = builder.findSize(name);
               (value && !value.use_empty()) ||
               (size.isRuntime && inFormulas.contains(size.name.text)))
        diagnostics.error(
            size.name.range,
            fmt::format("no input or output has the run-time size `{}`, so it cannot be known; "
                        "make it a fixed size",
                        size.name.text));
    }
    return runtimeSizes;
  }

  void record(const std::string &statement) {
    program.equations.push_back(std::string(2 * operands.loops.getDepth(), ' ') + statement);
  }

  void checkControl(const ast::Control &control, const ast::File &file) {
    if (control.kind == ast::Control::Kind::End) {
      loops.leave(control);
      operands.endValuesOfPass();
      record(printPlain(control));
      keepPromises();
      return;
    }
    record(printPlain(control));
    if (control.kind == ast::Control::Kind::Repeat)
      loops.enter(file, control);
    else if (const Value value = statements.evaluateScalar(control.value, "show"))
      algebra::ShowOp::create(builder, builder.locate(control.range), printPlain(control.value),
                              builder.asScalar(value));
  }

  void assign(const ast::Assignment &assignment) {
    record(printPlain(assignment));
    const Statements::Result result = statements.evaluate(assignment);
    const std::vector<ast::Name> targets = assignment.getTargets();
    for (const auto &[target, value] : llvm::zip_equal(targets, result.values))
      assign(assignment, target, checkValue(target, value, assignment.isLet), result);
    keepPromises();
  }

  static bool hasGlobalShape(Value value) {
    return llvm::all_of(value.shape().extents, std::mem_fn(&Extent::isGlobal));
  }

  Value checkValue(const ast::Name &target, Value value, bool isLet) {
    const auto &[name, range] = target;
    if (operands.loops.findVariable(name)) {
      diagnostics.error(
          range, fmt::format("`{}` is the variable of a `for`, and cannot be assigned", name));
      return {};
    }
    // An output must never be dropped, whatever lost the reason.
    if (!value && !diagnostics.hasErrors())
      diagnostics.error(range, fmt::format("the value of `{}` cannot be computed", name));
    if (!value || hasGlobalShape(value))
      return value;
    const Symbol *symbol = operands.find(name);
    const bool isName = isLet || (symbol && symbol->role == Role::Let);
    if (isName &&
        (!symbol || (!symbol->operand.isDeclared &&
                     (value.shape() == symbol->operand.shape || !operands.loops.carries(*symbol)))))
      return value;
    diagnostics.error(range, fmt::format("the shape of `{}` must follow from the sizes alone, and "
                                         "not from a scalar or the variable of a loop{}",
                                         name, symbol ? "" : "; `let` can name such a value"));
    return {};
  }

  void assign(const ast::Assignment &assignment, const ast::Name &target, Value value,
              const Statements::Result &result) {
    Symbol *symbol = operands.find(target.text);
    if (!symbol)
      symbol = &operands.infer(target, value ? std::optional(value.shape()) : std::nullopt);
    if (symbol->isBroken || !checkRole(target, assignment.isLet, *symbol))
      return;
    if (assignment.isLet)
      symbol->role = Role::Let;
    Operand &operand = symbol->operand;
    if (value && (assignment.isLet || symbol->hasEnded) && !symbol->operand.isDeclared) {
      operand.shape = value.shape();
      if (!hasGlobalShape(value) && !operands.loops.carries(*symbol))
        symbol->passDepth = operands.loops.getDepth();
    }
    symbol->hasEnded = false;

    if (value && !result.isSubscripted && !value.shape().conformsTo(operand.shape)) {
      reportMismatch(target, *symbol, value);
      value = {};
    }
    value = builder.recast(value, operand.shape);
    operands.loops.beforeWrite(*symbol, target.range);
    if (!result.isPartial)
      operands.noteAccess(*symbol, /*isWrite=*/true);
    // The shape is still known after an error, so later statements can be checked.
    symbol->value = value ? value : builder.createPlaceholder(operand.shape, operand.range);
    const bool isLast = last.lookup(operand.name) == &assignment;
    builder.setName(symbol->value, isLast ? operand.name : nameEarlierValue(*symbol));
    symbol->isAssigned = true;
    if (isLast && symbol->properties)
      promises.emplace_back(symbol, target.range);
  }

  /// `x_1`, `x_2`, ... for the values of `x` that later assignments replace.
  std::string nameEarlierValue(Symbol &symbol) {
    std::string name;
    do
      name = fmt::format("{}_{}", symbol.operand.name, ++symbol.earlierValues);
    while (operands.find(name) || last.contains(name));
    return name;
  }

  /// Properties are promised of the final value only, and so not of the passes of a loop.
  void keepPromises() {
    if (operands.loops.getDepth() > 0)
      return;
    for (const auto &[symbol, range] : std::exchange(promises, {}))
      symbol->value = builder.assume(symbol->value.at(range), symbol->properties);
  }

  void checkExtents(const Operand &operand) {
    double elements = 1;
    for (const Extent &extent : operand.shape.extents)
      elements *= std::max<int64_t>(extent.isRuntime ? 1 : extent.value, 1);
    if (operand.sparseFormat.empty() && elements >= static_cast<double>(limits::elements))
      diagnostics.error(operand.range, fmt::format("`{}` has {:.3g} elements; the limit is 2^53",
                                                   operand.name, elements));
  }

  bool checkRole(const ast::Name &target, bool isLet, const Symbol &symbol) {
    const auto &[name, range] = target;
    if (symbol.role == Role::Identity || symbol.role == Role::Zero) {
      diagnostics.error(range, fmt::format("`{}` is a constant and cannot be assigned", name))
          .note(symbol.operand.range, "declared here");
      return false;
    }
    if (isLet && symbol.role == Role::Variable && symbol.value) {
      diagnostics
          .error(range, fmt::format("`let` needs a new name, but `{}` is already an {}", name,
                                    symbol.isAssigned ? "output" : "input"))
          .note(symbol.operand.range,
                symbol.operand.isDeclared ? "declared here" : "first used here");
      return false;
    }
    return true;
  }

  void reportMismatch(const ast::Name &target, const Symbol &symbol, Value value) {
    const Operand &operand = symbol.operand;
    diagnostics
        .error(target.range,
               fmt::format("cannot assign {} to `{}`", value.shape().str(), operand.name))
        .note(operand.range, fmt::format("`{}` is {}", operand.name, operand.shape.str()));
  }

  Program &program;
  IrBuilder &builder;
  Statements statements;
  Loops loops;
  /// The last assignment to each name.
  llvm::StringMap<const ast::Assignment *> last;
  llvm::StringMap<llvm::SMLoc> firstPlaces;
  /// The operands with properties whose last assignments are in the loops that are open.
  std::vector<std::pair<Symbol *, SMRange>> promises;
};

} // namespace

Checked check(const ast::File &file, const Options &options, Diagnostics &diagnostics,
              mlir::MLIRContext &context) {
  Program program;
  IrBuilder builder(context, options.elementType, &diagnostics);
  Sizes sizes(file, options, diagnostics);
  Operands operands(file, options, sizes, builder, diagnostics);
  MatrixAlgebra algebra(builder, diagnostics);
  Evaluator evaluator(options, sizes, operands, algebra, diagnostics);
  Checker checker({sizes, operands, algebra, evaluator, diagnostics}, file, program);
  checker.checkAssignments(file);
  if (!diagnostics.hasErrors())
    checker.finishFunction(options);
  if (diagnostics.hasErrors())
    return {};
  program.arrayUses = std::move(evaluator.arrayUses);
  return {std::move(program), builder.takeModule()};
}

} // namespace texc::frontend
