#include "compiler/Frontend/Check/Logarithms.h"

namespace texc::frontend {

using ast::Expression;
using Kind = Expression::Kind;

static std::optional<Value> takeOutOfProduct(Expression &product, const Context &context) {
  std::vector<Value> terms;
  for (auto [op, factor] : llvm::zip_equal(product.operators, product.operands))
    if (const std::optional<Value> term = takeOutDeterminants(factor, context))
      terms.push_back(ast::isDivision(op) ? context.algebra.negate(*term) : *term);
  return terms.empty() ? std::nullopt : std::optional(context.algebra.sum(terms, product.range));
}

static std::optional<Value> takeOutOfPower(Expression &power, const Context &context) {
  const std::optional<Value> base = takeOutDeterminants(power.operands.front(), context);
  if (!base)
    return {};
  const Value exponent = context.evaluator.evaluateExponent(power);
  if (power.operands.size() > 1)
    power.operands.back() = context.evaluator.name(exponent);
  return context.algebra.product({exponent, *base});
}

static std::optional<Value> takeOutOfCall(Expression &call, const Context &context) {
  MatrixAlgebra &algebra = context.algebra;
  if (call.name == "det") {
    const Value matrix = context.evaluator.evaluate(call.operands.front());
    const SMRange range = call.range;
    const Value sign = algebra.determinantSign(matrix, range);
    call = context.evaluator.name(sign);
    return sign ? algebra.call("logdet", matrix, range) : Value();
  }
  if (call.name != "abs" && call.name != "sqrt")
    return {};
  const std::optional<Value> inner = takeOutDeterminants(call.operands.front(), context);
  return inner && call.name == "sqrt"
             ? algebra.product({algebra.getBuilder().number(0.5, call.range), *inner})
             : inner;
}

std::optional<Value> takeOutDeterminants(Expression &argument, const Context &context) {
  if (argument.kind == Kind::Product)
    return takeOutOfProduct(argument, context);
  if (argument.kind == Kind::Power)
    return takeOutOfPower(argument, context);
  if (argument.operands.size() != 1)
    return {};
  if (argument.kind == Kind::Sum)
    return takeOutDeterminants(argument.operands.front(), context);
  return argument.kind == Kind::Call ? takeOutOfCall(argument, context) : std::nullopt;
}

} // namespace texc::frontend
