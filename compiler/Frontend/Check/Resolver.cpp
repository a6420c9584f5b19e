#include "compiler/Frontend/Check/Resolver.h"

#include "compiler/Frontend/Limits.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

using llvm::MutableArrayRef;

namespace texc::frontend {
namespace {

using ast::Expression;
using Kind = Expression::Kind;

Expression makeName(const ast::Name &name) {
  return {.kind = Kind::Name, .range = name.range, .name = name.text};
}

MutableArrayRef<Expression> getSubscripts(Expression &slice) {
  return MutableArrayRef(slice.operands).drop_front();
}

/// Calls `visit` on each name that stands bare in brackets, or that a sum names.
void forEachBareName(const Expression &expression,
                     llvm::function_ref<void(const ast::Name &)> visit) {
  expression.walk([&](const Expression &part) {
    llvm::for_each(part.indices, visit);
    if (part.kind == Kind::Slice)
      for (const Expression &subscript : llvm::drop_begin(part.operands))
        if (isIndex(subscript))
          visit({subscript.name, subscript.range});
  });
}

bool hasPositions(const ast::File &file) {
  bool found =
      llvm::any_of(file.controls, [](auto &control) { return control.variable.has_value(); });
  for (const ast::Assignment &assignment : file.assignments) {
    found |= !assignment.subscripts.empty();
    assignment.value.walk([&](const Expression &part) { found |= part.kind == Kind::Slice; });
  }
  return found;
}

size_t countParts(const Expression &expression) {
  size_t count = 0;
  expression.walk([&](const Expression &) { ++count; });
  return count;
}

/// Puts the arguments of a call in the place of a function's parameters.
class Substitution {
public:
  Substitution(const Expression &call, const ast::Function &function, Names outside)
      : range(call.range), taken(std::move(outside)) {
    for (const auto &[parameter, argument] : llvm::zip_equal(function.parameters, call.operands)) {
      replacements[parameter.text] = argument;
      forEachBareName(argument, [&](const ast::Name &name) { taken.insert(name.text); });
      argument.walk([&](const Expression &part) { taken.insert(part.name); });
    }
  }

  /// Errors in the body point at the call.
  void apply(Expression &part) {
    part.range = range;
    if (part.kind == Kind::Name && replacements.contains(part.name)) {
      part = replacements.at(part.name);
      return;
    }
    if (part.kind == Kind::Indexed)
      part = toSlice(std::move(part));
    std::optional<llvm::SaveAndRestore<Map>> outer;
    if (!part.indices.empty())
      outer.emplace(replacements);
    // In `sum[j<i]`, a parameter `i` is a bound.
    if (part.kind == Kind::Summation && part.operands.size() > 1)
      part.indices.erase(
          std::remove_if(part.indices.begin() + 1, part.indices.end(),
                         [&](auto &index) { return replacements.contains(index.text); }),
          part.indices.end());
    // An index of the body must not capture one of the caller's.
    for (ast::Name &index : part.indices) {
      const std::string written = index.text;
      while (taken.contains(index.text))
        index.text += "_";
      index.range = range;
      replacements[written] = makeName(index);
    }
    for (Expression &operand : part.operands)
      apply(operand);
  }

private:
  using Map = std::map<std::string, Expression>;

  SMRange range;
  Map replacements;
  Names taken;
};

} // namespace

Expression toSlice(Expression indexed) {
  indexed.kind = Kind::Slice;
  for (const ast::Name &index : std::exchange(indexed.indices, {}))
    indexed.operands.push_back(makeName(index));
  return indexed;
}

void separateIndices(Expression &slice) {
  if (llvm::none_of(getSubscripts(slice), isIndex) || llvm::any_of(getSubscripts(slice), isRange))
    return;
  Expression indexed{.kind = Kind::Indexed, .range = slice.range};
  const bool hasPosition = !llvm::all_of(getSubscripts(slice), isIndex);
  for (Expression &subscript : getSubscripts(slice))
    if (isIndex(subscript)) {
      indexed.indices.push_back({subscript.name, subscript.range});
      subscript = {.kind = Kind::Range, .range = subscript.range};
    }
  indexed.operands.push_back(std::move(hasPosition ? slice : slice.operands.front()));
  slice = std::move(indexed);
}

Resolver::Resolver(const Context &context, const ast::File &file)
    : Context(context), usesPositions(hasPositions(file)) {
  for (const ast::Function &function : file.functions)
    define(function);
  for (const ast::Control &control : file.controls)
    if (control.variable)
      loopVariables.insert(control.variable->text);
  for (const ast::Declaration &declaration : file.declarations)
    for (const Expression &extent : declaration.extents)
      extent.walk([&](const Expression &part) { declaredExtents.insert(part.name); });
}

void Resolver::define(const ast::Function &function) {
  const auto [first, isNew] = functions.try_emplace(function.name.text, function);
  if (!isNew)
    diagnostics
        .error(function.name.range,
               fmt::format("the function `{}` is defined twice", function.name.text))
        .note(first->second.name.range, "first defined here");
  Names parameters;
  for (const auto &[name, range] : function.parameters)
    if (!parameters.insert(name).second)
      diagnostics.error(range, fmt::format("there are two parameters called `{}`", name));
}

void Resolver::fail(SMRange range, const std::string &message) {
  if (!std::exchange(hasFailed, true))
    diagnostics.error(range, message);
}

ast::Assignment Resolver::resolve(ast::Assignment assignment) {
  parts = 0;
  hasFailed = false;
  mentions.clear();
  Expression target{.kind = Kind::Slice, .operands = {makeName(assignment.target)}};
  llvm::append_range(target.operands, assignment.subscripts);
  for (const ast::Name &index : assignment.indices.value_or(std::vector<ast::Name>()))
    target.operands.push_back(makeName(index));
  for (const Expression *side : {&target, &assignment.value})
    forEachBareName(*side, [&](const ast::Name &name) { mentions.insert(name.text); });

  markPositions(getSubscripts(target), {});
  Names left;
  for (const Expression &subscript : llvm::make_filter_range(getSubscripts(target), isIndex))
    left.insert(subscript.name);
  if (!llvm::all_of(getSubscripts(target), isIndex)) {
    assignment.indices.reset();
    assignment.subscripts = getSubscripts(target);
  }
  resolve(assignment.value, left);
  if (hasFailed)
    assignment.value = {};
  return assignment;
}

void Resolver::resolve(Expression &expression, const Names &outside, bool isInCondition) {
  const llvm::SaveAndRestore outer(depth, depth + 1);
  if (!calls.empty() && (++parts > limits::expandedParts || depth > 3 * limits::nesting))
    fail(expression.range, "this is too long or too deep once its functions are expanded; name a "
                           "part of it with `let`");
  if (hasFailed)
    return;
  const std::string &name = expression.name;
  if (expression.kind == Kind::Name && outside.contains(name) && !operands.find(name) &&
      (isInCondition || !sizes.findSize(name))) {
    expression = {
        .kind = Kind::Position, .range = expression.range, .indices = {{name, expression.range}}};
  } else if (expression.kind == Kind::Summation) {
    resolveSummation(expression, outside);
  } else if (expression.kind == Kind::Indexed || expression.kind == Kind::Slice) {
    resolveSubscripts(expression, outside);
  } else if (expression.kind == Kind::Call && functions.contains(name)) {
    expand(expression, functions.at(name), outside);
  } else {
    if (expression.kind == Kind::Call && name == "where" && !expression.operands.empty())
      checkCondition(expression.operands.front());
    for (Expression &operand : expression.operands)
      resolve(operand, outside, isInCondition || expression.kind == Kind::Condition);
  }
}

void Resolver::checkCondition(const Expression &condition) {
  if (condition.kind != Kind::Condition)
    fail(condition.range, "`where` needs a comparison here, as in `where(x > 0, a, b)`");
  else if (condition.name == "and" || condition.name == "or")
    llvm::for_each(condition.operands, [&](const Expression &part) { checkCondition(part); });
}

/// In `y[i] = sum[j<i](...)`, as on paper, only `j` is added up.
void Resolver::resolveSummation(Expression &summation, const Names &outside) {
  Names free;
  const Names present = namesIn(summation.operands.front());
  const auto isBound = [&](const std::string &name) {
    return name != summation.indices.front().text &&
           (operands.loops.findVariable(name) ||
            (!present.contains(name) && (sizes.findSize(name) || operands.find(name))));
  };
  for (Expression &restriction : llvm::drop_begin(summation.operands)) {
    const bool isChain = restriction.name == "and";
    for (Expression &comparison :
         isChain ? MutableArrayRef(restriction.operands) : MutableArrayRef(restriction))
      for (Expression &side : comparison.operands) {
        if (outside.contains(side.name))
          free.insert(side.name);
        if (side.kind != Kind::Name || (!outside.contains(side.name) && isBound(side.name)))
          free.insert(side.name);
        else
          side = {
              .kind = Kind::Position, .range = side.range, .indices = {{side.name, side.range}}};
      }
  }
  if (const ast::Name &first = summation.indices.front(); free.contains(first.text))
    fail(first.range, fmt::format("`{}` is an index outside this sum too; put the index to add up "
                                  "first, or give it another name",
                                  first.text));
  std::erase_if(summation.indices,
                [&](const ast::Name &index) { return free.contains(index.text); });
  resolve(summation.operands.front(), unite(outside, toNames(summation.indices)));
}

/// `x[n]` adds up all of `x`, which is not what a file with positions is likely to mean.
void Resolver::checkIndexName(const ast::Name &index) {
  const auto &[name, range] = index;
  const Symbol *symbol = operands.find(name);
  const bool isScalar = symbol && !symbol->isBroken && symbol->operand.shape.rank() == 0;
  if (loopVariables.contains(name) && mentions.count(name) == 1 && !sizes.findIndex(name))
    return fail(range, fmt::format("`{0}` is a position only within its `for`; here, write that "
                                   "position, or `sum[{0}](...)` to add up all",
                                   name));
  if (declaredExtents.empty() || sizes.findIndex(name) ||
      !(isScalar || declaredExtents.contains(name)))
    return;
  const std::string message = fmt::format(
      "a bare name in brackets is an index, which runs over all positions, but `{0}` is "
      "also a {1}; write `({0})` for that position, or give the index another name",
      name, isScalar ? "scalar" : "size");
  if (const bool isAlone = mentions.count(name) == 1; isAlone && usesPositions)
    fail(range, message);
  else if (isAlone || usesPositions)
    diagnostics.warning(range, message);
}

void Resolver::markPositions(MutableArrayRef<Expression> subscripts, const Names &outside) {
  for (Expression &subscript : subscripts) {
    const std::string name = subscript.name;
    if (!isIndex(subscript)) {
      subscript.walk([&](const Expression &part) {
        if (part.kind == Kind::Name && outside.contains(part.name) && !sizes.findSize(part.name))
          fail(part.range,
               fmt::format("the index `{}` cannot be part of a position; take a range, as in "
                           "`x[2:n] - x[1:n-1]`, or walk it with `for`",
                           part.name));
      });
    } else if (!outside.contains(name) &&
               (operands.loops.findVariable(name) ||
                (name == "end" && !sizes.findIndex(name) && !sizes.findSize(name)))) {
      // The name keeps the printer from adding brackets.
      subscript = {.kind = Kind::Sum,
                   .range = subscript.range,
                   .name = name,
                   .operands = {subscript},
                   .operators = {ast::Operator::Plus}};
    } else {
      checkIndexName({name, subscript.range});
    }
  }
}

void Resolver::resolveSubscripts(Expression &expression, const Names &outside) {
  resolve(expression.operands.front(), outside);
  if (expression.kind == Kind::Indexed && expression.indices.empty())
    return;
  if (expression.kind == Kind::Indexed)
    expression = toSlice(std::move(expression));
  markPositions(getSubscripts(expression), outside);
  separateIndices(expression);
}

/// Where an index is added up depends on what repeats it, which a function must not change. So each
/// index of an argument or of the body has to be on the left side, or be named by a sum.
void Resolver::expand(Expression &call, const ast::Function &function, const Names &outside) {
  const std::string &name = function.name.text;
  if (call.operands.size() != function.parameters.size())
    return fail(call.range, fmt::format("`{}` takes {}, not {}", name,
                                        count(function.parameters.size(), "argument", "arguments"),
                                        call.operands.size()));
  if (llvm::is_contained(calls, name) && calls.size() >= limits::nesting)
    return fail(call.range, fmt::format("`{}` is defined in terms of itself", name));
  for (const std::string &index : namesIn(function.body))
    if (!toNames(function.parameters).contains(index) && index != "end")
      return fail(
          call.range,
          fmt::format("nothing in `{0}` says where `{1}` is added up; write `sum[{1}](...)` "
                      "there, or make it a parameter",
                      name, index));
  size_t uses = 0;
  function.body.walk([&](const Expression &part) { uses += part.kind == Kind::Name ? 1 : 0; });
  if (uses * countParts(call) > 100 * limits::expandedParts)
    parts = limits::expandedParts;
  Expression body = function.body;
  if (parts < limits::expandedParts)
    Substitution(call, function, unite(outside, loopVariables)).apply(body);
  body.range = call.range;
  calls.push_back(name);
  resolve(body, outside);
  calls.pop_back();
  for (const std::string &index : namesIn(body))
    if (!outside.contains(index))
      fail(call.range, fmt::format("in this call of `{0}`, nothing says where `{1}` is added up; "
                                   "write `sum[{1}](...)` there",
                                   name, index));
  hasFailed |= body.kind == Kind::Invalid;
  call = std::move(body);
}

} // namespace texc::frontend
