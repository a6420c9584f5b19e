#include "compiler/Frontend/Check/Evaluator.h"

#include "compiler/Frontend/Check/Blocks.h"
#include "compiler/Frontend/Check/Factorizations.h"
#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/IndexNotation.h"
#include "compiler/Frontend/Check/Logarithms.h"
#include "compiler/Frontend/Check/Reductions.h"
#include "compiler/Frontend/Limits.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace texc::frontend {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

Value Evaluator::evaluate(const Expression &expression, const Wanted &wanted) {
  return settle(evaluateTerm(expression, wanted),
                wanted.rows == wanted.columns ? wanted.rows : std::nullopt);
}

Term Evaluator::evaluateTerm(const Expression &expression, const Wanted &wanted) {
  if (expression.kind == Kind::Name && expression.name == "I" && operands.isFree("I"))
    return {algebra.getBuilder().number(1, expression.range), /*timesIdentity=*/true};
  if (expression.kind == Kind::Sum)
    return evaluateSum(expression, wanted);
  return expression.kind == Kind::Product ? evaluateProduct(expression)
                                          : Term{evaluateSized(expression, wanted)};
}

Value Evaluator::settle(const Term &term, const std::optional<Extent> &order) {
  const auto &[value, timesIdentity] = term;
  if (!value || !timesIdentity)
    return value;
  if (order)
    return algebra.scale(value, algebra.getBuilder().identity({{*order, *order}}, value.range));
  diagnostics.error(
      value.range, "nothing here gives the identity `I` a size, as a square matrix in the same sum "
                   "would; write `eye(n)`");
  return {};
}

Expression Evaluator::name(Value value) {
  const std::string text = fmt::format("batch({})", named.size() + 1);
  named[text] = value;
  // The brackets keep it from being taken for an undeclared tensor.
  return {.kind = Kind::Sum,
          .range = value.range,
          .operands = {{.kind = Kind::Name, .range = value.range, .name = text}},
          .operators = {Operator::Plus}};
}

Value Evaluator::evaluateSized(const Expression &expression, const Wanted &wanted) {
  switch (expression.kind) {
  case Kind::Invalid:
  case Kind::Range:
  case Kind::BlockRow:
    return {};
  case Kind::Number:
    return evaluateNumber(expression);
  case Kind::Name:
    return evaluateName(expression);
  case Kind::Position:
    if (expression.indices.empty())
      return algebra.getBuilder().number(*evaluatePosition(expression, getContext()),
                                         {expression.name, expression.range});
    [[fallthrough]];
  case Kind::Summation:
    if (!hasIndices(expression))
      return evaluateWholeSum(expression, getContext());
    [[fallthrough]];
  case Kind::Indexed:
    diagnostics.error(
        expression.range,
        fmt::format("{} is one element, but a whole operand is needed here; leave out the indices",
                    quote(expression.range)));
    return {};
  case Kind::Slice:
    return evaluateSlice(expression);
  case Kind::Condition:
    return algebra.compare(
        expression.name,
        llvm::map_to_vector(expression.operands, [&](auto &side) { return evaluate(side); }),
        expression.range);
  case Kind::Blocks:
    return evaluateBlocks(expression, wanted, getContext());
  case Kind::Call:
    return evaluateCall(expression);
  case Kind::Sum:
  case Kind::Product:
    return evaluate(expression, wanted);
  case Kind::Power:
  case Kind::ElementPower:
    return evaluatePower(expression);
  }
  llvm_unreachable("unknown kind of expression");
}

Value Evaluator::evaluateName(const Expression &name, bool isReadWhole) {
  if (const auto found = named.find(name.name); found != named.end())
    return found->second;
  const Value value = operands.read({name.name, name.range}).at(name.range);
  if (Symbol *symbol = operands.find(name.name); symbol && isReadWhole && !probe)
    operands.noteAccess(*symbol, /*isWrite=*/false);
  return value;
}

Value Evaluator::evaluateSlice(const Expression &slice) {
  const Expression &base = slice.operands.front();
  Symbol *symbol = base.kind == Kind::Name ? operands.find(base.name) : nullptr;
  const Value whole = symbol ? evaluateName(base, /*isReadWhole=*/false) : evaluate(base);
  const std::optional<Region> region =
      whole ? locatePart(slice, whole.shape(), getContext()) : std::nullopt;
  if (!region)
    return {};
  if (symbol && !probe)
    operands.noteAccess(*symbol, /*isWrite=*/false, &*region);
  if (symbol && isDefiniteMatrix(symbol->operand, *region))
    return algebra.getBuilder().assume(takePart(algebra.getBuilder(), whole, *region),
                                       algebra::Property::SPD);
  return region->shape == whole.shape() &&
                 llvm::all_of(
                     region->spans,
                     [](const auto &span) { return span.first == Extent{0} && span.step == 1; })
             ? whole.at(slice.range)
             : takePart(algebra.getBuilder(), whole, *region);
}

Value Evaluator::evaluateNumber(const Expression &number) {
  if (options.elementType == ElementType::F32 &&
      std::abs(number.number) > std::numeric_limits<float>::max()) {
    diagnostics.error(number.range, fmt::format("{} is out of range for f32", quote(number.range)));
    return {};
  }
  return algebra.getBuilder().number(number.number, number.range);
}

Term Evaluator::evaluateSum(const Expression &sum, const Wanted &wanted) {
  std::vector<Term> terms(sum.operands.size());
  Wanted others = wanted;
  bool hasArray = false;
  // Blocks come last, so that the other terms may size them.
  for (const bool blocks : {false, true})
    for (const auto &[term, op, operand] : llvm::zip_equal(terms, sum.operators, sum.operands)) {
      if ((operand.kind == Kind::Blocks) != blocks)
        continue;
      term = evaluateTerm(operand, blocks || terms.size() == 1 ? others : Wanted());
      if (op == Operator::Minus && !term.timesIdentity)
        term.value = algebra.negate(term.value);
      if (term.value && term.value.shape().rank() > 0 && !std::exchange(hasArray, true))
        others = {term.value.shape().rowCount(), term.value.shape().columnCount()};
    }
  const bool areIdentities = llvm::all_of(terms, std::mem_fn(&Term::timesIdentity));
  if (!llvm::all_of(terms, [](const Term &term) { return static_cast<bool>(term.value); }))
    return {};
  std::vector<Value> values;
  for (const auto &[term, op] : llvm::zip_equal(terms, sum.operators)) {
    const Value value =
        areIdentities
            ? term.value
            : settle(term, hasArray && others.rows == others.columns ? others.rows : std::nullopt);
    values.push_back(op == Operator::Minus && term.timesIdentity ? algebra.negate(value) : value);
  }
  const Value total = algebra.sum(values, sum.range);
  const auto isArray = [](const Value &value) { return value.shape().rank() > 0; };
  if (total && hasArray && !probe)
    if (const auto scalar = llvm::find_if_not(values, isArray);
        scalar != values.end() && scalar->getNumber() != 0)
      llvm::copy_if(
          values,
          std::back_inserter(shiftedSums.emplace_back(ShiftedSum{{}, scalar->range}).arrays),
          isArray);
  if (total && total.shape().isSquare() && !total.shape().actsAsScalar())
    for (const auto &[value, operand] : llvm::zip_equal(values, sum.operands))
      if (value.shape().rank() == 0)
        arrayUses.squareTerms[ArrayUses::locate(operand)] = total.shape().rowCount();
  return {total, areIdentities};
}

/// The columns of the last array among `factors`, if it has more than one.
static std::optional<Extent> findOpenColumns(llvm::ArrayRef<Value> factors) {
  for (const Value factor : llvm::reverse(factors))
    if (factor && !factor.shape().actsAsScalar())
      return factor.shape().columnCount().isOne() ? std::nullopt : factor.shape().columns();
  return {};
}

/// Beside an array, `I` is as good as 1.
Term Evaluator::evaluateProduct(const Expression &product) {
  const bool hasDots = llvm::any_of(product.operators, [](Operator op) {
    return op == Operator::ElementTimes || op == Operator::ElementDivide;
  });
  std::vector<Value> factors;
  bool hasFreeIdentity = false;
  for (const auto &[op, operand] : llvm::zip_equal(product.operators, product.operands)) {
    if (hasDots || op != Operator::Times) {
      extendProduct(factors, op, operand);
      continue;
    }
    const std::optional<Extent> rows = findOpenColumns(factors);
    const auto [value, timesIdentity] = evaluateTerm(operand, {.rows = rows});
    hasFreeIdentity |= timesIdentity && !rows;
    factors.push_back(value);
  }
  const Value value = algebra.product(factors).at(product.range);
  return {value, hasFreeIdentity && value && value.shape().rank() == 0};
}

void Evaluator::extendProduct(std::vector<Value> &factors, Operator op, const Expression &operand) {
  const Value value = evaluate(operand);
  // Where only elements precede them, as in `x[i] ./ s`, the dots make no difference.
  if (op == Operator::Times || (op == Operator::ElementTimes && factors.empty())) {
    factors.push_back(value);
  } else if (op == Operator::Divide || factors.empty()) {
    factors.push_back(algebra.reciprocal(value));
  } else {
    const Value left = algebra.product(factors);
    factors = {op == Operator::ElementTimes ? algebra.multiplyElements(left, value)
                                            : algebra.divideElements(left, value)};
  }
}

Value Evaluator::evaluateExponent(const Expression &power) {
  return power.operands.size() == 1 ? evaluateNumber({Kind::Number, power.range, power.number})
                                    : evaluate(power.operands.back());
}

Value Evaluator::evaluatePower(const Expression &power) {
  const Value base = evaluate(power.operands.front());
  const Value exponent = evaluateExponent(power);
  return power.kind == Kind::Power ? algebra.power(base, exponent, power.range)
                                   : algebra.elementPower(base, exponent, power.range);
}

Value Evaluator::evaluateConstant(const Expression &call) {
  if (call.operands.empty() || call.operands.size() > (call.name == "eye" ? 2 : limits::rank)) {
    diagnostics.error(call.range, fmt::format("`{0}` takes from 1 to {1} sizes, as in `{0}(m, n)`",
                                              call.name, call.name == "eye" ? 2 : limits::rank));
    return {};
  }
  Shape shape;
  for (const Expression &operand : call.operands) {
    const std::optional<Extent> extent = sizes.evaluate(operand);
    if (!extent)
      return {};
    shape.extents.push_back(*extent);
  }
  IrBuilder &builder = algebra.getBuilder();
  if (call.name == "eye")
    return builder.identity({{shape.extents.front(), shape.extents.back()}}, call.range);
  return call.name == "ones" ? builder.ones(shape, call.range) : builder.zero(shape, call.range);
}

std::optional<Call> Evaluator::evaluateArguments(const Expression &call,
                                                 const TensorFunction &function) {
  const size_t given = call.operands.size();
  const size_t most = function.arguments + (function.hasOptional ? 1 : 0);
  if (given < function.arguments || (given > most && !function.takesMore)) {
    diagnostics.error(call.range,
                      fmt::format("`{}` takes {}{}, as in `{}`, not {}", call.name,
                                  function.takesMore     ? "at least "
                                  : function.hasOptional ? fmt::format("{} or ", most - 1)
                                                         : "",
                                  count(most, "argument", "arguments"), function.example.str(),
                                  given));
    return {};
  }
  Call evaluated{.name = call.name, .range = call.range, .last = call.operands.back().range};
  const llvm::ArrayRef<Expression> sizeArguments = getSizeArguments(call);
  for (const Expression &operand : llvm::drop_end(call.operands, sizeArguments.size()))
    if (call.name == "norm" && operand.name == "inf" && operand.kind == Kind::Name &&
        !evaluated.arguments.empty() && operands.isFree("inf"))
      evaluated.arguments.push_back(algebra.getBuilder().number(HUGE_VAL, operand.range));
    else
      evaluated.arguments.push_back(evaluate(operand));
  for (const Expression &operand : sizeArguments) {
    const std::optional<Extent> size = sizes.evaluate(operand);
    if (!size)
      return {};
    evaluated.sizes.push_back(*size);
  }
  return allPresent(evaluated.arguments) ? std::optional(evaluated) : std::nullopt;
}

Value Evaluator::evaluateCall(const Expression &call, const TensorFunction &function) {
  const std::optional<Call> evaluated = evaluateArguments(call, function);
  return evaluated ? function.apply(algebra, *evaluated).at(call.range) : Value();
}

std::vector<Value> Evaluator::evaluateFactors(const Expression &call) {
  const std::string example = call.name + "(A)";
  const std::optional<Call> evaluated = evaluateArguments(
      call, {call.name, example, nullptr, 1, false, false, /*hasOptional=*/call.name == "svd"});
  return evaluated ? factorize(algebra, *evaluated) : std::vector<Value>();
}

/// As in MATLAB, `eigh` and `svd` give their values alone.
Value Evaluator::evaluateOnlyFactor(const Expression &call) {
  if (call.name == "qr") {
    diagnostics.error(call.range, "`qr` has two values; write `Q, R = qr(A)`");
    return {};
  }
  const std::vector<Value> factors = evaluateFactors(call);
  return factors.empty() ? Value() : factors[call.name == "svd" ? 1 : 0];
}

bool Evaluator::checkArity(const Expression &call, unsigned arity) {
  if (call.operands.size() != arity)
    diagnostics.error(call.range,
                      fmt::format("`{}` takes {}, not {}", call.name,
                                  arity == 1 ? "one argument" : count(arity, "", "arguments"),
                                  call.operands.size()));
  return call.operands.size() == arity;
}

Value Evaluator::evaluateCall(const Expression &call, const algebra::Function &function) {
  if (!checkArity(call, function.arity))
    return {};
  const auto arguments = llvm::map_to_vector(
      call.operands, [&](const Expression &operand) { return evaluate(operand); });
  const Value value = algebra.apply(function, arguments, call.range);
  if (value && value.shape().rank() > 0)
    arrayUses.calls[ArrayUses::locate(call)] = value.shape();
  return value;
}

/// What users of NumPy and MATLAB try first.
static constexpr std::pair<llvm::StringRef, llvm::StringRef> foreignFunctions[] = {
    {"dot", "write `x'*y`"},
    {"size", "write the name of the size, as in `Matrix A(m, n)`"},
    {"length", "write the name of the size, as in `ColumnVector x(n)`"},
    {"cumsum", "write `c[i] = sum[j<=i](x[j])`, or a `for`"},
    {"ln", "the natural logarithm is `log`"},
    {"eig", "for a symmetric matrix, write `w, Z = eigh(S)`"},
    {"solve", "write `inv(A)*b`, which forms no inverse"}};

/// The argument of the innermost of these nested functions, or null.
static const Expression *matchCalls(const Expression &call,
                                    llvm::ArrayRef<llvm::StringRef> functions) {
  const Expression *part = &call;
  for (const llvm::StringRef function : functions) {
    if (part->kind != Kind::Call || part->name != function || part->operands.size() != 1)
      return nullptr;
    part = &part->operands.front();
  }
  return part;
}

Value Evaluator::evaluateLogarithm(Expression call) {
  if (const Expression *matrix = matchCalls(call, {"log", "det"}))
    return algebra.logDeterminant(evaluate(*matrix), call.range);
  if (const Expression *matrix = matchCalls(call, {"log", "abs", "det"}))
    return algebra.call("logdet", evaluate(*matrix), call.range);
  const std::optional<Value> taken = takeOutDeterminants(call.operands.front(), getContext());
  const Value rest = evaluateCall(call, *findElementwise("log"));
  return taken ? algebra.sum({*taken, rest}, call.range) : rest;
}

Value Evaluator::evaluateCall(const Expression &call) {
  if (matchCalls(call, {"log"}))
    return evaluateLogarithm(call);
  if (isConstantArray(call.name))
    return evaluateConstant(call);
  if (countFactors(call.name) > 0)
    return evaluateOnlyFactor(call);
  if (isReduction(call))
    return reduce(algebra, call.name, evaluate(call.operands.front()), {}, call.range);
  for (const TensorFunction &function :
       llvm::concat<const TensorFunction>(getTensorFunctions(), getMatrixFunctions()))
    if (function.name == call.name)
      return evaluateCall(call, function);
  if (const algebra::Function *function = findElementwise(call.name))
    return evaluateCall(call, *function);
  if (llvm::is_contained(ast::reductionNames, call.name))
    diagnostics.error(call.range,
                      fmt::format("`{0}` takes one argument; over one dimension it is written with "
                                  "indices, as in `{0}[j](A[i,j])`",
                                  call.name));
  else if (!llvm::is_contained(MatrixAlgebra::getFunctionNames(), call.name))
    reportUnknown(call);
  else if (checkArity(call, 1))
    return algebra.call(call.name, evaluate(call.operands.front()), call.range);
  return {};
}

void Evaluator::reportUnknown(const Expression &call) {
  if (operands.find(call.name)) {
    diagnostics.error(
        call.range,
        fmt::format("`{}` is not a function; indices go in `[ ]`, and a product needs `*`",
                    call.name));
    return;
  }
  const std::vector<llvm::StringRef> functions = getFunctionNames();
  std::string hint = suggest(call.name, functions);
  for (const llvm::StringRef function : functions)
    if (llvm::StringRef(call.name).starts_with(function) || function.starts_with(call.name))
      hint = fmt::format("; did you mean `{}`?", function.str());
  for (const auto &[foreign, spelling] : foreignFunctions)
    if (foreign == call.name)
      hint = "; " + spelling.str();
  diagnostics.error(call.range, fmt::format("unknown function `{}`{}", call.name, hint));
}

} // namespace texc::frontend
