#include "compiler/Frontend/Latex/Grammar.h"

#include "compiler/Frontend/Latex/Constants.h"
#include "compiler/Frontend/Latex/Names.h"
#include "compiler/Frontend/Latex/Regrouping.h"
#include "compiler/Frontend/Limits.h"

#include "llvm/Support/SaveAndRestore.h"

#include <fmt/format.h>

#include <cmath>

using llvm::StringRef;

namespace texc::frontend::latex {
namespace {

using ast::Expression;
using ast::Operator;
using Joint = Formula::Joint;
using Kind = Formula::Kind;

/// The sign goes to the first factor, as it does in the plain syntax.
Formula negate(Formula formula, SMRange sign) {
  Expression &node = formula.node;
  node.range.Start = sign.Start;
  if (formula.kind == Kind::Product) {
    formula.operands.front() = negate(std::move(formula.operands.front()), sign);
    return formula;
  }
  if (node.kind == Expression::Kind::Number) {
    node.number = -node.number;
    return formula;
  }
  return wrap(Kind::Exact,
              {.kind = Expression::Kind::Sum, .range = node.range, .operators = {Operator::Minus}},
              std::move(formula));
}

/// Whether it starts as `d`, `dx` or `d^2 x` does.
bool isDifferential(Row row) {
  return !row.empty() && row[0].isName() && row[0].text == "d" && row[0].accents.empty() &&
         gatherScripts(row[0], /*isUpper=*/false).empty() && (row.size() == 1 || row[1].isName());
}

StringRef getClosing(const Atom &opening) {
  return opening.is("(") ? ")" : opening.is("[") ? "]" : opening.is("\\{") ? "\\}" : "\\rangle";
}

} // namespace

Formula Parser::parseRow(Row row, SMRange place) {
  const Atoms atoms = regroupNames(row, scope);
  const llvm::SaveAndRestore outerRest(rest, Row(atoms));
  const llvm::SaveAndRestore outerLast(last, place);
  const llvm::SaveAndRestore outerBar(openBar, StringRef());
  Formula formula = parseSum();
  if (!rest.empty())
    refuseAtom(rest.front());
  return formula;
}

const Atom &Parser::takeBare() {
  if (!rest.front().isBare())
    throw Refusal{rest.front().range,
                  fmt::format("`{}` cannot have a script or an accent", rest.front().text)};
  return take();
}

std::pair<Row, const Atom *> Parser::takeBrackets() {
  const size_t closing = findClosing(rest);
  const Row whole = rest;
  const Atom &opening = takeBare();
  if (closing == whole.size() || !whole[closing].is(getClosing(opening)))
    throw Refusal{opening.range,
                  fmt::format("this `{}` has no `{}`", opening.text, getClosing(opening).str())};
  rest = whole.drop_front(closing);
  return {whole.slice(1, closing - 1), &take()};
}

void Parser::descend() {
  if (++depth > limits::nesting)
    throw Refusal{last,
                  fmt::format("an expression may be nested at most {} deep", limits::nesting)};
}

Formula Parser::parseSum() {
  Formula first = parseSigned(&Parser::parseTerm);
  if (!at({"+", "-"}))
    return first;
  const SMRange start = first.node.range;
  Formula sum = wrap(Kind::Exact, {.kind = Expression::Kind::Sum, .operators = {Operator::Plus}},
                     std::move(first));
  while (at({"+", "-"})) {
    sum.node.operators.push_back(takeBare().is("+") ? Operator::Plus : Operator::Minus);
    sum.operands.push_back(parseSigned(&Parser::parseTerm));
  }
  sum.node.range = from(start);
  return sum;
}

Formula Parser::parseSigned(Formula (Parser::*rule)()) {
  if (!at({"+", "-"}))
    return (this->*rule)();
  const Atom &sign = takeBare();
  return sign.is("+") ? (this->*rule)() : negate((this->*rule)(), sign.range);
}

Formula Parser::parseTerm() {
  const llvm::SaveAndRestore outer(depth);
  Formula tensor = parseInfix();
  while (at({"\\times"})) {
    descend();
    const Atom &symbol = take();
    const std::optional<double> mode = readNumber(gatherScripts(symbol, false));
    if (!mode || symbol.scripts.size() > 1)
      throw Refusal{symbol.range, "a mode product needs the number of its mode, as in `\\times_2`"};
    Formula matrix = parseInfix();
    const SMRange range = from(tensor.node.range);
    tensor = wrap(Kind::Exact, makeCall("mode_product", range, {}), std::move(tensor));
    tensor.operands.push_back(std::move(matrix));
    tensor.operands.push_back(makeNumber(*mode, symbol.range));
  }
  return tensor;
}

bool Parser::atInfix() const {
  return !rest.empty() && rest.front().kind == Atom::Kind::Symbol &&
         !notations.getMeanings(rest.front().text).empty();
}

Formula Parser::parseInfix() {
  Formula first = parseProduct();
  if (!atInfix())
    return first;
  const Atom &symbol = rest.front();
  const SMRange start = first.node.range;
  Formula chain = wrap(Kind::Infix, {.name = symbol.text}, std::move(first));
  chain.meanings = notations.getMeanings(symbol.text);
  while (atInfix()) {
    if (const Atom &next = takeBare(); !next.is(symbol.text))
      throw Refusal{next.range, fmt::format("parentheses must say whether `{}` or `{}` comes first",
                                            symbol.text, next.text)};
    chain.operands.push_back(parseSigned(&Parser::parseProduct));
  }
  chain.node.range = from(start);
  return chain;
}

/// The number of atoms in the bar that comes next: `||` is two.
size_t Parser::measureBar() const {
  return rest.size() > 1 && rest[0].is("|") && rest[0].isBare() && rest[1].is("|") &&
                 rest[0].side == rest[1].side && openBar != "|"
             ? 2
             : at({"|", "\\|"});
}

StringRef Parser::getBar() const {
  return measureBar() == 2 ? StringRef("\\|") : rest.front().text;
}

bool Parser::atFactor() const {
  if (rest.empty() || rest.front().closes())
    return false;
  if (measureBar() > 0)
    return rest.front().side == Atom::Side::Opens ||
           (rest.front().side == Atom::Side::Either && getBar() != openBar);
  return rest.front().kind != Atom::Kind::Symbol || rest.front().opens() || rest.front().isCalled ||
         atReduction() || findCall();
}

Formula Parser::parseProduct() {
  Formula product{Kind::Product, {}};
  Joint joint = Joint::Nothing;
  while (true) {
    product.joints.push_back(joint);
    product.operands.push_back(joint == Joint::Nothing ? parseFactor()
                                                       : parseSigned(&Parser::parseFactor));
    if (product.operands.size() > limits::factors)
      throw Refusal{product.operands.back().node.range,
                    fmt::format("a product may have at most {} factors", limits::factors)};
    if (at({"\\cdot", "/"}) || (at({"\\times"}) && rest.front().isBare()))
      joint = at({"/"}) ? Joint::Slash : at({"\\cdot"}) ? Joint::Dot : Joint::Times;
    else if (atFactor())
      joint = Joint::Nothing;
    else
      break;
    if (joint != Joint::Nothing)
      takeBare();
    else if (rest.front().isSetOff && rest.front().kind != Atom::Kind::Prose &&
             rest.front().kind != Atom::Kind::Invalid)
      throw Refusal{
          rest.front().range,
          fmt::format("{} is set off from what precedes it, so it may be a remark; if it is "
                      "a factor, put `\\cdot` before it",
                      quote(rest.front().range))};
  }
  if (product.operands.size() == 1)
    return std::move(product.operands.front());
  product.node.range = from(product.operands.front().node.range);
  if (llvm::is_contained(product.joints, Joint::Slash))
    product.meanings = notations.getChoice("\\frac");
  return product;
}

Formula Parser::parseFactor() {
  if (rest.empty())
    throw Refusal{last, fmt::format("expected an expression after {}", quote(last))};
  const llvm::SaveAndRestore outer(depth);
  descend();
  const Atom &atom = rest.front();
  if (++operandCount > limits::operands)
    throw Refusal{atom.range,
                  fmt::format("an equation may have at most {} operands", limits::operands)};
  if (auto found = notations.findOperator(rest, scope))
    return parsePermutations(found->first, std::move(found->second));
  if (auto found = notations.findSumOfOperators(rest, scope))
    return parsePermutations(found->first, std::move(found->second));
  if (const std::optional<NotationUse> integral = findIntegral(rest, scope)) {
    rest = rest.drop_front(integral->length - 1);
    const Atom &closing = take();
    return applyScripts(
        readIntegral(*integral, notations.getSymbol(*integral), from(atom.range), scope), closing,
        scope, bound);
  }
  if (atom.isCalled)
    return parseUserCall();
  if (atReduction())
    return parseReduction();
  if (std::optional<Formula> indicator = parseIndicator())
    return std::move(*indicator);
  if (atom.opens())
    return parseBrackets();
  if (measureBar() > 0)
    return parseBars();
  if (const std::optional<std::string> function = findCall())
    return parseCall(*function);
  if (const auto use = findLikelyOperator(rest, scope))
    throw Refusal{getRange(rest.take_front(use->length)),
                  fmt::format("papers disagree on what {} means; declare it, as in `% texc: "
                              "Operator P(ij) = 1 - (ij)`",
                              quote(getRange(rest.take_front(use->length))))};
  take();
  refuseMixedNumber(atom);
  refuseScientificNumber(atom);
  if (atom.isName())
    return parseName(atom);
  if (std::optional<Formula> constant = readConstant(atom, scope))
    return std::move(*constant);
  return parseScripts(parsePrimary(atom), atom);
}

Formula Parser::parseName(const Atom &atom) {
  const std::optional<Raised> raised = findExponentOfName(atom, scope, bound);
  if (!raised && atom.isBare() && at({"("}) && atom.text == "sigma" && !scope.isKnown(atom.text))
    throw Refusal{atom.range,
                  "`sigma` is not declared; for the logistic function, add `% texc: let "
                  "sigma(a) = sigmoid(a)`"};
  if (!raised && atom.isBare() && at({"("}) && atom.text == "Gamma" && !scope.isKnown(atom.text))
    throw Refusal{atom.range, "`Gamma` is not declared, and the gamma function cannot be compiled; "
                              "make its value an input, as "
                              "with `% texc: read \\Gamma(a) as g`"};
  if (!raised)
    return readName(atom, scope, bound, takesNumbered);
  if (raised->isExponential)
    return withChoice(
        wrap(Kind::Exact, makeCall("exp", atom.range, {}), parseRow(raised->exponent, atom.range)));
  return raise(readName(raised->base, scope, bound, takesNumbered), *raised);
}

Formula Parser::raise(Formula base, const Raised &raised) {
  const SMRange range = {base.node.range.Start, raised.base.range.End};
  Formula power =
      wrap(Kind::Power,
           {raised.isOfElements ? Expression::Kind::ElementPower : Expression::Kind::Power, range},
           std::move(base));
  power.operands.push_back(parseRow(raised.exponent, range));
  return power;
}

/// Applies the scripts of `atom`, with which `base` ends.
Formula Parser::parseScripts(Formula base, const Atom &atom) {
  const std::optional<Raised> raised = findExponent(atom, scope, bound);
  // An index above a bracket takes an element of a vector, and raises a scalar.
  if (const Atoms upper = gatherScripts(atom, /*isUpper=*/true);
      !raised && atom.scripts.size() == 1 && upper.size() == 1 && bound.contains(spell(upper))) {
    Atom bare = atom;
    bare.scripts.clear();
    const Formula power = raise(base, {bare, upper, false});
    return {Kind::Either,
            {.range = power.node.range},
            {applyScripts(std::move(base), atom, scope, bound), power}};
  }
  base = applyScripts(std::move(base), raised ? raised->base : atom, scope, bound);
  return raised ? raise(std::move(base), *raised) : base;
}

void Parser::refuseScientificNumber(const Atom &digits) const {
  if (rest.empty() || !readNumber(digits) || rest.front().text != "e" || scope.isOperand("e"))
    return;
  const Atoms upper = gatherScripts(rest.front(), /*isUpper=*/true);
  if (upper.empty() || !readNumber(Row(upper).drop_front(upper[0].isOneOf({"+", "-"}))))
    return;
  const SMRange range = {digits.range.Start, rest.front().range.End};
  throw Refusal{range, fmt::format("{} may hold a power of 10 or of e; write `\\cdot 10` or "
                                   "`\\cdot e` before the exponent",
                                   quote(range))};
}

void Parser::refuseMixedNumber(const Atom &whole) const {
  if (rest.empty() || rest.front().kind != Atom::Kind::Fraction)
    return;
  const auto before = readNumber(whole), above = readNumber(rest.front().parts[0]),
             below = readNumber(rest.front().parts[1]);
  if (!before || !above || !below || *before != std::floor(*before) || *above >= *below)
    return;
  const SMRange range = {whole.range.Start, rest.front().range.End};
  throw Refusal{range,
                fmt::format("{} may be the mixed number {:g} or the product {:g}; put `+` "
                            "or `\\cdot` before the fraction, and a sum in brackets",
                            quote(range), *before + (*above / *below), *before * *above / *below)};
}

Formula Parser::parsePrimary(const Atom &atom) {
  if (atom.kind == Atom::Kind::Root)
    return parseRoot(atom);
  if (atom.kind == Atom::Kind::Environment)
    return parseEnvironment(atom);
  if (atom.kind == Atom::Kind::Fraction)
    return parseFraction(atom);
  if (atom.kind != Atom::Kind::Number)
    refuseAtom(atom);
  const std::optional<double> number = readNumber(Atom{atom.kind, atom.text, atom.range});
  if (!number)
    throw Refusal{atom.range,
                  quote(atom.range) +
                      (StringRef(atom.text).contains(' ')
                           ? " may be one number or two; drop the space, or put an operator there"
                           : " is not a number")};
  return makeNumber(*number, atom.range);
}

Formula Parser::parseRoot(const Atom &atom) {
  Formula radicand = parseRow(atom.parts[0], atom.range);
  if (atom.parts.size() == 1)
    return wrap(Kind::Root, {.range = atom.range}, std::move(radicand));
  Formula power = wrap(Kind::Power, {Expression::Kind::Power, atom.range}, std::move(radicand));
  power.operands.push_back(
      makeFraction(makeNumber(1, atom.range), parseRow(atom.parts[1], atom.range), atom.range));
  return power;
}

Formula Parser::parseFraction(const Atom &atom) {
  if (llvm::all_of(atom.parts, isDifferential) && atom.parts[1].size() > 1)
    throw Refusal{atom.range, fmt::format("{} may be a derivative, which cannot be compiled; if "
                                          "`d` is a factor, put `\\cdot` after it",
                                          quote(atom.range))};
  // 1/2 and 3/8 are as short and as exact in decimals.
  const auto above = readNumber(atom.parts[0]), below = readNumber(atom.parts[1]);
  if (int exponent = 0; above && below && std::frexp(*below, &exponent) == 0.5)
    return makeNumber(*above / *below, atom.range);
  Formula dividend = parseRow(atom.parts[0], atom.range);
  Formula quotient =
      makeFraction(std::move(dividend), parseRow(atom.parts[1], atom.range), atom.range);
  quotient.meanings = notations.getChoice("\\frac");
  return quotient;
}

Formula Parser::parsePermutations(size_t length, Expression call) {
  rest = rest.drop_front(length - 1);
  take();
  if (at({"\\times", "\\cdot"}))
    takeBare();
  if (!atFactor())
    throw Refusal{call.range,
                  fmt::format("{} must stand before the term that it acts on", quote(call.range))};
  Formula formula = wrap(Kind::Exact, std::move(call), parseTerm());
  formula.node.range = from(formula.node.range);
  return formula;
}

std::pair<std::vector<Formula>, const Atom *> Parser::parseList() {
  const Atom &opening = takeBare();
  const llvm::SaveAndRestore outer(openBar, StringRef());
  std::vector<Formula> items;
  do
    items.push_back(parseSum());
  while (at({","}) && (takeBare(), true));
  const StringRef closing = getClosing(opening);
  if (!rest.empty() && !rest.front().closes())
    refuseAtom(rest.front());
  if (!at({closing}))
    throw Refusal{opening.range, fmt::format("this `{}` has no `{}`", opening.text, closing.str())};
  return {std::move(items), &take()};
}

Formula Parser::parseBrackets() {
  const Atom &opening = rest.front();
  if (const Row inside = rest.take_front(findClosing(rest)).drop_front();
      opening.isOneOf({"(", "["}) && splitRow(inside, {";"}).size() > 1) {
    const Atom &closing = *takeBrackets().second;
    std::vector<std::vector<Row>> cells;
    for (const Row line : splitRow(inside, {";"}))
      cells.push_back(splitRow(line, {","}));
    return parseScripts(parseBlocks(cells, from(opening.range)), closing);
  }
  auto [items, closing] = parseList();
  const SMRange range = from(opening.range);
  if (opening.is("\\langle") ? items.size() != 2 : items.size() > 1 && opening.is("\\{"))
    throw Refusal{range, fmt::format("{} is not understood; brackets group one expression, and "
                                     "`\\langle x, y \\rangle` is an inner product",
                                     quote(range))};
  if (items.size() > 1)
    return parseScripts({opening.is("\\langle") ? Kind::InnerProduct : Kind::Tuple,
                         {.range = range, .name = opening.text},
                         std::move(items)},
                        *closing);
  // The sign of `-(a b)` stays outside.
  Formula group = wrap(Kind::Either, {.range = range}, std::move(items.front()));
  return parseScripts(std::move(group), *closing);
}

Formula Parser::parseBars() {
  const SMRange opening = rest.front().range;
  const StringRef bar = getBar();
  rest = rest.drop_front(measureBar() - 1);
  takeBare();
  const llvm::SaveAndRestore outer(openBar, bar);
  const llvm::SaveAndRestore outerNumbered(takesNumbered, takesNumbered && bar == "|");
  Formula inside = parseSum();
  if (!rest.empty() && !rest.front().closes() && measureBar() == 0)
    refuseAtom(rest.front());
  if (measureBar() == 0 || getBar() != bar)
    throw Refusal{opening, fmt::format("this `{}` is never closed", bar.str())};
  rest = rest.drop_front(measureBar() - 1);
  Atom closing = take();
  Formula formula =
      wrap(bar == "|" ? Kind::Bars : Kind::Norm, {.range = from(opening)}, std::move(inside));
  formula.meanings = notations.getChoice(bar.str());
  if (formula.kind == Kind::Norm) {
    const Atoms lower = gatherScripts(closing, /*isUpper=*/false);
    formula.node.name = spell(lower);
    llvm::erase_if(closing.scripts, [](const Script &script) { return !script.isUpper; });
    if (readNumber(lower) ||
        (lower.size() == 1 && formula.node.name != "F" && scope.isScalar(formula.node.name)))
      formula.operands.push_back(parseRow(lower, closing.range));
  } else if (!gatherScripts(closing, /*isUpper=*/true).empty()) {
    formula.node.name = "raised";
  }
  return parseScripts(std::move(formula), closing);
}

Formula parseFormula(Row row, const Target &target, Scope &scope, const Notations &notations) {
  return Parser(target, scope, notations).parseRow(row, getRange(row));
}

} // namespace texc::frontend::latex
