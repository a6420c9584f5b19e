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
    for (const ast::RuntimeSize &size : file.runtimeSizes)
      addExtents(size.estimate);
    for (const ast::Control &control : file.controls)
      if (control.kind == ast::Control::Kind::Repeat)
        addExtents(control.value);
    for (const ast::Assignment &assignment : file.assignments) {
      if (assignment.indices)
        addIndices(*assignment.indices);
      assignment.value.walk([&](const Expression &part) {
        addIndices(part.indices);
        if (part.kind == Kind::Call && !part.operands.empty() && endsInSize(part.name))
          addExtents(part.operands.back());
        if (part.kind == Kind::Call && isConstantArray(part.name))
          for (const Expression &extent : part.operands)
            addExtents(extent);
      });
      if (!isWholeNumber(assignment.value) || assignment.isLet)
        computed.insert(assignment.target.text);
    }
  }

  llvm::DenseSet<const ast::Assignment *> find() {
    llvm::DenseSet<const ast::Assignment *> found;
    // What a size is computed from is a size too.
    for (size_t known = -1; known != found.size();) {
      known = found.size();
      for (const ast::Assignment &assignment : file.assignments)
        if (isDefinition(assignment) && found.insert(&assignment).second)
          addExtents(assignment.value);
    }
    return found;
  }

private:
  void addExtents(const Expression &expression) {
    expression.walk([&](const Expression &part) {
      if (part.kind == Kind::Name)
        extents.insert(part.name);
    });
  }

  void addIndices(llvm::ArrayRef<ast::Name> names) {
    for (const ast::Name &name : names)
      indices.insert(name.text);
  }

  bool isDefinition(const ast::Assignment &assignment) const {
    const auto &[name, range] = assignment.target;
    const Expression &value = assignment.value;
    if (assignment.isLet || assignment.indices)
      return false;
    const bool isOperand = operands.contains(name);
    if (extents.contains(name) && (!isOperand || value.kind == Kind::Number))
      return true;
    if (indices.contains(name) && !isOperand &&
        (value.kind == Kind::Number || value.kind == Kind::Invalid))
      return true;
    if (!isWholeNumber(value))
      return false;
    if (!isOperand)
      return !computed.contains(name) && value.number >= 0;
    // Linnea keeps sizes and operands apart, and puts all sizes before the first declaration.
    return indices.contains(name) ||
           range.Start.getPointer() < file.declarations.front().name.range.Start.getPointer();
  }

  const ast::File &file;
  llvm::StringSet<> operands, extents, indices, computed;
};

} // namespace

Sizes::Sizes(const ast::File &file, const Options &options, Diagnostics &diagnostics)
    : options(options), diagnostics(diagnostics), definitions(DefinitionFinder(file).find()) {
  std::vector<Entry> entries;
  for (const ast::Assignment &assignment : file.assignments)
    if (isDefinition(assignment))
      entries.push_back({assignment.target, &assignment.value});
  for (const ast::RuntimeSize &size : file.runtimeSizes)
    entries.push_back({size.name, &size.estimate, /*isRuntime=*/true});
  std::ranges::sort(entries, {},
                    [](const Entry &entry) { return entry.name.range.Start.getPointer(); });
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
  if (expression.kind == Kind::Name)
    return evaluateName(expression);
  const std::optional<int64_t> value = evaluateFixed(expression);
  if (!value)
    return {};
  if (*value < 0) {
    diagnostics.error(expression.range,
                      fmt::format("a size cannot be negative, but this is {}", *value));
    return {};
  }
  return Extent{*value};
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

std::optional<int64_t> Sizes::evaluateFixed(const Expression &expression) {
  const llvm::SaveAndRestore outer(depth, depth + 1);
  if (expression.kind == Kind::Invalid)
    return {};
  if (expression.kind == Kind::Name) {
    const std::optional<Extent> extent = evaluateName(expression);
    if (!extent)
      return {};
    if (!extent->isRuntime)
      return extent->value;
    diagnostics.error(
        expression.range,
        fmt::format("a size cannot be computed from the run-time size `{}`", expression.name));
    return {};
  }
  const bool isChain =
      !expression.operators.empty() && llvm::all_of(expression.operators, [](ast::Operator op) {
        return op == ast::Operator::Plus || op == ast::Operator::Minus ||
               op == ast::Operator::Times;
      });
  if (!isChain && !isWholeNumber(expression)) {
    diagnostics.error(expression.range,
                      "a size must be a whole number, or a sum, difference or product of sizes");
    return {};
  }

  double value = isChain ? expression.kind == Kind::Product : expression.number;
  const auto fits = [&] { return std::abs(value) < static_cast<double>(limits::elements); };
  for (size_t i = 0; i < expression.operands.size() && fits(); ++i) {
    const std::optional<int64_t> operand = evaluateFixed(expression.operands[i]);
    if (!operand)
      return {};
    if (expression.kind == Kind::Product)
      value *= *operand;
    else
      value += expression.operators[i] == ast::Operator::Minus ? -*operand : *operand;
  }
  if (fits())
    return static_cast<int64_t>(value);
  diagnostics.error(expression.range, "a size must be below 2^53");
  return {};
}

} // namespace texc::frontend
