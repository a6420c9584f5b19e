// Scalars: arithmetic, and the kernels that reduce a matrix to a number.
#include "compiler/Planning/Kernels/Dense/Decompositions.h"
#include "compiler/Transforms/LinearAlgebra/Lowering.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using texc::kernel::Operand;

namespace texc::la {

static Value extractOnlyElement(OpBuilder &builder, Location location, Value value) {
  const auto type = dyn_cast<ShapedType>(value.getType());
  if (!type)
    return value;
  const Value zero = arith::ConstantIndexOp::create(builder, location, 0);
  return tensor::ExtractOp::create(builder, location, value,
                                   SmallVector<Value>(type.getRank(), zero));
}

Value Lowering::scalar(Expr expr) {
  if (!scalars.contains(expr)) {
    const Value value = computeScalar(expr);
    scalars[expr] = value;
  }
  return scalars[expr];
}

Value Lowering::storeScalar(Expr expr, Type type) {
  const bool updates = expr->kind == Kind::Sum && pool.hasNames() && updatedArgument &&
                       updatedArgument.getType() == type;
  const Value updated = updates ? updateOnlyElement(expr) : Value();
  if (!updated)
    return tensor::FromElementsOp::create(arrays.builder, arrays.location, type, scalar(expr));
  scalars[expr] = extractOnlyElement(arrays.builder, arrays.location, updated);
  return updated;
}

Value Lowering::multiplyScalars(Expr times) {
  OpBuilder &builder = arrays.builder;
  Value result = std::abs(times->number) == 1 ? Value() : arrays.constant(times->number);
  for (const Expr factor : times->operands)
    if (factor->kind != Kind::Inverse)
      result = result ? arith::MulFOp::create(builder, arrays.location, result, scalar(factor))
                      : scalar(factor);
  if (!result)
    result = arrays.constant(times->number);
  else if (times->number == -1)
    result = arith::NegFOp::create(builder, arrays.location, result);
  for (const Expr factor : times->operands)
    if (factor->kind == Kind::Inverse)
      result = arith::DivFOp::create(builder, arrays.location, result, scalar(factor->operand()));
  return result;
}

Value Lowering::computeScalar(Expr expr) {
  OpBuilder &builder = arrays.builder;
  const Location location = arrays.location;
  switch (expr->kind) {
  case Kind::Operand:
    return extractOnlyElement(builder, location, program.valueOf(expr));
  case Kind::BandMatrix: {
    // The storage is a vector, with the element between its padding.
    evaluate(expr->operand(), {});
    const Value storage = get(expr->operand(), Form::Dense).value;
    SmallVector<Value> subscripts;
    for (const int64_t extent : cast<ShapedType>(storage.getType()).getShape())
      subscripts.push_back(
          arith::ConstantIndexOp::create(builder, location, extent == 1 ? 0 : expr->parameters[1]));
    return tensor::ExtractOp::create(builder, location, storage, subscripts);
  }
  case Kind::Times:
    return multiplyScalars(expr);
  case Kind::Sum: {
    Expr first = expr->operands.front();
    Expr second = expr->operands.back();
    if (first->number < 0 && second->number >= 0)
      std::swap(first, second);
    const Value left = scalar(first);
    if (second->number < 0)
      return arith::SubFOp::create(builder, location, left, scalar(pool.scale(-1, second)));
    return arith::AddFOp::create(builder, location, left, scalar(second));
  }
  case Kind::Group:
    return scalar(expr->operand());
  case Kind::Inverse: {
    const Value one = arrays.constant(1);
    return arith::DivFOp::create(builder, location, one, scalar(expr->operand()));
  }
  case Kind::Elementwise:
    return algebra::createScalarOp(
        builder, location, *expr->function,
        llvm::map_to_vector(expr->operands, [&](Expr operand) { return scalar(operand); }));
  case Kind::Pseudoinverse: {
    const Value vector = tensor::FromElementsOp::create(builder, location, scalar(expr->operand()));
    const std::string name = commentary.newName(expr);
    Operation *kernel = arrays.call(Kernel::InvertNonzeros, {}, {{vector}},
                                    {.formula = name + " = " + commentary.formulas().print(expr),
                                     .name = name,
                                     .flops = 1,
                                     .reason = "the pseudoinverse of zero is zero"});
    return extractOnlyElement(builder, location, kernel->getResult(0));
  }
  default:
    if (expr->kind == Kind::Logdet && expr->operand()->isScalar())
      return math::LogOp::create(builder, location, scalar(pool.norm(expr->operand())));
    if (expr->kind == Kind::DetSign && expr->operand()->isScalar())
      return arith::DivFOp::create(builder, location, scalar(expr->operand()),
                                   scalar(pool.norm(expr->operand())));
    return reduce(plan[expr]);
  }
}

static Kernel chooseReduction(Kind kind, const Alternative &alternative) {
  switch (kind) {
  case Kind::Trace:
    return Kernel::Total;
  case Kind::Logdet:
    return Kernel::LogProduct;
  case Kind::DetSign:
    if (isFactor(alternative.operands.front(), Decomposition::BandLu, 1))
      return Kernel::BandLuSign;
    return alternative.operands.size() == 1 ? Kernel::SignProduct : Kernel::LuSign;
  case Kind::Det:
    return alternative.operands.front()->facts.isTriangular() ? Kernel::Product : Kernel::Det;
  case Kind::Norm:
    return Kernel::Norm;
  default:
    return Kernel::Dot;
  }
}

Value Lowering::reduce(const Entry &entry) {
  const Alternative &alternative = entry.alternative;
  if (alternative.method == Method::Rewrite) {
    enter(entry);
    return scalar(alternative.operands.front());
  }
  std::string name = commentary.resultName(entry.expr);
  if (findContraction(entry)) {
    if (name.empty())
      name = commentary.newName(entry.expr);
    const Value number = contract(entry, pool.constant(1), {.name = name}).value;
    commentary.setName(entry.expr, name);
    return number;
  }
  const Kind kind = entry.expr->kind;
  const bool diagonal = kind == Kind::Trace || kind == Kind::Logdet || kind == Kind::DetSign ||
                        (kind == Kind::Det && entry.expr->operand()->facts.isTriangular());
  for (const Expr operand : alternative.operands)
    evaluate(operand, {});
  SmallVector<Operand> inputs;
  for (const Expr operand : alternative.operands) {
    const Stored stored = get(operand, kind == Kind::DetSign && !inputs.empty() ? Form::Permutation
                                       : diagonal                               ? Form::Diagonal
                                                                                : Form::Dense);
    inputs.push_back(stored);
    if (kind == Kind::DetSign && isFactor(operand, Decomposition::BandLu, 1))
      inputs.push_back({stored.auxiliary});
  }
  if (kind == Kind::Product)
    inputs.front() = inputs.front().transposed();
  if (kind == Kind::Norm)
    inputs.front().access.transposed = false;

  if (name.empty())
    name = commentary.assignedName(entry.expr);
  if (name.empty())
    name = commentary.newName(entry.expr);
  commentary.note(entry);
  Operation *op =
      arrays.call(chooseReduction(kind, alternative), inputs, {},
                  {.formula = name + " = " + commentary.formulas().print(entry.expr),
                   .name = name,
                   .flops = alternative.flops,
                   .seconds = alternative.seconds,
                   .reason = diagonal ? "only the diagonal counts" : "the result is a scalar"});
  commentary.define(entry.expr, name, false, true);
  return op->getResult(0);
}

} // namespace texc::la
