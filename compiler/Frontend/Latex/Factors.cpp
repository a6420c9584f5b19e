#include "compiler/Frontend/Latex/Factors.h"

#include "compiler/Frontend/Latex/Constants.h"
#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Parts.h"
#include "compiler/Frontend/Limits.h"

#include <fmt/format.h>

#include <cmath>
#include <numbers>

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using Kind = Formula::Kind;

Formula applyOperation(Formula base, const Operation &operation, SMRange range,
                       const Scope &scope) {
  // Nobody transposes a scalar with a `t` that has a value.
  if (operation.letter && operation.letter->text == "t" && scope.isScalar("t")) {
    const Formula power{Kind::Power,
                        {Expression::Kind::Power, range},
                        {base, toFormula(makeOperand("t", operation.letter->range))}};
    base = wrap(Kind::NoScalar, {.range = range}, std::move(base));
    return {Kind::Either,
            {.range = range},
            {wrap(Kind::Transpose, {.range = range, .name = "t"}, std::move(base)), power}};
  }
  if (operation.isForMatrices)
    base = wrap(Kind::NoScalar, {.range = range}, std::move(base));
  if (operation.kind == Operation::Kind::Transpose) {
    const bool hasMeaning = operation.letter && (scope.isScalar(operation.letter->text) ||
                                                 (scope.hasStep && operation.letter->text == "t"));
    return wrap(Kind::Transpose, {.range = range, .name = hasMeaning ? operation.letter->text : ""},
                std::move(base));
  }
  if (operation.kind == Operation::Kind::Pseudoinverse)
    return wrap(Kind::Exact, makeCall("pinv", range, {}), std::move(base));
  const bool isElementwise = operation.kind == Operation::Kind::ElementPower;
  double exponent = operation.exponent;
  // A higher power would multiply the rounding error of the root.
  if (std::abs(exponent) == 0.5 || std::abs(exponent) == 1.5) {
    exponent *= 2;
    base = wrap(isElementwise ? Kind::Exact : Kind::Root, makeCall("sqrt", range, {}),
                std::move(base));
    if (exponent == 1)
      return base;
  }
  if (exponent == -1 && !isElementwise)
    return wrap(Kind::Inverse, {.range = range}, std::move(base));
  return wrap(
      Kind::Exact,
      {isElementwise ? Expression::Kind::ElementPower : Expression::Kind::Power, range, exponent},
      std::move(base));
}

/// A transposition comes before the indices, and a power after them. An inverse may be either,
/// unless it `comesFirst`.
Formula applyParts(Formula base, const Reference &parts, bool comesFirst, SMRange range,
                   const Scope &scope) {
  if (parts.mode) {
    base = wrap(Kind::Exact, makeCall("unfold", range, {}), std::move(base));
    base.operands.push_back(makeNumber(*parts.mode, range));
  }
  const std::vector<Operation> operations = *readOperations(parts.operations);
  if (operations.size() > limits::rank)
    throw Refusal{range, "there are too many superscripts here"};
  std::vector<ast::Name> indices = parts.indices;
  const auto index = [&](Kind kind) {
    if (!indices.empty())
      base = wrap(kind,
                  {.kind = Expression::Kind::Indexed,
                   .range = range,
                   .indices = std::exchange(indices, {})},
                  std::move(base));
  };
  for (const Operation &operation : operations) {
    if (indices.size() == 1 && operation.letter && scope.isScalar(operation.letter->text))
      throw Refusal{range, fmt::format("`{0}` is declared, so this may be a transposition or a "
                                       "power; write `^\\top` for the one, and "
                                       "`\\operatorname{{pow}}(x_i, {0})` for the other",
                                       operation.letter->text)};
    const bool inverts = operation.kind == Operation::Kind::Power && operation.exponent == -1;
    if (inverts && !indices.empty() && !comesFirst && operations.size() == 1) {
      index(Kind::InverseElement);
      continue;
    }
    if (operation.kind >= Operation::Kind::Power && !inverts)
      index(Kind::Exact);
    base = applyOperation(std::move(base), operation, range, scope);
  }
  index(Kind::Exact);
  return base;
}

/// Upper indices are stored first, but in `A_i{}^j` the page puts a lower one first.
void refuseStaggering(const Atom &atom, llvm::ArrayRef<ast::Name> indices) {
  bool hasLower = false;
  for (const Script &script : atom.scripts) {
    const bool hasIndex = llvm::any_of(script.atoms, [&](const Atom &part) {
      return llvm::any_of(indices,
                          [&](auto &index) { return index.range.Start == part.range.Start; });
    });
    if (hasIndex && hasLower && script.isUpper && script.atoms.front().isStaggered)
      throw Refusal{atom.range,
                    fmt::format("the indices of {} may be stored from left to right, or "
                                "the upper ones first; write them all below, in order",
                                quote(atom.range))};
    hasLower |= hasIndex && !script.isUpper;
  }
}

/// `K(s)` and `K(t)` cannot both be `K`.
void settleArguments(const std::string &name, const Atom &atom, Scope &scope) {
  if (atom.arguments.empty() || scope.functions.contains(name))
    return;
  const std::string spelled = spellArguments(atom.arguments);
  const auto &first =
      scope.arguments.try_emplace(name, Diagnostics::Note{atom.range, spelled}).first->second;
  if (first.text != spelled)
    throw Refusal{atom.range,
                  fmt::format("{} and {} would both be `{}`; give one a name, as with `% texc: "
                              "read K(s) as K_s`",
                              quote(atom.range), quote(first.range), name),
                  {{first.range, "the other is here"}}};
}

Formula readReference(const Reference &reference, const Atom &atom, Scope &scope,
                      const Names &bound) {
  refuseStaggering(atom, reference.indices);
  const std::string name = settleName(reference, atom.range, scope);
  if (reference.isNew)
    scope.infer({name, atom.range}, reference.indices);
  else if (bound.contains(name) && !scope.isOperand(name))
    throw Refusal{atom.range, fmt::format("`{}` may be the index or the size here", name)};
  settleArguments(name, atom, scope);
  return applyParts(readOperand(name, atom.range, scope), reference, false, atom.range, scope);
}

/// An index that stands for its value, with any power.
std::optional<Formula> readIndex(const Atom &atom, const Scope &scope, const Names &bound) {
  Atom base = atom;
  if (const Atoms upper = gatherScripts(atom, true); !upper.empty() && !upper.front().is("\\prime"))
    std::erase_if(base.scripts, std::mem_fn(&Script::isUpper));
  const auto index = readIndices(base, scope);
  if (!index || !bound.contains(index->front().text) || scope.isKnown(index->front().text))
    return {};
  Atom power = atom;
  std::erase_if(power.scripts, [&](const Script &script) {
    return !script.isUpper || base.scripts.size() == atom.scripts.size();
  });
  return applyScripts({Kind::Exact, makePosition(index->front())}, power, scope);
}

/// The references of a name that is no identity, delta or other constant.
std::vector<Reference> inferReferences(const Atom &atom, const Scope &scope, const Names &bound) {
  std::vector<Reference> references = findReferences(atom, scope, bound, /*mayInfer=*/true);
  if (references.empty())
    return {};
  if (atom.text == "P" && references.front().indices.size() > 1)
    throw Refusal{atom.range, fmt::format("{} may be a tensor or a permutation operator; declare "
                                          "it, as in `% texc: Operator P_{{ij}} = 1 - (ij)`",
                                          quote(atom.range))};
  if (references.front().labels == "^*" && scope.isOperand(atom.text))
    throw Refusal{atom.range, fmt::format("{0} may be a conjugate or another tensor; declare "
                                          "`{1}_star`, or if `{1}` is real add `% texc: read {1}^* "
                                          "as {1}`",
                                          quote(atom.range), atom.text)};
  return references;
}

/// The two indices of `\delta_{ij}`, `\delta^i_j` or `I_{ij}`.
std::optional<Formula> readDelta(const Atom &atom, const Scope &scope) {
  auto indices = readIndices(gatherScripts(atom, true), scope);
  const auto lower = readIndices(gatherScripts(atom, false), scope);
  if (!indices || !lower || indices->size() + lower->size() != 2 ||
      (indices->size() == 1 && readOperations(gatherScripts(atom, true))) ||
      (atom.text == "I" && scope.isSize(spell(gatherScripts(atom, false)))))
    return {};
  llvm::append_range(*indices, *lower);
  Expression delta = makeCall(marks::delta.str(), atom.range, {});
  delta.indices = std::move(*indices);
  return Formula{Kind::Exact, std::move(delta)};
}

const Formula &withoutBrackets(const Formula &formula) {
  const Formula *inner = &formula;
  while (inner->kind == Kind::Either && inner->operands.size() == 1)
    inner = &inner->operands.front();
  return *inner;
}

/// The product of `factors` if they are all numbers side by side, as in `2\pi`.
std::optional<double> multiplyNumbers(llvm::ArrayRef<Formula> factors) {
  double product = 1;
  for (const Formula &factor : llvm::map_range(factors, withoutBrackets)) {
    std::optional<double> value;
    if (factor.kind == Kind::Product && !llvm::is_contained(factor.joints, Formula::Joint::Slash))
      value = multiplyNumbers(factor.operands);
    else if (factor.kind == Kind::Exact && factor.node.kind == Expression::Kind::Number)
      value = factor.node.number;
    if (!value)
      return {};
    product *= *value;
  }
  return product;
}

} // namespace

Formula wrap(Kind kind, Expression node, Formula operand) {
  Formula formula{kind, std::move(node)};
  formula.operands.push_back(std::move(operand));
  return formula;
}

Formula makeNumber(double value, SMRange range) {
  return {Kind::Exact, {Expression::Kind::Number, range, value}};
}

Formula makeFraction(Formula dividend, Formula divisor, SMRange range) {
  return {Kind::Fraction,
          {.kind = Expression::Kind::Product,
           .range = range,
           .operators = {ast::Operator::Times, ast::Operator::Divide}},
          {std::move(dividend), std::move(divisor)}};
}

Formula toFormula(Expression expression) {
  Formula formula{Kind::Exact, std::move(expression)};
  for (Expression &operand : std::exchange(formula.node.operands, {}))
    formula.operands.push_back(toFormula(std::move(operand)));
  return formula;
}

Formula readOperand(const std::string &name, SMRange range, Scope &scope) {
  scope.beforeRead(name);
  if (scope.isAnnounced(name) && !scope.hasValue(name))
    throw Refusal{
        range,
        fmt::format("`{}` is read before its equation; put `% texc: where` before that", name)};
  return {Kind::Exact, makeOperand(name, range)};
}

Formula readName(const Atom &atom, Scope &scope, const Names &bound, bool takesNumbered) {
  refuseDoubtfulSuperscript(atom, scope);
  std::vector<Reference> references = findReferences(atom, scope, bound, /*mayInfer=*/false);
  const auto is = [&](llvm::StringRef text) { return atom.text == text && atom.accents.empty(); };
  const bool isIdentity = mayBeIdentity(atom, scope);
  if (references.empty()) {
    if (std::optional<Formula> index = readIndex(atom, scope, bound))
      return std::move(*index);
    if (auto delta = is("delta") || isIdentity ? readDelta(atom, scope) : std::nullopt)
      return std::move(*delta);
    const auto indices = readIndices(gatherScripts(atom, false), scope);
    if (isIdentity && (!indices || indices->size() < 3))
      return readIdentity(atom, scope);
    references = inferReferences(atom, scope, bound);
  }
  const auto readAll = [&] {
    Formula either{Kind::Either, {.range = atom.range}};
    for (const Reference &reference : references)
      either.operands.push_back(readReference(reference, atom, scope, bound));
    // Where `I` is a size, only its font would tell it from the identity.
    if (isIdentity && !scope.isOperand(references.front().name))
      either.operands.push_back(readIdentity(atom, scope));
    return either.operands.size() == 1 ? either.operands.front() : either;
  };
  if (auto part = readPart(atom, references, readAll, scope, {bound, takesNumbered}))
    return std::move(*part);
  if (references.empty() && is("pi") && !atom.isBold && gatherScripts(atom, false).empty())
    return applyScripts(makeNumber(std::numbers::pi, atom.range), atom, scope);
  if (references.empty())
    refuseName(atom, scope);
  return readAll();
}

Formula applyOperations(Formula base, Row operations, SMRange range, const Scope &scope) {
  return applyParts(std::move(base), {.name = "", .operations = operations}, true, range, scope);
}

Formula readIntegral(const NotationUse &use, const std::string &symbol, SMRange range,
                     Scope &scope) {
  const std::optional<Shape> shape = scope.findShape(symbol);
  const std::optional<std::string> block = scope.nameBlock(symbol, use.indices);
  const bool isWhole = shape && shape->rank() == 4 && !(block && scope.isOperand(*block));
  if (!isWhole && !block)
    throw Refusal{range, fmt::format("the indices of {} need spaces, as from `Index i, j in o`, or "
                                     "else `{}` must be declared with four sizes",
                                     quote(range), symbol)};
  const std::string name = isWhole ? symbol : *block;
  scope.infer({name, range}, use.indices);
  return applyParts(readOperand(name, range, scope), {name, use.indices}, false, range, scope);
}

std::optional<Formula> readLogarithm(llvm::ArrayRef<Formula> factors, SMRange range) {
  if (const double number = multiplyNumbers(factors).value_or(0); number > 0)
    return makeNumber(std::log(number), range);
  if (factors.size() > 1)
    return {};
  const Formula &argument = withoutBrackets(factors.front());
  const bool hasBars = argument.kind == Kind::Bars;
  const Formula &inside = hasBars ? withoutBrackets(argument.operands.front()) : argument;
  if (inside.node.kind == Expression::Kind::Call && inside.node.name == "det")
    return Formula{inside.kind, makeCall(hasBars ? "logdet" : logDeterminant.str(), range, {}),
                   inside.operands};
  if (hasBars)
    return wrap(Kind::LogarithmOfBars, {.range = range}, inside);
  return {};
}

Formula applyScripts(Formula base, const Atom &atom, const Scope &scope, const Names &bound) {
  if (atom.scripts.empty())
    return base;
  if (std::optional<Formula> part = takePart(base, atom, scope, bound))
    return std::move(*part);
  const Atoms lower = gatherScripts(atom, false), upper = gatherScripts(atom, true);
  Reference parts{.name = "", .mode = readMode(lower)};
  const auto lowerIndices = readIndices(parts.mode ? Row() : Row(lower), scope);
  const auto upperIndices = readIndices(upper, scope);
  const bool operates = readOperations(upper).has_value();
  if (!lowerIndices)
    throw Refusal{getRange(lower),
                  fmt::format("the subscript {} is neither indices, positions nor a mode such "
                              "as `(1)`",
                              quote(getRange(lower)))};
  const bool isPower = upper.size() == 1 && lower.empty() && scope.isKnown(upper[0].text) &&
                       !scope.isIndex(upper[0].text);
  if (!operates && (!upperIndices || isPower || atom.kind != Atom::Kind::Symbol))
    throw Refusal{getRange(upper), fmt::format("the superscript {} is not understood; it is "
                                               "neither indices nor an exponent",
                                               quote(getRange(upper)))};
  if (operates)
    parts.operations = upper;
  else
    parts.indices = *upperIndices;
  llvm::append_range(parts.indices, *lowerIndices);
  const SMRange range = {base.node.range.Start, atom.range.End};
  return applyParts(std::move(base), parts, atom.scripts.front().isUpper, range, scope);
}

void refuseAtom(const Atom &atom) {
  const std::string text = quote(atom.range);
  switch (atom.kind) {
  case Atom::Kind::Invalid:
    throw Refusal{atom.range, atom.text};
  case Atom::Kind::Prose:
    throw Refusal{atom.range, fmt::format("the text {} is not understood", text)};
  case Atom::Kind::Environment:
    throw Refusal{atom.range, fmt::format("a `{}` environment cannot be compiled", atom.text)};
  default:
    break;
  }
  if (atom.closes())
    throw Refusal{atom.range, fmt::format("this `{}` closes nothing", atom.text)};
  throw Refusal{atom.range, fmt::format("`{}` is not understood here", atom.text)};
}

} // namespace texc::frontend::latex
