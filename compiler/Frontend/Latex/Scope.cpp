#include "compiler/Frontend/Latex/Scope.h"

#include "compiler/Frontend/Check/Loops.h"

#include <fmt/format.h>

using llvm::ArrayRef;

namespace texc::frontend::latex {

using ast::Expression;
using Kind = Expression::Kind;

Expression spellExtent(const Extent &extent, SMRange range) {
  if (!extent.name.empty() && (!extent.isRuntime || extent.getFormula().isName()))
    return makeOperand(extent.name, range);
  const algebra::SizeFormula formula = extent.getFormula();
  if (const std::optional<int64_t> number = formula.getNumber())
    return {Kind::Number, range, static_cast<double>(*number)};
  Expression sum{.kind = Kind::Sum, .range = range};
  for (const auto &[names, multiple] : llvm::reverse(formula.getTerms())) {
    Expression term{.kind = Kind::Product, .range = range};
    if (std::abs(multiple) != 1 || names.empty())
      term.operands.push_back({Kind::Number, range, static_cast<double>(std::abs(multiple))});
    for (const std::string &name : names)
      term.operands.push_back(makeOperand(name, range));
    term.operators.resize(term.operands.size(), ast::Operator::Times);
    sum.operands.push_back(term.operands.size() == 1 ? term.operands.front() : term);
    sum.operators.push_back(multiple < 0 ? ast::Operator::Minus : ast::Operator::Plus);
  }
  return sum.operands.size() == 1 ? sum.operands.front() : sum;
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

Expression makePosition(const ast::Name &index) {
  return {.kind = Kind::Position, .range = index.range, .indices = {index}};
}

Expression makeCondition(std::string relation, SMRange range, std::vector<Expression> operands) {
  Expression condition = makeCall(std::move(relation), range, std::move(operands));
  condition.kind = Kind::Condition;
  return condition;
}

Loop Loop::of(const ast::Control &head) {
  const std::vector<Expression> &limits = head.value.operands;
  if (!head.variable || limits.size() < 2)
    return {head.variable ? head.variable->text : "", {}, false};
  const bool descends =
      limits.size() == 3 && limits[1].kind == Kind::Number && limits[1].number < 0;
  const Expression &lowest = descends ? limits.back() : limits.front();
  const bool isKnown = lowest.kind == Kind::Number && std::abs(lowest.number) < 1e9;
  return {head.variable->text,
          isKnown ? std::optional(static_cast<int64_t>(lowest.number)) : std::nullopt, descends};
}

void rewrite(Expression &expression, llvm::function_ref<void(Expression &)> visit) {
  visit(expression);
  for (Expression &operand : expression.operands)
    rewrite(operand, visit);
}

void renameIndex(Expression &expression, const std::string &from, const std::string &to) {
  rewrite(expression, [&](Expression &part) {
    if (part.kind == Kind::Range && part.name == from)
      part.name = to;
    if (!contains(part.indices, from))
      return;
    for (ast::Name &index : part.indices)
      index.text = index.text == from ? to : index.text;
    if (part.kind == Kind::Slice)
      rewrite(part, [&](Expression &term) { term.name = term.name == from ? to : term.name; });
  });
}

struct Scope::Checker {
  Checker(const ast::File &comments, const Options &options, mlir::MLIRContext &context)
      : builder(context, options.elementType, /*sources=*/nullptr),
        sizes(comments, options, diagnostics),
        operands(comments, options, sizes, builder, diagnostics), algebra(builder, diagnostics),
        evaluator(options, sizes, operands, algebra, diagnostics),
        statements({sizes, operands, algebra, evaluator, diagnostics}, comments),
        loops({sizes, operands, algebra, evaluator, diagnostics}, statements) {}

  Diagnostics diagnostics;
  IrBuilder builder;
  Sizes sizes;
  Operands operands;
  MatrixAlgebra algebra;
  Evaluator evaluator;
  Statements statements;
  Loops loops;
};

Scope::Scope(const ast::File &comments, Announcements announced, const Options &options,
             mlir::MLIRContext &context)
    : checker(std::make_unique<Checker>(comments, options, context)),
      announced(std::move(announced)) {
  for (const ast::IndexDeclaration &declaration : comments.indices)
    if (declaration.extent.kind == Kind::Name)
      spaces.insert(declaration.extent.name);
  for (const ast::Declaration &declaration : comments.declarations)
    if (declaration.isImplied)
      implied.insert(declaration.name.text);
  for (const ast::Assignment &assignment : comments.assignments)
    madeNames.insert(assignment.target.text);
  for (const ast::Function &function : comments.functions)
    plainFunctions.insert(function.name.text);
  checker->diagnostics.takeFirstError();
}

Scope::~Scope() = default;

const Loop *Scope::findLoop(const std::string &variable) const {
  const auto found = llvm::find_if(loops, [&](auto &loop) { return loop.variable == variable; });
  return variable.empty() || found == loops.end() ? nullptr : &*found;
}

bool Scope::isSize(const std::string &name) const { return checker->sizes.findSize(name); }

bool Scope::isIndex(const std::string &name) const { return checker->sizes.findIndex(name); }

bool Scope::hasValue(const std::string &name) const { return checker->operands.find(name); }

bool Scope::definesSize(const ast::Assignment &comment) const {
  return checker->sizes.isDefinition(comment);
}

std::string Scope::suggestOperand(const std::string &name) const {
  return suggest(name, checker->operands.getNames());
}

std::string Scope::describeUnknown(const std::string &name) const {
  return checker->operands.describeUnknown(name);
}

bool Scope::isTarget(const std::string &name) const {
  const Symbol *symbol = checker->operands.find(name);
  return isAnnounced(name) || (symbol && symbol->operand.isDeclared &&
                               symbol->role == Symbol::Role::Variable && !implied.contains(name));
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
  return checker->operands.find(name) || isAnnounced(name) || varied.contains(name);
}

std::optional<Shape> Scope::findShape(const std::string &name) const {
  if (const Symbol *symbol = checker->operands.find(name))
    return symbol->isBroken ? std::nullopt : std::optional(symbol->operand.shape);
  return isSize(name) || findLoop(name) ? std::optional(Shape()) : std::nullopt;
}

bool Scope::isScalar(const std::string &name) const { return findShape(name) == Shape(); }

bool Scope::isZero(const std::string &name, bool isAbove) const {
  const Symbol *symbol = checker->operands.find(name);
  const algebra::PropertiesAttr properties = symbol ? symbol->properties : nullptr;
  using enum algebra::Property;
  return properties &&
         (bitEnumContainsAny(properties.getFlags(),
                             Diagonal | (isAbove ? LowerTriangular : UpperTriangular)) ||
          (isAbove ? properties.getUpper() : properties.getLower()) == 0);
}

std::optional<Extent> Scope::findSize(const std::string &name) const {
  const Sizes::Entry *size = checker->sizes.findSize(name);
  return size ? size->extent : std::nullopt;
}

std::optional<Extent> Scope::evaluateSize(const Expression &size) const {
  // The checker would remember a name that it has reported.
  bool hasOther = false;
  size.walk(
      [&](const Expression &part) { hasOther |= part.kind == Kind::Name && !isSize(part.name); });
  if (hasOther)
    return {};
  std::optional<Extent> extent = checker->sizes.evaluate(size);
  checker->diagnostics.takeFirstError();
  return extent;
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
  const std::string size = extent.name.empty() ? extent.str() : extent.name;
  const std::string name = isPlainName(size) ? makeName("I_" + size) : makeName("I_", true);
  checker->operands.infer({name, {}}, Shape{{extent, extent}}).role = Symbol::Role::Identity;
  return identities.emplace_back(name, extent).first;
}

std::string Scope::nameAnyOnes(const Extent &extent) {
  std::string name = "ones(" + extent.name + ")";
  if (!checker->operands.find(name))
    checker->operands.infer({name, {}}, Shape{{extent}});
  return name;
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

void Scope::enterLoop(const ast::Control &head) {
  loops.push_back(Loop::of(head));
  // The body is still to be read, and only its variable matters here.
  ast::File file;
  file.controls = {{head.kind, head.range, 0, head.value, {}, head.variable},
                   {ast::Control::Kind::End, head.range, 0}};
  checker->loops.enter(file, file.controls.front());
  checker->diagnostics.takeFirstError();
}

void Scope::leaveLoop() {
  loops.pop_back();
  checker->loops.leave({ast::Control::Kind::End, {}, 0});
  checker->diagnostics.takeFirstError();
}

Shape Scope::evaluate(const Expression &expression) {
  Expression whole = expression;
  rewrite(whole, [](Expression &part) {
    while (part.name == marks::sum || part.name == marks::permutations)
      part = Expression(std::move(part.operands.front()));
    if (part.kind == Kind::Slice) {
      const std::vector<ast::Name> indices = std::exchange(part.indices, {});
      for (Expression &subscript : llvm::drop_begin(part.operands)) {
        bool varies = false;
        subscript.walk([&](const Expression &term) { varies |= contains(indices, term.name); });
        if (varies && subscript.kind != Kind::Range)
          subscript = {Kind::Number, subscript.range, 1};
      }
    }
    if (!part.indices.empty())
      part = {Kind::Number, part.range, 1};
  });
  if (const Expression one{Kind::Number, whole.range, 1}; whole.kind == Kind::Condition)
    whole = makeCall("where", whole.range, {whole, one, one});
  const Value value =
      checker->statements.evaluate({.target = {"", whole.range}, .value = whole}).values.front();
  std::vector<Diagnostics::Note> messages = checker->diagnostics.takeFirstError();
  if (!messages.empty())
    throw Refusal{messages[0].range, messages[0].text, {messages.begin() + 1, messages.end()}};
  if (!value)
    throw Refusal{};
  return value.shape();
}

void Scope::assign(const ast::Assignment &assignment) {
  const std::vector<ast::Name> targets = assignment.getTargets();
  if (llvm::all_of(targets, [&](const ast::Name &target) { return hasValue(target.text); }))
    return;
  const std::vector<Value> values = checker->statements.evaluate(assignment).values;
  for (const auto &[target, value] : llvm::zip_equal(targets, values))
    if (!hasValue(target.text))
      checker->operands.infer(target, value ? std::optional(value.shape()) : std::nullopt);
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
    if (llvm::count_if(identities, isUsed) == 1 && !isKnown("I") && !blocks.contains("I") &&
        !uses.contains("I"))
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
