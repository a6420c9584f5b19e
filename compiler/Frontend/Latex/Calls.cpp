// The calls of the functions that the plain syntax has.
#include "compiler/Frontend/Latex/Grammar.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Latex/Names.h"

#include <fmt/format.h>

#include <cmath>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;

[[noreturn]] void refusePowerOfCall(SMRange call) {
  throw Refusal{call, fmt::format("in {} the power may be of the argument or of the value; put "
                                  "it inside the brackets, or bracket the whole call",
                                  quote(call))};
}

/// The 2 of `\log_2`, which is taken from `name`.
std::optional<double> takeBase(Atom &name) {
  const std::optional<double> base = readNumber(gatherScripts(name, /*isUpper=*/false));
  if (!base || *base <= 1)
    return {};
  std::erase_if(name.scripts, [](const Script &script) { return !script.isUpper; });
  return base;
}

} // namespace

std::optional<std::string> Parser::findCall() const {
  const Atom &atom = rest.front();
  if ((!atom.isName() && atom.kind != Atom::Kind::Symbol) || atom.is("\\sum") ||
      scope.isOperand(atom.text) ||
      (atom.isName() && !findReferences(atom, scope, bound, /*mayInfer=*/false).empty()))
    return {};
  return findFunction(StringRef(atom.text).ltrim('\\'));
}

/// The name of a function of elements may carry a `\circ` or, as in `\sin^2 x`, a square or higher
/// power. `\tan^{-1}` and `\sin^{-1}` are no reciprocals.
Formula Parser::parseCall(const std::string &function) {
  Atom name = isMatrixFunction(function) ? take() : takeBare();
  if (function == "tan" && name.scripts.size() == 1 &&
      spell(gatherScripts(name, /*isUpper=*/true)) == "-1" && atBrackets())
    return parseSpecialArguments("arctan", name);
  const std::optional<double> base = function == "log" ? takeBase(name) : std::nullopt;
  const Atoms upper = gatherScripts(name, /*isUpper=*/true);
  const bool isOfElements = upper.size() == 1 && upper[0].isOneOf({"\\circ", "\\odot"});
  const double power = readNumber(upper).value_or(0);
  if (!name.isBare() && (name.scripts.size() != 1 || !name.accents.empty() ||
                         (!isOfElements && (power < 2 || power != std::floor(power)))))
    throw Refusal{name.range, fmt::format("{} is not understood; the name of a function may carry "
                                          "only `^\\circ` or a power such as `^2`",
                                          quote(name.range))};
  if (isOfElements && !atBrackets())
    throw Refusal{name.range, fmt::format("{} needs its argument in brackets", quote(name.range))};
  Formula call = parseNamedCall(function, name, isOfElements);
  const SMRange range = from(name.range);
  if ((power != 0 || base) && call.kind == Kind::Prefix && call.operands.size() > 1)
    throw Refusal{range, fmt::format("{} needs its argument in brackets", quote(name.range))};
  if (base)
    call = makeFraction(std::move(call), makeNumber(std::log(*base), range), range);
  if (power == 0)
    return call;
  return wrap(Kind::Exact, {Expression::Kind::ElementPower, range, power}, std::move(call));
}

Formula Parser::parseNamedCall(const std::string &function, const Atom &name, bool isOfElements) {
  if (function == "log" && !isOfElements)
    return parseLogarithm(name);
  if (llvm::is_contained({"where", "norm", "diag", "arctan"}, function) && atBrackets())
    return parseSpecialArguments(function, name);
  return parseArguments(function == "logdet" ? logDeterminant.str() : function, name,
                        isOfElements ? Kind::OfElements : Kind::Exact);
}

Formula Parser::withChoice(Formula call) const {
  if (call.node.name == "exp" && call.kind != Kind::OfElements)
    call.meanings = notations.getChoice("\\exp");
  return call;
}

/// For the functions whose arguments on paper are not those of the plain syntax, or no values.
Formula Parser::parseSpecialArguments(const std::string &function, const Atom &name) {
  const auto [inside, closing] = takeBrackets();
  const std::vector<Row> items = splitRow(inside, {","});
  const SMRange range = from(name.range);
  Formula call{Kind::Exact, makeCall(function == "arctan" ? "atan2" : function, range, {})};
  if (function == "diag" && items.size() > 1) {
    std::vector<std::vector<Row>> cells;
    cells.reserve(items.size());
    for (const Row item : items)
      cells.push_back({item});
    call.operands.push_back(parseBlocks(cells, range));
    call.operands.back().meanings = {"scalars"};
    return parseScripts(std::move(call), *closing);
  }
  for (const Row item : items)
    if (function == "where" && call.operands.empty())
      call.operands.push_back(parseCondition(item, range));
    else if (function == "norm" && spell(item) == "\\infty")
      call.node.operands.push_back(makeOperand("inf", getRange(item)));
    else
      call.operands.push_back(parseRow(item, range));
  if (function == "arctan")
    call.operands.push_back(makeNumber(1, range));
  return parseScripts(std::move(call), *closing);
}

Formula Parser::parseArguments(std::string function, const Atom &name, Kind kind) {
  if (atBrackets() && bracketsEndCall(function, name)) {
    auto [arguments, closing] = parseList();
    return parseScripts(withChoice({kind, makeCall(std::move(function), from(name.range), {}),
                                    std::move(arguments)}),
                        *closing);
  }
  Formula call{Kind::Prefix, makeCall(std::move(function), {}, {}), parseBareArgument()};
  call.node.range = from(name.range);
  if (isMatrixFunction(call.node.name))
    refuseSlash(call.node.range);
  // In `\sin 2\theta`, nobody means the sine of 2.
  if (llvm::is_contained({"sin", "cos", "tan", "tanh"}, call.node.name) &&
      call.operands.size() > 1 && call.operands.front().node.kind == Expression::Kind::Number) {
    Formula product{
        Kind::Product, {.range = from(call.operands.front().node.range)}, std::move(call.operands)};
    product.joints.resize(product.operands.size());
    call.operands = {std::move(product)};
  }
  return withChoice(std::move(call));
}

/// After a function without brackets, as in `\sin x/2`.
void Parser::refuseSlash(SMRange call) const {
  if (at({"/"}))
    throw Refusal{call, fmt::format("the `/` after {} may divide the function or its argument; "
                                    "put the argument in brackets",
                                    quote(call))};
}

/// The factors after a function that has no brackets.
std::vector<Formula> Parser::parseBareArgument() {
  std::vector<Formula> factors;
  do
    factors.push_back(parseFactor());
  while (atFactor() && !rest.front().isSetOff && !findCall());
  return factors;
}

/// Whether a superscript after the next brackets is for the function's value. Papers also write
/// `tr (A-B)^T (A-B)` and `det (A+B)^{-1}`, where it is for the argument.
bool Parser::bracketsEndCall(StringRef function, const Atom &name) const {
  const size_t end = findClosing(rest);
  if (!llvm::is_contained({"trace", "det", logDeterminant.data()}, function) || end >= rest.size())
    return true;
  const Atoms upper = gatherScripts(rest[end], /*isUpper=*/true);
  const auto operations = readOperations(upper).value_or(std::vector<Operation>());
  if (llvm::any_of(operations, [](auto &op) { return op.kind == Operation::Kind::Transpose; }))
    return false;
  // Nobody would bracket one name to raise it.
  if (operations.empty() || (function == "trace" && end == 2))
    return true;
  refusePowerOfCall({name.range.Start, rest[end].range.End});
}

Formula Parser::parseLogarithm(const Atom &name) {
  const bool isDelimited = atBrackets() || at({"|"}) || (!rest.empty() && findCall() == "det");
  const size_t closing = atBrackets() ? findClosing(rest) : rest.size();
  const bool isRaised = closing < rest.size() && !gatherScripts(rest[closing], true).empty();
  std::vector<Formula> factors = isDelimited ? std::vector{parseFactor()} : parseBareArgument();
  const SMRange range = from(name.range);
  if (isRaised)
    refusePowerOfCall(range);
  std::optional<Formula> special = readLogarithm(factors, range);
  if (!isDelimited && (!special || special->node.kind == Expression::Kind::Number))
    refuseSlash(range);
  return special ? std::move(*special)
                 : Formula{Kind::Prefix, makeCall("log", range, {}), std::move(factors)};
}

} // namespace texc::frontend::latex
