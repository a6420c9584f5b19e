// The calls of the user's functions. One that an equation defines is read again for each call.
#include "compiler/Frontend/Latex/Grammar.h"

#include "compiler/Frontend/Latex/Applications.h"
#include "compiler/Frontend/Latex/Names.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Values = std::map<std::string, Formula>;

/// Keeps the indices of a body apart from those in force at the call.
void renameIndices(Formula &formula, const Names &taken, const Scope &scope) {
  Names own;
  formula.walk([&](const Formula &part) { own.merge(toNames(part.node.indices)); });
  const Names all = unite(own, taken);
  for (const std::string &index : own) {
    std::string fresh = index;
    while (taken.contains(index) && (all.contains(fresh) || scope.isKnown(fresh)))
      fresh += "_prime";
    const auto rename = [&](auto &self, Formula &part) -> void {
      renameIndex(part.node, index, fresh);
      for (Formula &operand : part.operands)
        self(self, operand);
    };
    rename(rename, formula);
  }
}

/// What was computed from a parameter would have to be computed again.
void refuseHiddenUses(const Formula &body, const Values &values, SMRange call, const Scope &scope) {
  body.walk([&](const Formula &part) {
    if (part.node.kind != Expression::Kind::Name || values.contains(part.node.name))
      return;
    for (const std::string &parameter : llvm::make_first_range(values))
      if (scope.history.dependsOn(part.node.name, parameter))
        throw Refusal{call,
                      fmt::format("{0} needs `{1}` for another `{2}`; write `{1}` with that "
                                  "argument wherever it stands, as a `% texc: read` can",
                                  quote(call), part.node.name, parameter),
                      {{part.node.range, "the function reads it here"}}};
  });
}

void substitute(Formula &formula, const Values &values, size_t &count, SMRange call) {
  const auto found = values.find(formula.node.name);
  if (formula.node.kind != Expression::Kind::Name || found == values.end()) {
    for (Formula &operand : formula.operands)
      substitute(operand, values, count, call);
    return;
  }
  formula = found->second;
  formula.walk([&](const Formula &part) { count += part.operands.empty(); });
  if (count > limits::operands)
    throw Refusal{call, fmt::format("an equation may have at most {} operands", limits::operands)};
}

} // namespace

Formula Parser::parseUserCall() {
  const Atom &name = take();
  if (!atBrackets())
    throw Refusal{name.range, fmt::format("{} needs its argument in brackets", quote(name.range))};
  const auto [inside, closing] = takeBrackets();
  const std::vector<Row> arguments = splitArguments(inside);
  const SMRange range = from(name.range);
  if (const std::optional<std::string> function = findPlainFunction(name, scope)) {
    Formula call{Kind::OfElements, makeCall(*function, range, {})};
    for (const Row argument : arguments)
      call.operands.push_back(parseRow(argument, range));
    return parseScripts(std::move(call), *closing);
  }
  const Reference reference = findReferences(name, scope, {}, /*mayInfer=*/true).front();
  Formula value = wrap(Kind::Either, {.range = range}, expand(reference.name, arguments, range));
  return parseScripts(applyOperations(std::move(value), reference.operations, range, scope),
                      *closing);
}

Formula Parser::expand(const std::string &name, llvm::ArrayRef<Row> arguments, SMRange call) {
  const UserFunction function = scope.functions.at(name);
  const std::vector<Row> parameters = splitArguments(function.parameters);
  Values values;
  for (const auto &[parameter, argument] : llvm::zip_equal(parameters, arguments)) {
    const std::string own = nameParameter(parameter, scope);
    if (spell(parameter) == spell(argument) && !mentionsVaried(argument, scope) &&
        !scope.history.isAssignedSince(own, function.time))
      continue;
    if (own.empty())
      throw Refusal{call,
                    fmt::format("`{}` is defined for {} only", name, quote(getRange(parameter)))};
    values.emplace(own,
                   wrap(Kind::Argument, {.range = call, .name = own}, parseRow(argument, call)));
  }
  const Names outerIndices = bound;
  const llvm::SaveAndRestore outerBound(bound, Names());
  const llvm::SaveAndRestore outerLooks(scope.looks, {});
  const llvm::SaveAndRestore outerLetters(scope.indexLetters,
                                          findIndexLetters(function.body, scope));
  const llvm::SaveAndRestore outerVaried(scope.varied);
  for (const std::string &parameter : llvm::make_first_range(values))
    scope.varied.insert(parameter);
  Formula body = parseRow(function.body, call);
  refuseHiddenUses(body, values, call, scope);
  renameIndices(body, outerIndices, scope);
  substitute(body, values, operandCount, call);
  return body;
}

} // namespace texc::frontend::latex
