#include "compiler/Frontend/Latex/Scope.h"

#include "compiler/Frontend/Check/IndexNotation.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend::latex {

using ast::Expression;
using Kind = Expression::Kind;

Expression spellExtent(const Extent &extent, SMRange range) {
  return extent.name.empty() ? Expression{Kind::Number, range, static_cast<double>(extent.value)}
                             : makeOperand(extent.name, range);
}

Expression makeOperand(std::string name, SMRange range) {
  return {.kind = Kind::Name, .range = range, .name = std::move(name)};
}

Expression makeCall(std::string function, SMRange range, std::vector<Expression> arguments) {
  return {.kind = Kind::Call,
          .range = range,
          .name = std::move(function),
          .operands = std::move(arguments)};
}

Expression makeIndexed(Expression base, std::vector<ast::Name> indices, SMRange range) {
  if (indices.empty())
    return base;
  return {.kind = Kind::Indexed,
          .range = range,
          .indices = std::move(indices),
          .operands = {std::move(base)}};
}

void rewrite(Expression &expression, llvm::function_ref<void(Expression &)> visit) {
  visit(expression);
  for (Expression &operand : expression.operands)
    rewrite(operand, visit);
}

struct Scope::Checker {
  Checker(const ast::File &comments, const Options &options, mlir::MLIRContext &context)
      : builder(context, options.elementType, /*sources=*/nullptr),
        sizes(comments, options, diagnostics),
        operands(comments, options, sizes, builder, diagnostics), algebra(builder, diagnostics),
        evaluator(options, sizes, operands, algebra, diagnostics) {}

  Value evaluate(const ast::Assignment &assignment) {
    return usesIndices(assignment)
               ? evaluateWithIndices(assignment, {sizes, operands, algebra, evaluator, diagnostics})
               : evaluator.evaluate(assignment.value);
  }

  Diagnostics diagnostics;
  IrBuilder builder;
  Sizes sizes;
  Operands operands;
  MatrixAlgebra algebra;
  Evaluator evaluator;
};

Scope::Scope(const ast::File &comments, Announcements announced, const Options &options,
             mlir::MLIRContext &context)
    : checker(std::make_unique<Checker>(comments, options, context)),
      announced(std::move(announced)) {
  for (const ast::IndexDeclaration &declaration : comments.indices)
    if (declaration.extent.kind == Kind::Name)
      spaces.insert(declaration.extent.name);
  for (const ast::Assignment &assignment : comments.assignments)
    madeNames.insert(assignment.target.text);
  checker->diagnostics.takeFirstError();
}

Scope::~Scope() = default;

bool Scope::isSize(const std::string &name) const { return checker->sizes.findSize(name); }

bool Scope::isIndex(const std::string &name) const { return checker->sizes.findIndex(name); }

bool Scope::hasValue(const std::string &name) const { return checker->operands.find(name); }

bool Scope::definesSize(const ast::Assignment &comment) const {
  return checker->sizes.isDefinition(comment);
}

std::string Scope::suggestOperand(const std::string &name) const {
  return suggest(name, checker->operands.getNames());
}

bool Scope::isTarget(const std::string &name) const {
  const Symbol *symbol = checker->operands.find(name);
  return isAnnounced(name) ||
         (symbol && symbol->operand.isDeclared && symbol->role == Symbol::Role::Variable);
}

bool Scope::isAmong(const Names &names, const std::string &name) const {
  return names.contains(name) || llvm::any_of(blocks, [&](const auto &entry) {
           return names.contains(entry.first) && entry.second.contains(name);
         });
}

bool Scope::isAnnounced(const std::string &name) const {
  return isIntermediate(name) || isAmong(announced.outputs, name);
}

bool Scope::isIntermediate(const std::string &name) const {
  return isAmong(announced.intermediates, name);
}

bool Scope::isOperand(const std::string &name) const {
  return checker->operands.find(name) || isAnnounced(name);
}

std::optional<Shape> Scope::findShape(const std::string &name) const {
  if (const Symbol *symbol = checker->operands.find(name))
    return symbol->isBroken ? std::nullopt : std::optional(symbol->operand.shape);
  return isSize(name) ? std::optional(Shape()) : std::nullopt;
}

bool Scope::isScalar(const std::string &name) const { return findShape(name) == Shape(); }

bool Scope::isDiagonal(const std::string &name) const {
  const Symbol *symbol = checker->operands.find(name);
  const algebra::PropertiesAttr properties = symbol ? symbol->properties : nullptr;
  return properties && (bitEnumContainsAny(properties.getFlags(), algebra::Property::Diagonal) ||
                        (properties.getLower() == 0 && properties.getUpper() == 0));
}

std::optional<Extent> Scope::findSize(const std::string &name) const {
  const Sizes::Entry *size = checker->sizes.findSize(name);
  return size ? size->extent : std::nullopt;
}

std::optional<Extent> Scope::findExtent(const std::string &index) const {
  const Sizes::Entry *declared = checker->sizes.findIndex(index);
  return declared ? declared->extent : findSize(index);
}

std::string Scope::findSpace(const std::string &index) const {
  const Sizes::Entry *declared = checker->sizes.findIndex(index);
  return declared && declared->definition->kind == Kind::Name ? declared->definition->name : "";
}

ast::Name Scope::makeIndex(std::string stem, SMRange range) const {
  while (isIndex(stem))
    stem += "_prime";
  return {std::move(stem), range};
}

std::optional<std::string> Scope::nameBlock(const std::string &symbol,
                                            ArrayRef<ast::Name> indices) const {
  std::string name = symbol + "_";
  for (const ast::Name &index : indices) {
    const std::string space = findSpace(index.text);
    if (space.empty())
      return {};
    name += space;
  }
  return indices.empty() ? std::nullopt : std::optional(name);
}

std::string Scope::nameUndeclared(const std::string &symbol, ArrayRef<ast::Name> indices) {
  const std::optional<std::string> block = nameBlock(symbol, indices);
  if (!block || spaces.size() < 2)
    return symbol;
  blocks[symbol].insert(*block);
  return *block;
}

std::optional<std::string> Scope::findOnlyBlock(const std::string &symbol) const {
  const auto found = blocks.find(symbol);
  if (found == blocks.end() || found->second.size() != 1 || checker->operands.find(symbol))
    return {};
  return *found->second.begin();
}

void Scope::infer(const ast::Name &name, ArrayRef<ast::Name> indices) {
  if (isOperand(name.text))
    return;
  Shape shape;
  for (const ast::Name &index : indices)
    shape.extents.push_back(findExtent(index.text).value_or(Extent()));
  checker->operands.infer(name, shape);
}

std::string Scope::nameIdentity(const Extent &extent) {
  for (const auto &[name, known] : identities)
    if (known == extent)
      return name;
  const std::string name = makeName("I_" + (extent.name.empty() ? extent.str() : extent.name));
  checker->operands.infer({name, {}}, Shape{{extent, extent}}).role = Symbol::Role::Identity;
  return identities.emplace_back(name, extent).first;
}

std::string Scope::makeName(const std::string &stem, bool isNumbered) {
  for (int number = 1;; ++number) {
    std::string name = isNumbered   ? stem + std::to_string(number)
                       : number > 1 ? fmt::format("{}_{}", stem, number)
                                    : stem;
    if (!isKnown(name) && madeNames.insert(name).second)
      return name;
  }
}

Shape Scope::evaluate(const Expression &expression) {
  Expression whole = expression;
  rewrite(whole, [](Expression &part) {
    while (part.name == marks::sum || part.name == marks::permutations)
      part = Expression(std::move(part.operands.front()));
    if (!part.indices.empty())
      part = {Kind::Number, part.range, 1};
  });
  const Value value = checker->evaluator.evaluate(whole);
  std::vector<Diagnostics::Note> messages = checker->diagnostics.takeFirstError();
  if (!messages.empty())
    throw Refusal{messages[0].range, messages[0].text, {messages.begin() + 1, messages.end()}};
  if (!value)
    throw Refusal{};
  return value.shape();
}

void Scope::assign(const ast::Assignment &assignment) {
  if (checker->operands.find(assignment.target.text))
    return;
  const Value value = checker->evaluate(assignment);
  if (!checker->operands.find(assignment.target.text))
    checker->operands.infer(assignment.target, value ? std::optional(value.shape()) : std::nullopt);
  checker->diagnostics.takeFirstError();
}

void Scope::finish(ast::File &file) const {
  std::map<std::string, SMRange> uses;
  for (const ast::Assignment &assignment : file.assignments)
    assignment.value.walk([&](const Expression &part) { uses.emplace(part.name, part.range); });
  const auto isUsed = [&](const auto &identity) { return uses.contains(identity.first); };

  std::map<std::string, std::string> shorter;
  for (const auto &[symbol, names] : blocks)
    if (names.size() == 1 && !checker->operands.find(symbol) && !isSize(symbol))
      shorter[*names.begin()] = symbol;
  const auto shorten = [&](std::string &name) {
    if (const auto found = shorter.find(name); found != shorter.end())
      name = found->second;
  };
  for (const auto &[name, extent] : llvm::make_filter_range(identities, isUsed)) {
    if (llvm::count_if(identities, isUsed) == 1 && !isKnown("I") && !blocks.contains("I"))
      shorter[name] = "I";
    const SMRange range = uses[name];
    file.declarations.push_back({ast::Declaration::Kind::IdentityMatrix,
                                 {name, range},
                                 {spellExtent(extent, range), spellExtent(extent, range)}});
    shorten(file.declarations.back().name.text);
  }
  for (ast::Assignment &assignment : file.assignments) {
    shorten(assignment.target.text);
    rewrite(assignment.value, [&](Expression &part) { shorten(part.name); });
  }
}

} // namespace texc::frontend::latex
