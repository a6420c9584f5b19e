#include "compiler/Transforms/LinearAlgebra/AlgebraWriter.h"

#include "compiler/Transforms/LinearAlgebra/Einsums.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::la {

AlgebraWriter::AlgebraWriter(Program &program, const Plan *plan, Products products)
    : program(program), pool(program.pool()), builder(program.elementType().getContext()),
      location(builder.getUnknownLoc()), plan(plan), products(products),
      element(program.elementType()) {}

void AlgebraWriter::run() {
  program.replace(builder, [&](const Program::Result &result) {
    location = result.value.getLoc();
    return convert(write(result.expr), result.value.getType());
  });
}

Value AlgebraWriter::scale(Value factor, Value value) {
  return create<ScaleOp>(value.getType(), factor, value);
}

Value AlgebraWriter::invert(Value value) { return create<InverseOp>(value.getType(), value); }

SmallVector<Extent> AlgebraWriter::extentsOf(Shape shape) const {
  return shape.rows.isOne() ? SmallVector<Extent>{shape.rows, shape.columns}
                            : program.getArrayExtents(shape);
}

Type AlgebraWriter::typeOf(Shape shape) const {
  return shape == Shape{} ? element : analysis::ExtentAnalysis::getType(extentsOf(shape), element);
}

Value AlgebraWriter::convert(Value value, Type type) {
  if (value.getType() != type && value.getType() == element)
    value = scale(value, create<IdentityOp>(RankedTensorType::get({1, 1}, element), ValueRange()));
  if (value.getType() == type)
    return value;
  const auto given = dyn_cast<ShapedType>(value.getType());
  const auto wanted = dyn_cast<ShapedType>(type);
  const bool isRow =
      given && wanted && given.getRank() < wanted.getRank() && wanted.getShape().back() != 1;
  return isRow ? create<TransposeOp>(type, value) : create<ProductOp>(type, value);
}

Value AlgebraWriter::write(Expr expr, bool transposed) {
  Expr subject = expr;
  if (plan && !expr->isConstant() && expr->kind != Kind::Times)
    subject = (*plan)[expr].expr;
  transposed = (transposed != (subject != expr)) && !subject->facts.symmetric;
  if (const Value known = values.lookup({subject, transposed}))
    return known;
  Value value = values.lookup({subject, !transposed});
  if (value)
    value = create<TransposeOp>(value);
  else if (const Value provided = provide(subject))
    value = provided;
  else if (plan && subject->kind == Kind::Product &&
           (*plan)[subject].alternative.method == Method::Multiply)
    value = create<ProductOp>(plannedFactors(subject, transposed));
  else if (transposed)
    value = create<TransposeOp>(write(subject));
  else if (plan && subject->kind != Kind::Group && subject->kind != Kind::Times &&
           (*plan)[subject].alternative.method == Method::Rewrite)
    value = write((*plan)[subject].alternative.operands.front());
  else if (subject->kind == Kind::Network)
    value = convert(writeNetwork(pool.networkOf(subject)), typeOf(subject->shape));
  else if (plan && subject->kind == Kind::Sum && !subject->isScalar())
    value = create<SumOp>(plannedTerms(subject));
  else
    value = writeStructure(subject);
  return values[{subject, transposed}] = value;
}

Value AlgebraWriter::writeNetwork(const Network &step) {
  SmallVector<EinsumInput> inputs;
  for (const Indexed &factor : step.factors) {
    const Expr stored = plan ? (*plan)[factor.expr].expr : factor.expr;
    // An operand keeps its type, which may have an encoding.
    inputs.push_back({stored->kind == Kind::Operand ? program.valueOf(stored) : write(stored),
                      stored != factor.expr});
  }
  if (inputs.empty())
    return createEinsum(builder, location, program, step, {}, write(pool.constant(1)));
  return createEinsum(builder, location, program, step, inputs);
}

SmallVector<Value> AlgebraWriter::plannedTerms(Expr sum) {
  // A contraction comes after what it can accumulate into.
  auto ordered = (*plan)[sum].alternative.operands;
  std::ranges::stable_partition(ordered, [&](Expr term) {
    return withoutTranspose(pool.split(term).body)->kind != Kind::Network ||
           !pool.isRounded(term, {});
  });
  SmallVector<Value> terms;
  for (const Expr term : ordered) {
    const auto [coefficient, body] = pool.split(term);
    terms.push_back(coefficient->isConstant(1) ? write(body)
                                               : scale(write(coefficient), write(body)));
  }
  return terms;
}

SmallVector<Value> AlgebraWriter::plannedFactors(Expr product, bool transposed) {
  const Alternative &alternative = (*plan)[product].alternative;
  transposed = transposed != alternative.flipped;
  SmallVector<Value> factors;
  for (const bool isLeft : {!transposed, transposed}) {
    const Expr side = alternative.operands[isLeft ? 0 : 1];
    const Plan::Entry entry = (*plan)[side];
    if (isLeft && alternative.kernel->solves)
      factors.push_back(invert(write(side, transposed)));
    else if (products == Products::Variadic && side->kind == Kind::Product && entry.uses == 1 &&
             !(alternative.operands[0]->cachedTranspose == alternative.operands[1]))
      factors.append(plannedFactors(entry.expr, transposed != (entry.expr != side)));
    else
      factors.push_back(write(side, transposed));
  }
  return factors;
}

Value AlgebraWriter::writeTimes(Expr times, ArrayRef<Value> scalars) {
  Value result = times->number == 1 && !scalars.empty()
                     ? Value()
                     : create<arith::ConstantOp>(builder.getFloatAttr(element, times->number));
  for (const Value scalar : scalars)
    result = result ? scale(result, scalar) : scalar;
  return result;
}

Value AlgebraWriter::asMatrix(Value square) {
  return isa<ShapedType>(square.getType())
             ? square
             : convert(square, RankedTensorType::get({1, 1}, element));
}

Value AlgebraWriter::writeStructure(Expr expr) {
  const SmallVector<Value> operands =
      llvm::map_to_vector(expr->operands, [&](Expr operand) { return write(operand); });
  const Type type = typeOf(expr->shape);
  const auto sizes = [&] {
    return program.extents().createSizes(builder, location, extentsOf(expr->shape));
  };
  switch (expr->kind) {
  case Kind::Operand:
    return convert(program.valueOf(expr), type);
  case Kind::Identity:
    return convert(create<IdentityOp>(analysis::ExtentAnalysis::getType(
                                          {expr->shape.rows, expr->shape.columns}, element),
                                      sizes()),
                   type);
  case Kind::Zero:
    return create<ZeroOp>(type, sizes());
  case Kind::Times:
    return writeTimes(expr, operands);
  case Kind::Scale:
    return scale(operands[0], operands[1]);
  case Kind::Product:
    return create<ProductOp>(operands);
  case Kind::Sum:
    return create<SumOp>(operands);
  case Kind::Transpose:
    return create<TransposeOp>(operands[0]);
  case Kind::Inverse:
    return invert(operands[0]);
  case Kind::Pseudoinverse:
    if (!expr->isScalar())
      return create<PseudoinverseOp>(operands[0]);
    return convert(
        create<PseudoinverseOp>(convert(operands[0], RankedTensorType::get({1}, element))), type);
  case Kind::Group:
  case Kind::Redone:
  case Kind::Factor:
    return operands[0];
  case Kind::Trace:
    return create<TraceOp>(type, operands[0]);
  case Kind::Logdet:
    return create<LogdetOp>(type, asMatrix(operands[0]));
  case Kind::DetSign:
    return create<DetSignOp>(type, asMatrix(operands[0]));
  case Kind::Det:
    return create<DetOp>(type, asMatrix(operands[0]));
  case Kind::Expm:
    return create<ExpmOp>(type, operands[0]);
  case Kind::Sqrtm:
    return create<SqrtmOp>(type, operands[0]);
  case Kind::Factorization:
    return create<CholOp>(type, operands[0]);
  case Kind::Norm:
    return create<NormOp>(type, operands[0]);
  case Kind::Diagonal:
    return create<DiagonalOp>(type, operands[0]);
  case Kind::DiagonalMatrix:
    return create<DiagonalMatrixOp>(type, operands[0]);
  case Kind::Elementwise:
    return create<ElementwiseOp>(*expr->function, operands);
  default:
    llvm_unreachable("only rewrites and kept ops make the other kinds");
  }
}

void writeAlgebra(Program &program, const Plan *plan, Products products) {
  AlgebraWriter(program, plan, products).run();
}

} // namespace texc::la
