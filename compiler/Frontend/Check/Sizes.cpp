#include "compiler/Frontend/Check/Sizes.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/StringSet.h"
#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

#include <cmath>

using llvm::StringRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

bool isWholeNumber(const Expression &expression) {
  return expression.kind == Kind::Number && expression.number == std::floor(expression.number);
}

/// Tells `n = 10`, the size, from `s = 10`, the assignment, by how the file uses the name.
class DefinitionFinder {
public:
  explicit DefinitionFinder(const ast::File &file) : file(file) {
    for (const ast::Declaration &declaration : file.declarations) {
      operands.insert(declaration.name.text);
      for (const Expression &extent : declaration.extents)
        addExtents(extent);
      for (const ast::Property &property : declaration.properties)
        for (const Expression &argument : property.arguments)
          addExtents(argument);
    }
    for (const ast::IndexDeclaration &declaration : file.indices)
      addExtents(declaration.extent);
    for (const ast::RuntimeSize &size : file.runtimeSizes) {
      addExtents(size.estimate);
      sizes.insert(size.name.text);
    }
    for (const ast::Control &control : file.controls)
      if (control.kind == ast::Control::Kind::Repeat)
        addNames(control.value, control.variable ? positions : extents);
    for (const ast::Assignment &assignment : file.assignments) {
      if (assignment.indices)
        addIndices(*assignment.indices);
      addSubscripts(assignment.subscripts);
      addUses(assignment.value);
      assigned[assignment.target.text] += 1;
      if (!isWholeNumber(assignment.value) || assignment.isLet)
        computed.insert(assignment.target.text);
    }
    for (const ast::Function &function : file.functions)
      addUses(function.body);
  }

  llvm::DenseSet<const ast::Assignment *> find() {
    llvm::DenseSet<const ast::Assignment *> found;
    // What a size is computed from is a size too.
    for (size_t known = -1; known != found.size();) {
      known = found.size();
      for (const ast::Assignment &assignment : file.assignments)
        if (isDefinition(assignment) && found.insert(&assignment).second) {
          addExtents(assignment.value);
          sizes.insert(assignment.target.text);
        }
    }
    return found;
  }

private:
  static void addNames(const Expression &expression, llvm::StringSet<> &names) {
    expression.walk([&](const Expression &part) {
      if (part.kind == Kind::Name)
        names.insert(part.name);
    });
  }

  void addExtents(const Expression &expression) { addNames(expression, extents); }

  bool isMadeOfSizes(const Expression &value) const {
    if (value.kind == Kind::Sum || value.kind == Kind::Product)
      return llvm::none_of(value.operators, ast::isDivision) &&
             llvm::all_of(value.operands, [&](auto &operand) { return isMadeOfSizes(operand); });
    return isWholeNumber(value) || (value.kind == Kind::Name && sizes.contains(value.name));
  }

  void addSubscripts(llvm::ArrayRef<Expression> subscripts) {
    for (const Expression &subscript : subscripts)
      if (subscript.kind != Kind::Name)
        addNames(subscript, positions);
  }

  void addUses(const Expression &expression) {
    expression.walk([&](const Expression &part) {
      addIndices(part.indices);
      if (part.kind == Kind::Slice)
        addSubscripts(llvm::ArrayRef(part.operands).drop_front());
      if (part.kind == Kind::Call)
        for (const Expression &size : getSizeArguments(part))
          addExtents(size);
    });
  }

  void addIndices(llvm::ArrayRef<ast::Name> names) {
    for (const ast::Name &name : names)
      indices.insert(name.text);
  }

  bool isDefinition(const ast::Assignment &assignment) const {
    const auto &[name, range] = assignment.target;
    const Expression &value = assignment.value;
    if (assignment.isLet || assignment.indices || !assignment.subscripts.empty() ||
        !assignment.moreTargets.empty())
      return false;
    const bool isOperand = operands.contains(name);
    if (extents.contains(name) && (!isOperand || value.kind == Kind::Number))
      return true;
    // A position may as well be a scalar that changes.
    if (positions.contains(name) && !isOperand && assigned.lookup(name) == 1 &&
        isMadeOfSizes(value))
      return true;
    if (indices.contains(name) && !isOperand &&
        (value.kind == Kind::Number || value.kind == Kind::Invalid))
      return true;
    if (!isWholeNumber(value))
      return false;
    if (!isOperand)
      return !computed.contains(name) && value.number >= 0;
    // Linnea keeps sizes and operands apart, and puts all sizes before the first declaration.
    const ast::Declaration &first = file.declarations.front();
    return indices.contains(name) ||
           (!first.isImplied && range.Start.getPointer() < first.name.range.Start.getPointer());
  }

  const ast::File &file;
  llvm::StringSet<> operands, extents, positions, indices, computed, sizes;
  llvm::StringMap<int> assigned;
};

} // namespace

Sizes::Sizes(const ast::File &file, const Options &options, Diagnostics &diagnostics)
    : options(options), diagnostics(diagnostics), definitions(DefinitionFinder(file).find()) {
  std::vector<Entry> entries;
  for (const ast::Assignment &assignment : file.assignments)
    if (isDefinition(assignment))
      entries.push_back({assignment.target, &assignment.value});
  for (const ast::RuntimeSize &size : file.runtimeSizes)
    entries.push_back({size.name, &size.estimate, /*isRuntime=*/!size.isFixed});
  std::ranges::sort(entries, {},
                    [&](const Entry &entry) { return diagnostics.rank(entry.name.range.Start); });
  for (const Entry &entry : entries) {
    define(sizes, entry, "size");
    if (names.size() < sizes.size())
      names.push_back(sizes.find(entry.name.text)->getKey());
  }

  for (const auto &[name, value] : options.sizes)
    if (!sizes.contains(name))
      diagnostics.error({}, fmt::format("--size names `{}`, but the program has no such size{}",
                                        name, suggest(name, names)));
    else if (value < 0 || value >= limits::elements)
      diagnostics.error({}, fmt::format("--size={}={} is out of range", name, value));
  for (const Entry &entry : entries)
    resolve(sizes.find(entry.name.text)->second);

  for (const ast::IndexDeclaration &declaration : file.indices) {
    const std::optional<Extent> extent = evaluate(declaration.extent);
    for (const ast::Name &name : declaration.names)
      define(indices, {.name = name, .definition = &declaration.extent, .extent = extent}, "index");
  }
}

void Sizes::define(llvm::StringMap<Entry> &table, Entry entry, StringRef what) {
  const ast::Name name = entry.name;
  const auto [first, isNew] = table.try_emplace(name.text, std::move(entry));
  if (!isNew)
    diagnostics.error(name.range, fmt::format("{} `{}` is defined twice", what.str(), name.text))
        .note(first->second.name.range, "first defined here");
}

const Sizes::Entry *Sizes::findSize(StringRef name) const {
  const auto found = sizes.find(name);
  return found == sizes.end() ? nullptr : &found->second;
}

const Sizes::Entry *Sizes::findIndex(StringRef name) const {
  const auto found = indices.find(name);
  return found == indices.end() ? nullptr : &found->second;
}

std::optional<Extent> Sizes::resolve(Entry &entry) {
  if (entry.state == Entry::Started)
    diagnostics.error(entry.name.range,
                      fmt::format("size `{}` is defined in terms of itself", entry.name.text));
  if (entry.state != Entry::Waiting)
    return entry.extent;
  entry.state = Entry::Started;
  std::optional<Extent> extent = evaluate(*entry.definition);
  entry.state = Entry::Finished;
  if (!extent)
    return {};
  const auto given = options.sizes.find(entry.name.text);
  if (given != options.sizes.end() && given->second >= 0 && given->second < limits::elements)
    extent = Extent{given->second};
  // `m = n` is another name for a run-time size.
  if (entry.isRuntime || !extent->isRuntime)
    extent = Extent{extent->value, entry.name.text, entry.isRuntime};
  return entry.extent = extent;
}

std::optional<Extent> Sizes::evaluate(const Expression &expression) {
  std::optional<Extent> extent = evaluateFormula(expression);
  if (extent && extent->value < 0) {
    diagnostics.error(expression.range,
                      fmt::format("a size cannot be negative, but this is {}{}", extent->value,
                                  extent->isRuntime ? " at the estimates" : ""));
    return {};
  }
  return extent;
}

std::optional<Extent> Sizes::evaluateName(const Expression &name) {
  const llvm::SaveAndRestore outer(depth, depth + 1);
  const auto found = sizes.find(name.name);
  if (found == sizes.end()) {
    std::string hint = suggest(name.name, names);
    if (hint.empty())
      hint = fmt::format("; add `{0} = 100` for a fixed size or `{0} ~ 100` for a run-time one",
                         name.name);
    diagnostics.error(name.range, fmt::format("unknown size `{}`{}", name.name, hint));
    sizes.try_emplace(name.name, Entry{{name.name, name.range}, &name, false, Entry::Finished});
    return {};
  }
  if (depth > limits::nesting) {
    diagnostics.error(name.range,
                      fmt::format("sizes may be nested at most {} deep", limits::nesting));
    return {};
  }
  return resolve(found->second);
}

bool Sizes::checkLimits(const Extent &extent, SMRange range) {
  const algebra::SizeFormula formula = extent.getFormula();
  const bool isShort = formula.getTerms().size() <= limits::sizeTerms &&
                       llvm::all_of(formula.getTerms(), [](const auto &term) {
                         return term.first.size() <= limits::sizeTerms;
                       });
  if (!isShort)
    diagnostics.error(
        range, fmt::format("a size may have at most {0} terms of {0} factors", limits::sizeTerms));
  else if (std::abs(extent.value) >= limits::elements)
    diagnostics.error(range, "a size must be below 2^53");
  return isShort && std::abs(extent.value) < limits::elements;
}

std::optional<Extent> Sizes::evaluateFormula(const Expression &expression, Others others) {
  if (std::optional<Extent> other;
      expression.kind == Kind::Invalid || (others && others(expression, other)))
    return other;
  if (expression.kind == Kind::Name)
    return evaluateName(expression);
  const llvm::SaveAndRestore outer(depth, depth + 1);
  const bool isChain =
      !expression.operators.empty() && llvm::all_of(expression.operators, [](ast::Operator op) {
        return op == ast::Operator::Plus || op == ast::Operator::Minus ||
               op == ast::Operator::Times;
      });
  if (!isChain && !isWholeNumber(expression)) {
    diagnostics.error(expression.range,
                      fmt::format("a {} must be a whole number, or a sum, difference or product of "
                                  "sizes{}",
                                  others ? "position or count" : "size",
                                  others ? ", scalars and loop variables" : ""));
    return {};
  }

  constexpr auto largest = static_cast<double>(limits::elements);
  Extent value{isChain ? expression.kind == Kind::Product
                       : static_cast<int64_t>(std::clamp(expression.number, -largest, largest))};
  for (const auto &[op, part] : llvm::zip_equal(expression.operators, expression.operands)) {
    const std::optional<Extent> operand = evaluateFormula(part, others);
    if (!operand || !checkLimits(value, expression.range))
      return {};
    value = op == ast::Operator::Times   ? value * *operand
            : op == ast::Operator::Minus ? value - *operand
                                         : value + *operand;
  }
  if (!value.isRuntime)
    value.name.clear();
  return checkLimits(value, expression.range) ? std::optional(value) : std::nullopt;
}

} // namespace texc::frontend
