#include "compiler/Frontend/Latex/Parser.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Latex/Exponents.h"
#include "compiler/Frontend/Latex/Factors.h"
#include "compiler/Frontend/Latex/IndexRanges.h"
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

/// sum     = ["+" | "-"] term {("+" | "-") term}
/// term    = infix {"\times_n" infix}
/// infix   = product {("\odot" | "\otimes" | "\circ" | "*" | "\oslash") product}
/// product = factor {["\cdot" | "\times" | "/"] factor}
/// factor  = "\sum" term | operator term | function (brackets | factors) | primary scripts
class Parser {
public:
  Parser(Names left, Scope &scope, const Notations &notations)
      : bound(std::move(left)), scope(scope), notations(notations) {}

  /// `place` is where to say that `row` is empty.
  Formula parseRow(Row row, SMRange place) {
    const Atoms atoms = regroupNames(row, scope);
    const llvm::SaveAndRestore outerRest(rest, Row(atoms));
    const llvm::SaveAndRestore outerLast(last, place);
    const llvm::SaveAndRestore outerBar(openBar, StringRef());
    Formula formula = parseSum();
    if (!rest.empty())
      refuseAtom(rest.front());
    return formula;
  }

private:
  bool at(std::initializer_list<StringRef> symbols) const {
    return !rest.empty() && rest.front().isOneOf(symbols);
  }

  const Atom &take() {
    last = rest.front().range;
    return rest.consume_front();
  }

  const Atom &takeBare() {
    if (!rest.front().isBare())
      throw Refusal{rest.front().range,
                    fmt::format("`{}` cannot have a script or an accent", rest.front().text)};
    return take();
  }

  SMRange from(SMRange first) const { return {first.Start, last.End}; }

  void descend() {
    if (++depth > limits::nesting)
      throw Refusal{last,
                    fmt::format("an expression may be nested at most {} deep", limits::nesting)};
  }

  Formula parseSum() {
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

  Formula parseSigned(Formula (Parser::*rule)()) {
    if (!at({"+", "-"}))
      return (this->*rule)();
    const Atom &sign = takeBare();
    return sign.is("+") ? (this->*rule)() : negate((this->*rule)(), sign.range);
  }

  Formula parseTerm() {
    const llvm::SaveAndRestore outer(depth);
    Formula tensor = parseInfix();
    while (at({"\\times"})) {
      descend();
      const Atom &symbol = take();
      const std::optional<double> mode = readNumber(gatherScripts(symbol, false));
      if (!mode || symbol.scripts.size() > 1)
        throw Refusal{symbol.range,
                      "a mode product needs the number of its mode, as in `\\times_2`"};
      Formula matrix = parseInfix();
      const SMRange range = from(tensor.node.range);
      tensor = wrap(Kind::Exact, makeCall("mode_product", range, {}), std::move(tensor));
      tensor.operands.push_back(std::move(matrix));
      tensor.operands.push_back(makeNumber(*mode, symbol.range));
    }
    return tensor;
  }

  bool atInfix() const {
    return !rest.empty() && rest.front().kind == Atom::Kind::Symbol &&
           !notations.getMeanings(rest.front().text).empty();
  }

  Formula parseInfix() {
    Formula first = parseProduct();
    if (!atInfix())
      return first;
    const Atom &symbol = rest.front();
    const SMRange start = first.node.range;
    Formula chain = wrap(Kind::Infix, {.name = symbol.text}, std::move(first));
    chain.meanings = notations.getMeanings(symbol.text);
    while (atInfix()) {
      if (const Atom &next = takeBare(); !next.is(symbol.text))
        throw Refusal{next.range,
                      fmt::format("parentheses must say whether `{}` or `{}` comes first",
                                  symbol.text, next.text)};
      chain.operands.push_back(parseSigned(&Parser::parseProduct));
    }
    chain.node.range = from(start);
    return chain;
  }

  /// The number of atoms in the bar that comes next: `||` is two.
  size_t measureBar() const {
    return rest.size() > 1 && rest[0].is("|") && rest[0].isBare() && rest[1].is("|") &&
                   rest[0].side == rest[1].side && openBar != "|"
               ? 2
               : at({"|", "\\|"});
  }

  StringRef getBar() const { return measureBar() == 2 ? StringRef("\\|") : rest.front().text; }

  bool atFactor() const {
    if (rest.empty() || rest.front().closes())
      return false;
    if (measureBar() > 0)
      return rest.front().side == Atom::Side::Opens ||
             (rest.front().side == Atom::Side::Either && getBar() != openBar);
    return rest.front().kind != Atom::Kind::Symbol || rest.front().opens() ||
           at({"\\sum", "\\ln", "\\det", "\\min"}) ||
           algebra::findFunction(rest.front().text, &algebra::Function::latex);
  }

  Formula parseProduct() {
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
        throw Refusal{rest.front().range,
                      fmt::format("{} is set off by a wide space, so it may be a remark; if it is "
                                  "a factor, put `\\cdot` before it",
                                  quote(rest.front().range))};
    }
    if (product.operands.size() == 1)
      return std::move(product.operands.front());
    product.node.range = from(product.operands.front().node.range);
    return product;
  }

  Formula parseFactor() {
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
    if (const std::optional<NotationUse> integral = findIntegral(rest, scope)) {
      rest = rest.drop_front(integral->length - 1);
      const Atom &closing = take();
      return applyScripts(
          readIntegral(*integral, notations.getSymbol(*integral), from(atom.range), scope), closing,
          scope);
    }
    if (atom.is("\\sum"))
      return parseBigSum();
    if (atom.opens())
      return parseBrackets();
    if (measureBar() > 0)
      return parseBars();
    if (const auto function = findFunction(StringRef(atom.text).ltrim('\\'));
        function && atom.kind != Atom::Kind::Prose && !scope.isOperand(atom.text) &&
        (!atom.isName() || findReferences(atom, scope, bound, /*mayInfer=*/false).empty()))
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
    return parseScripts(parsePrimary(atom), atom);
  }

  Formula parseName(const Atom &atom) {
    const std::optional<Raised> raised = findExponentOfName(atom, scope, bound);
    if (!raised)
      return readName(atom, scope, bound);
    if (raised->isExponential)
      return wrap(Kind::Exact, makeCall("exp", atom.range, {}),
                  parseRow(raised->exponent, atom.range));
    return raise(readName(raised->base, scope, bound), *raised);
  }

  Formula raise(Formula base, const Raised &raised) {
    const SMRange range = {base.node.range.Start, raised.base.range.End};
    Formula power = wrap(
        Kind::Power,
        {raised.isOfElements ? Expression::Kind::ElementPower : Expression::Kind::Power, range},
        std::move(base));
    power.operands.push_back(parseRow(raised.exponent, range));
    return power;
  }

  /// Applies the scripts of `atom`, with which `base` ends.
  Formula parseScripts(Formula base, const Atom &atom) {
    const std::optional<Raised> raised = findExponent(atom, scope, bound);
    if (!raised)
      return applyScripts(std::move(base), atom, scope);
    return raise(applyScripts(std::move(base), raised->base, scope), *raised);
  }

  void refuseScientificNumber(const Atom &digits) const {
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

  void refuseMixedNumber(const Atom &whole) const {
    if (rest.empty() || rest.front().kind != Atom::Kind::Fraction)
      return;
    const auto before = readNumber(whole), above = readNumber(rest.front().parts[0]),
               below = readNumber(rest.front().parts[1]);
    if (!before || !above || !below || *before != std::floor(*before) || *above >= *below)
      return;
    const SMRange range = {whole.range.Start, rest.front().range.End};
    throw Refusal{range, fmt::format("{} may be the mixed number {:g} or the product {:g}; put `+` "
                                     "or `\\cdot` before the fraction, and a sum in brackets",
                                     quote(range), *before + (*above / *below),
                                     *before * *above / *below)};
  }

  Formula parsePrimary(const Atom &atom) {
    if (atom.kind == Atom::Kind::Root)
      return wrap(Kind::Root, {.range = atom.range}, parseRow(atom.parts[0], atom.range));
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

  Formula parseFraction(const Atom &atom) {
    if (llvm::all_of(atom.parts, isDifferential) && atom.parts[1].size() > 1)
      throw Refusal{atom.range, fmt::format("{} may be a derivative, which cannot be compiled; if "
                                            "`d` is a factor, put `\\cdot` after it",
                                            quote(atom.range))};
    // 1/2 and 3/8 are as short and as exact in decimals.
    const auto above = readNumber(atom.parts[0]), below = readNumber(atom.parts[1]);
    if (int exponent = 0; above && below && std::frexp(*below, &exponent) == 0.5)
      return makeNumber(*above / *below, atom.range);
    Formula quotient = wrap(Kind::Exact,
                            {.kind = Expression::Kind::Product,
                             .range = atom.range,
                             .operators = {Operator::Times, Operator::Divide}},
                            parseRow(atom.parts[0], atom.range));
    quotient.operands.push_back(parseRow(atom.parts[1], atom.range));
    return quotient;
  }

  Formula parseBigSum() {
    const Atom &symbol = take();
    const Atoms lower = gatherScripts(symbol, false);
    if (lower.empty())
      throw Refusal{symbol.range, "`\\sum` needs its indices below it"};
    const IndexRange range =
        readIndexRange(lower, gatherScripts(symbol, true), symbol.range, scope);
    const llvm::SaveAndRestore outer(bound);
    for (const ast::Name &index : range.indices)
      bound.insert(index.text);
    if (at({"\\times", "\\cdot"}))
      takeBare();
    Formula sum =
        wrap(Kind::Exact, makeCall(marks::sum.str(), {}, {}), parseSigned(&Parser::parseTerm));
    sum.node.range = from(symbol.range);
    sum.node.indices = range.indices;
    if (range.extent)
      sum.node.operands.push_back(spellExtent(*range.extent, symbol.range));
    return sum;
  }

  Formula parsePermutations(size_t length, Expression call) {
    rest = rest.drop_front(length - 1);
    take();
    if (at({"\\times", "\\cdot"}))
      takeBare();
    if (!atFactor())
      throw Refusal{call.range, fmt::format("{} must stand before the term that it acts on",
                                            quote(call.range))};
    Formula formula = wrap(Kind::Exact, std::move(call), parseTerm());
    formula.node.range = from(formula.node.range);
    return formula;
  }

  /// What stands in the brackets that come next, and the closing one.
  std::pair<std::vector<Formula>, const Atom *> parseList() {
    const Atom &opening = takeBare();
    const llvm::SaveAndRestore outer(openBar, StringRef());
    std::vector<Formula> items;
    do
      items.push_back(parseSum());
    while (at({","}) && (takeBare(), true));
    const StringRef closing = opening.is("(")     ? ")"
                              : opening.is("[")   ? "]"
                              : opening.is("\\{") ? "\\}"
                                                  : "\\rangle";
    if (!rest.empty() && !rest.front().closes())
      refuseAtom(rest.front());
    if (!at({closing}))
      throw Refusal{opening.range,
                    fmt::format("this `{}` has no `{}`", opening.text, closing.str())};
    return {std::move(items), &take()};
  }

  Formula parseBrackets() {
    const Atom &opening = rest.front();
    auto [items, closing] = parseList();
    const SMRange range = from(opening.range);
    if (items.size() != (opening.is("\\langle") ? 2 : 1))
      throw Refusal{range, fmt::format("{} is not understood; brackets group one expression, and "
                                       "`\\langle x, y \\rangle` is an inner product",
                                       quote(range))};
    if (items.size() == 2)
      return applyScripts({Kind::InnerProduct, {.range = range}, std::move(items)}, *closing,
                          scope);
    // The sign of `-(a b)` stays outside.
    Formula group = wrap(Kind::Either, {.range = range}, std::move(items.front()));
    return parseScripts(std::move(group), *closing);
  }

  Formula parseBars() {
    const SMRange opening = rest.front().range;
    const StringRef bar = getBar();
    rest = rest.drop_front(measureBar() - 1);
    takeBare();
    const llvm::SaveAndRestore outer(openBar, bar);
    Formula inside = parseSum();
    if (!rest.empty() && !rest.front().closes() && measureBar() == 0)
      refuseAtom(rest.front());
    if (measureBar() == 0 || getBar() != bar)
      throw Refusal{opening, fmt::format("this `{}` is never closed", bar.str())};
    rest = rest.drop_front(measureBar() - 1);
    Atom closing = take();
    Formula formula =
        wrap(bar == "|" ? Kind::Bars : Kind::Norm, {.range = from(opening)}, std::move(inside));
    if (formula.kind == Kind::Norm) {
      formula.node.name = spell(gatherScripts(closing, false));
      llvm::erase_if(closing.scripts, [](const Script &script) { return !script.isUpper; });
    }
    return parseScripts(std::move(formula), closing);
  }

  /// The name of a function of elements may carry a `\circ` or, as in `\sin^2 x`, a square or
  /// higher power. `\sin^{-1}` is no reciprocal.
  Formula parseCall(std::string function) {
    const Atom &name = isMatrixFunction(function) ? take() : takeBare();
    const Atoms upper = gatherScripts(name, /*isUpper=*/true);
    const bool isOfElements = upper.size() == 1 && upper[0].isOneOf({"\\circ", "\\odot"});
    const double power = readNumber(upper).value_or(0);
    if (!name.isBare() && (name.scripts.size() != 1 || !name.accents.empty() ||
                           (!isOfElements && (power < 2 || power != std::floor(power)))))
      throw Refusal{name.range,
                    fmt::format("{} is not understood; the name of a function may carry "
                                "only `^\\circ` or a power such as `^2`",
                                quote(name.range))};
    if (function == "logdet")
      function = logDeterminant;
    if (isOfElements && !at({"(", "[", "\\{"}))
      throw Refusal{name.range,
                    fmt::format("{} needs its argument in brackets", quote(name.range))};
    Formula call = function == "log" && !isOfElements
                       ? parseLogarithm(name)
                       : parseArguments(std::move(function), name,
                                        isOfElements ? Kind::OfElements : Kind::Exact);
    if (power == 0)
      return call;
    if (call.kind == Kind::Prefix && call.operands.size() > 1)
      throw Refusal{call.node.range,
                    fmt::format("{} needs its argument in brackets", quote(name.range))};
    return wrap(Kind::Exact, {Expression::Kind::ElementPower, from(name.range), power},
                std::move(call));
  }

  Formula parseArguments(std::string function, const Atom &name, Kind kind) {
    if (at({"(", "[", "\\{"}) && bracketsEndCall(function, name)) {
      auto [arguments, closing] = parseList();
      return parseScripts(
          {kind, makeCall(std::move(function), from(name.range), {}), std::move(arguments)},
          *closing);
    }
    Formula call{Kind::Prefix, makeCall(std::move(function), {}, {}), parseBareArgument()};
    call.node.range = from(name.range);
    if (isMatrixFunction(call.node.name))
      refuseSlash(call.node.range);
    return call;
  }

  /// After a function without brackets, as in `\sin x/2`.
  void refuseSlash(SMRange call) const {
    if (at({"/"}))
      throw Refusal{call, fmt::format("the `/` after {} may divide the function or its argument; "
                                      "put the argument in brackets",
                                      quote(call))};
  }

  /// The factors after a function that has no brackets.
  std::vector<Formula> parseBareArgument() {
    std::vector<Formula> factors;
    do
      factors.push_back(parseFactor());
    while (atFactor() && !rest.front().isSetOff &&
           (scope.isOperand(rest.front().text) ||
            !findFunction(StringRef(rest.front().text).ltrim('\\'))));
    return factors;
  }

  /// Whether a superscript after the next brackets is for the function's value. Papers also write
  /// `tr (A-B)^T (A-B)` and `det (A+B)^{-1}`, where it is for the argument.
  bool bracketsEndCall(StringRef function, const Atom &name) const {
    const size_t end = findClosing(rest);
    if (!llvm::is_contained({"trace", "det", logDeterminant.data()}, function) ||
        end >= rest.size())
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

  [[noreturn]] static void refusePowerOfCall(SMRange call) {
    throw Refusal{call, fmt::format("in {} the power may be of the argument or of the value; put "
                                    "it inside the brackets, or bracket the whole call",
                                    quote(call))};
  }

  Formula parseLogarithm(const Atom &name) {
    const bool isDelimited = at({"(", "[", "\\{", "|"}) ||
                             (!rest.empty() && rest.front().text == "det") || at({"\\det"});
    const size_t closing = at({"(", "[", "\\{"}) ? findClosing(rest) : rest.size();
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

  Row rest;
  /// Of the last atom taken.
  SMRange last;
  /// The bar that would end the innermost brackets.
  StringRef openBar;
  Names bound;
  Scope &scope;
  const Notations &notations;
  unsigned depth = 0;
  size_t operandCount = 0;
};

} // namespace

Formula parseFormula(Row row, const Names &left, Scope &scope, const Notations &notations) {
  return Parser(left, scope, notations).parseRow(row, getRange(row));
}

} // namespace texc::frontend::latex
