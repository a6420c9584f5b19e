#include "compiler/Frontend/Check/Operands.h"

#include "compiler/Frontend/Check/Properties.h"
#include "compiler/Frontend/Limits.h"

#include <fmt/format.h>

#include <numbers>

using llvm::StringRef;

namespace texc::frontend {

using DeclarationKind = ast::Declaration::Kind;

/// What is wrong with the number of sizes in a declaration, if anything.
static StringRef findRankError(DeclarationKind kind, size_t rank) {
  switch (kind) {
  case DeclarationKind::Scalar:
    return rank == 0 ? "" : "a scalar has no sizes";
  case DeclarationKind::ColumnVector:
  case DeclarationKind::RowVector:
    return rank == 1 ? "" : "a vector has one size";
  case DeclarationKind::Tensor:
    return "";
  default:
    return rank == 2 ? "" : "a matrix has two sizes";
  }
}

Operands::Operands(const ast::File &file, const Options &options, Sizes &sizes, IrBuilder &builder,
                   Diagnostics &diagnostics)
    : loops(builder, diagnostics), file(file), options(options), sizes(sizes), builder(builder),
      diagnostics(diagnostics) {
  for (const ast::Assignment &assignment : file.assignments) {
    for (const ast::Name &target : assignment.getTargets())
      assigned.insert(target.text);
    if (assignment.indices || !assignment.subscripts.empty())
      subscripted.insert(assignment.target.text);
  }
  for (const ast::Declaration &declaration : file.declarations)
    declare(declaration);
}

void Operands::declare(const ast::Declaration &declaration) {
  const ast::Name &name = declaration.name;
  if (const Symbol *first = find(name.text)) {
    if (declaration.kind != DeclarationKind::Invalid && !first->isBroken)
      diagnostics.error(name.range, fmt::format("`{}` is declared twice", name.text))
          .note(first->operand.range, "first declared here");
    return;
  }
  Symbol &symbol = infer(name, evaluateShape(declaration));
  symbol.operand.isDeclared = true;
  symbol.operand.isImplied = declaration.isImplied;
  if (declaration.kind == DeclarationKind::IdentityMatrix)
    symbol.role = Symbol::Role::Identity;
  if (declaration.kind == DeclarationKind::ZeroMatrix)
    symbol.role = Symbol::Role::Zero;
  if (symbol.role != Symbol::Role::Variable && !declaration.properties.empty())
    diagnostics.error(declaration.properties.front().name.range,
                      "an identity or zero matrix takes no properties");
  else if (!symbol.isBroken)
    symbol.properties = applyProperties(declaration.properties, symbol.operand, sizes, diagnostics,
                                        *builder.getContext());
  if (symbol.operand.definiteModes && assigned.contains(name.text))
    diagnostics.error(name.range,
                      fmt::format("`{}` is assigned, but only an input can be a tensor of "
                                  "`SPD` matrices",
                                  name.text));
}

std::optional<Shape> Operands::evaluateShape(const ast::Declaration &declaration) {
  if (declaration.kind == DeclarationKind::Invalid)
    return {};
  const size_t rank = declaration.extents.size();
  if (const StringRef error = findRankError(declaration.kind, rank); !error.empty()) {
    diagnostics.error(declaration.name.range, fmt::format("{}, but `{}` is given {}", error.str(),
                                                          declaration.name.text, rank));
    return {};
  }
  Shape shape{.isRow = declaration.kind == DeclarationKind::RowVector};
  for (const ast::Expression &expression : declaration.extents)
    if (std::optional<Extent> extent = sizes.evaluate(expression))
      shape.extents.push_back(std::move(*extent));
  if (shape.rank() != rank)
    return {};
  return shape;
}

Symbol &Operands::infer(const ast::Name &name, std::optional<Shape> shape) {
  if (shape && shape->rank() > limits::rank) {
    diagnostics.error(name.range, fmt::format("`{}` has {} dimensions; the limit is {}", name.text,
                                              shape->rank(), limits::rank));
    shape.reset();
  }
  // Both become variables of the generated function.
  if (const Sizes::Entry *size = sizes.findSize(name.text); size && size->isRuntime)
    diagnostics
        .error(name.range, fmt::format("`{}` names both an operand and a run-time size", name.text))
        .note(size->name.range, "the size is defined here");
  const auto own = options.layouts.find(name.text);
  symbols.push_back(
      {.operand = {.name = name.text,
                   .range = name.range,
                   .shape = shape.value_or(Shape()),
                   .layout = own == options.layouts.end() ? options.layout : own->second},
       .isBroken = !shape});
  byName[name.text] = &symbols.back();
  if (subscripted.contains(name.text))
    symbols.back().coverage.emplace();
  return symbols.back();
}

void Operands::endValuesOfPass() {
  for (Symbol &symbol : symbols)
    if (symbol.passDepth > loops.getDepth()) {
      symbol.passDepth = 0;
      symbol.hasEnded = true;
      symbol.value = {};
    }
}

void Operands::applyFormatOptions() {
  for (const auto &[name, format] : options.formats) {
    Symbol *symbol = find(name);
    if (symbol && symbol->role == Symbol::Role::Variable)
      applySparseFormat({format, {}}, symbol->operand, diagnostics);
    else
      diagnostics.error(
          {}, fmt::format("--format names `{}`, but the program has no such input or output{}",
                          name, suggest(name, getNames())));
  }
}

std::vector<StringRef> Operands::getNames() const {
  std::vector<StringRef> names;
  for (const Symbol &symbol : symbols)
    if (symbol.operand.isDeclared || !symbol.isBroken)
      names.emplace_back(symbol.operand.name);
  return names;
}

bool Operands::isFree(StringRef name) const {
  return !find(name) && !sizes.findSize(name) && !assigned.contains(name) &&
         !loops.findVariable(name);
}

void Operands::noteAccess(Symbol &symbol, bool isWrite, const Region *region) const {
  if (symbol.coverage && symbol.input && !symbol.isBroken)
    symbol.coverage->addAccess(isWrite, symbol.operand.shape, region, loops.getPasses());
}

void Operands::dropUnseenInputs() {
  for (Symbol &symbol : symbols)
    if (symbol.zeros && symbol.coverage->hasPartialWrite() &&
        !symbol.coverage->seesOldValue(symbol.operand.shape)) {
      std::exchange(symbol.input, {}).replaceAllUsesWith(symbol.zeros);
      symbol.operand.isInput = false;
    }
}

Value Operands::read(const ast::Name &name) {
  if (const std::optional<Extent> position = loops.findVariable(name.text))
    return builder.number(*position, name);
  Symbol *symbol = find(name.text);
  if (!symbol) {
    if (const Sizes::Entry *size = sizes.findSize(name.text))
      return size->extent ? builder.number(*size->extent, name) : Value();
    if (name.text == "pi" && isFree(name.text))
      return builder.number(std::numbers::pi, name.range);
    // TCCG, which has no declarations, knows these two coefficients.
    if (options.arguments || !file.declarations.empty() ||
        (name.text != "alpha" && name.text != "beta")) {
      reportUnknown(name);
      infer(name, std::nullopt);
      return {};
    }
    symbol = &infer(name, Shape());
  }
  if (symbol->isBroken)
    return symbol->value;
  if (symbol->hasEnded) {
    diagnostics.error(
        name.range,
        fmt::format(
            "the shape of `{}` changes from pass to pass, so it has no value after its loop",
            name.text));
    return {};
  }
  if (!symbol->value && !symbol->isAssigned)
    symbol->value = readFirst(*symbol);
  loops.beforeRead(*symbol);
  return symbol->value;
}

Value Operands::readFirst(Symbol &symbol) {
  Operand &operand = symbol.operand;
  if (symbol.role == Symbol::Role::Identity || symbol.role == Symbol::Role::Zero) {
    const mlir::OpBuilder::InsertionGuard guard = builder.leaveLoops();
    const Value constant = symbol.role == Symbol::Role::Identity
                               ? builder.identity(operand.shape, operand.range)
                               : builder.zero(operand.shape, operand.range);
    builder.setName(constant, operand.name);
    return constant;
  }
  const Value input = builder.createPlaceholder(operand.shape, operand.range);
  operand.isInput = true;
  symbol.input = input.ir;
  if (symbol.coverage) {
    const mlir::OpBuilder::InsertionGuard guard = builder.leaveLoops();
    symbol.zeros = builder.zero(operand.shape, operand.range).ir;
  }
  return input;
}

void Operands::reportUnknown(const ast::Name &name) {
  if (options.arguments) {
    diagnostics.error(name.range, describeUnknown(name.text) + suggest(name.text, getNames()));
    return;
  }
  for (const ast::Assignment &assignment : file.assignments) {
    if (assignment.target.text != name.text)
      continue;
    diagnostics.error(
        name.range,
        fmt::format("`{}` is read before it has a value; to make it an input, declare it",
                    name.text));
    if (assignment.target.range.Start != name.range.Start)
      diagnostics.note(assignment.target.range, "first assigned here");
    return;
  }
  diagnostics.error(name.range, describeUnknown(name.text) + suggest(name.text, getNames()));
}

std::string Operands::describeUnknown(StringRef name) const {
  return options.arguments ? fmt::format("no value is given for `{}`", name.str())
                           : fmt::format("`{}` is not declared", name.str());
}

} // namespace texc::frontend
