#include "compiler/Frontend/Check/Evaluator.h"

#include "compiler/Frontend/Check/Functions.h"
#include "compiler/Frontend/Check/IndexNotation.h"
#include "compiler/Frontend/Limits.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace texc::frontend {

using ast::Expression;
using ast::Operator;
using Kind = Expression::Kind;

Value Evaluator::evaluate(const Expression &expression) {
  switch (expression.kind) {
  case Kind::Invalid:
  case Kind::Slice:
  case Kind::Range:
  case Kind::Condition:
  case Kind::Blocks:
  case Kind::BlockRow:
  case Kind::Position:
    return {};
  case Kind::Number:
    return evaluateNumber(expression);
  case Kind::Name:
    return operands.read({expression.name, expression.range}).at(expression.range);
  case Kind::Summation:
    if (!hasIndices(expression))
      return evaluateWholeSum(expression, {sizes, operands, algebra, *this, diagnostics});
    [[fallthrough]];
  case Kind::Indexed:
    diagnostics.error(
        expression.range,
        fmt::format("{} is one element, but a whole operand is needed here; leave out the indices",
                    quote(expression.range)));
    return {};
  case Kind::Call:
    return evaluateCall(expression);
  case Kind::Sum:
    return evaluateSum(expression);
  case Kind::Product:
    return evaluateProduct(expression);
  case Kind::Power:
  case Kind::ElementPower:
    return evaluatePower(expression);
  }
  llvm_unreachable("unknown kind of expression");
}

Value Evaluator::evaluateNumber(const Expression &number) {
  if (options.elementType == ElementType::F32 &&
      std::abs(number.number) > std::numeric_limits<float>::max()) {
    diagnostics.error(number.range, fmt::format("{} is out of range for f32", quote(number.range)));
    return {};
  }
  return algebra.getBuilder().number(number.number, number.range);
}

Value Evaluator::evaluateSum(const Expression &sum) {
  std::vector<Value> terms;
  for (const auto &[op, operand] : llvm::zip_equal(sum.operators, sum.operands)) {
    const Value term = evaluate(operand);
    terms.push_back(op == Operator::Minus ? algebra.negate(term) : term);
  }
  const Value total = algebra.sum(terms, sum.range);
  if (total && total.shape().isSquare() && !total.shape().actsAsScalar())
    for (const auto &[term, operand] : llvm::zip_equal(terms, sum.operands))
      if (term.shape().rank() == 0)
        arrayUses.squareTerms[ArrayUses::locate(operand)] = total.shape().rowCount();
  return total;
}

Value Evaluator::evaluateProduct(const Expression &product) {
  std::vector<Value> factors;
  for (const auto &[op, operand] : llvm::zip_equal(product.operators, product.operands))
    extendProduct(factors, op, operand);
  return algebra.product(factors).at(product.range);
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

Value Evaluator::evaluateCall(const Expression &call, const TensorFunction &function) {
  const size_t given = call.operands.size();
  if (given != function.arguments && (given < function.arguments || !function.takesMore)) {
    diagnostics.error(call.range, fmt::format("`{}` takes {}{}, as in `{}`, not {}", call.name,
                                              function.takesMore ? "at least " : "",
                                              count(function.arguments, "argument", "arguments"),
                                              function.example.str(), given));
    return {};
  }
  Call evaluated{.name = call.name, .range = call.range, .last = call.operands.back().range};
  for (const Expression &operand : llvm::drop_end(call.operands, function.endsInSize ? 1 : 0))
    evaluated.arguments.push_back(evaluate(operand));
  if (function.endsInSize) {
    const std::optional<Extent> size = sizes.evaluate(call.operands.back());
    if (size && size->isRuntime)
      diagnostics.error(evaluated.last, fmt::format("`{}` needs a fixed number here, but `{}` is a "
                                                    "run-time size",
                                                    call.name, size->name));
    if (!size || size->isRuntime)
      return {};
    evaluated.size = *size;
  }
  if (!allPresent(evaluated.arguments))
    return {};
  return function.apply(algebra, evaluated).at(call.range);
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
    {"det", "there is only its logarithm, `log(det(A))` or `logdet(A)`"},
    {"dot", "write `x'*y`"},
    {"ln", "the natural logarithm is `log`"},
    {"solve", "write `inv(A)*b`, which forms no inverse"},
    {"sum", "name the indices to add up, as in `sum[i](x[i])`"}};

/// The `A` of `log(det(A))`, or null.
static const Expression *matchLogDeterminant(const Expression &call) {
  const Expression *part = &call;
  for (const char *function : {"log", "det"}) {
    if (part->kind != Kind::Call || part->name != function || part->operands.size() != 1)
      return nullptr;
    part = &part->operands.front();
  }
  return part;
}

Value Evaluator::evaluateCall(const Expression &call) {
  if (const Expression *matrix = matchLogDeterminant(call))
    return algebra.logDeterminant(evaluate(*matrix), call.range);
  if (isConstantArray(call.name))
    return evaluateConstant(call);
  for (const TensorFunction &function : getTensorFunctions())
    if (function.name == call.name)
      return evaluateCall(call, function);
  if (const algebra::Function *function = findElementwise(call.name))
    return evaluateCall(call, *function);
  if (!llvm::is_contained(MatrixAlgebra::getFunctionNames(), call.name))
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
