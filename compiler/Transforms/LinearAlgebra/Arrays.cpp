#include "compiler/Transforms/LinearAlgebra/Arrays.h"

#include "compiler/Analysis/Machine.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using texc::kernel::Operand;
using texc::kernel::Structure;

namespace texc::la {

Stored Stored::transposed(bool really) const {
  Stored result = *this;
  if (really && form != Form::Symmetric && form != Form::Diagonal)
    result.access.transposed = !access.transposed;
  return result;
}

Stored Stored::updated(Operation *kernel) const {
  Stored result = *this;
  result.value = kernel->getResult(0);
  result.temporary = true;
  return result;
}

Arrays::Arrays(Program &program, Commentary &commentary, const planning::Machine &machine)
    : builder(program.elementType().getContext()), location(builder.getUnknownLoc()),
      program(program), pool(program.pool()), commentary(commentary), machine(machine) {}

Value Arrays::constant(double number) {
  const FloatAttr attribute = builder.getFloatAttr(program.elementType(), number);
  Value &value = constants[attribute];
  if (!value)
    value = arith::ConstantOp::create(builder, location, attribute);
  return value;
}

Value Arrays::createSize(Extent extent) {
  Value product;
  for (const Extent &factor : pool.factorExtent(extent)) {
    const Value size = factor.isFixed()
                           ? arith::ConstantIndexOp::create(builder, location, factor.estimate)
                           : program.extents().createSizes(builder, location, factor).front();
    product = product ? arith::MulIOp::create(builder, location, product, size) : size;
  }
  return product;
}

Value Arrays::empty(ArrayRef<Extent> extents, Type element) {
  SmallVector<Value> sizes;
  for (const Extent &extent : extents)
    if (!extent.isFixed())
      sizes.push_back(createSize(extent));
  return tensor::EmptyOp::create(
      builder, location,
      analysis::ExtentAnalysis::getType(extents, element ? element : program.elementType()), sizes);
}

Stored Arrays::allocateBand(Expr expr, int64_t lower, int64_t upper, std::string name) {
  return {.value = empty({Extent{lower + upper + 1}, expr->shape.rows}),
          .access = {.structure = Structure::Band, .lower = lower, .upper = upper},
          .form = Form::Band,
          .name = name.empty() ? commentary.newName(expr) : std::move(name),
          .temporary = true};
}

Stored Arrays::allocate(Expr expr, Form form, std::string name, bool transposed) {
  if (form == Form::Band)
    return allocateBand(expr, expr->facts.lower, expr->facts.upper, std::move(name));
  Stored stored{.value = {},
                .form = form,
                .name = name.empty() ? commentary.newName(expr) : std::move(name),
                .temporary = true};
  if (form == Form::Diagonal || form == Form::Permutation) {
    stored.value =
        empty(expr->shape.rows, form == Form::Permutation ? builder.getI32Type() : Type());
    return stored;
  }
  stored = stored.transposed(expr->isVector() ? expr->shape.rows.isOne() : transposed);
  stored.value = empty(
      program.getArrayExtents(stored.access.transposed ? expr->shape.transposed() : expr->shape));
  return stored;
}

void Arrays::noteReads(ValueRange values) {
  for (const Value value : values)
    if (const auto pending = pendingReads.find(value); pending != pendingReads.end())
      --pending->second;
}

Operation *Arrays::create(const OperationState &state) {
  // A check is not among the plan's readers.
  if (!state.types.empty())
    noteReads(state.operands);
  return builder.create(state);
}

Operation *Arrays::call(Kernel kernel, ArrayRef<Operand> inputs, ArrayRef<Operand> outputs,
                        const kernel::Step &step, Expr subject) {
  OperationState state(location, analysis::getOperationName(kernel));
  // What has been noted is about the step that needs the check.
  kernel::buildKernel(state, inputs, outputs,
                      kernel == Kernel::CheckPivots ? step : commentary.annotate(step));
  if (outputs.empty() && !step.name.empty())
    state.addTypes(program.elementType());
  if (subject)
    state.addAttribute("subject", builder.getStringAttr(commentary.subject(subject)));
  return create(state);
}

Operation *Arrays::map(ArrayRef<Operand> inputs, const Operand &output, const kernel::Step &step,
                       MapBody body) {
  OperationState state(location, kernel::MapOp::getOperationName());
  kernel::buildKernel(state, inputs, output, commentary.annotate(step));
  Block &block = state.addRegion()->emplaceBlock();
  for (std::size_t operand = 0; operand <= inputs.size(); ++operand)
    block.addArgument(program.elementType(), location);
  OpBuilder inner(builder.getContext());
  inner.setInsertionPointToStart(&block);
  kernel::YieldOp::create(inner, location, body(inner, block.getArguments()));
  return create(state);
}

kernel::Step Arrays::movement(Expr expr, const Stored &destination, StringRef reason) {
  const bool transposed = destination.access.transposed != commentary.isReversed(destination.name);
  const bool compact = destination.form == Form::Diagonal || destination.form == Form::Band;
  return {.formula = destination.name + " = " +
                     commentary.formulas().print(transposed ? pool.transpose(expr) : expr),
          .name = destination.name,
          .seconds = machine.seconds(0, compact ? expr->storedElements()
                                                : 2 * expr->rows() * expr->columns()),
          .reason = reason.str()};
}

Stored Arrays::copy(Expr expr, const Stored &stored, const Stored &destination) {
  const kernel::Step step = movement(expr, destination, "the array is needed in another layout");
  const bool flip = destination.access.transposed;
  return destination.updated(
      call(Kernel::Copy, {stored.transposed(flip)}, {destination.transposed(flip)}, step));
}

Stored Arrays::fill(Expr expr, const Stored &destination, double number) {
  const Value element = constant(number);
  return destination.updated(map({}, {destination.value},
                                 movement(expr, destination, "the elements are constant"),
                                 [&](OpBuilder &, ValueRange) { return element; }));
}

Stored Arrays::identity(Expr expr, std::string name) {
  if (expr->isSquare())
    return fill(expr, allocate(expr, Form::Diagonal, std::move(name)), 1);
  const Value zeros = empty({expr->shape.rows, expr->shape.columns});
  Stored triangle =
      fill(pool.zero(expr->shape), {.value = zeros, .name = commentary.newName(expr)}, 0);
  triangle.form = Form::Triangle;
  triangle.access.structure = Structure::UnitLower;
  return toDense(expr, triangle, name);
}

Stored Arrays::toDense(Expr expr, const Stored &stored, const std::string &name) {
  if (stored.form == Form::Dense)
    return stored;
  if (stored.form == Form::Symmetric) {
    Stored whole = stored;
    whole.form = Form::Dense;
    kernel::Step step = movement(expr, whole, "both triangles are needed");
    step.formula = "the upper triangle of " + stored.name + " from its lower one";
    return whole.updated(call(Kernel::Symmetrize, {}, {stored}, step));
  }

  const Stored dense = allocate(expr, Form::Dense, name);
  const kernel::Step step = movement(expr, dense, "the whole matrix is needed");
  if (stored.form == Form::Triangle)
    return dense.updated(call(Kernel::CopyTriangle, {stored}, {dense}, step));
  if (stored.form == Form::Band)
    return dense.updated(call(Kernel::UnpackBand, {stored}, {dense}, step));
  if (stored.form == Form::Diagonal)
    return dense.updated(call(Kernel::UnpackBand, {toBand(expr, stored)}, {dense}, step));

  // A permutation or a Q is applied to the identity.
  const bool transposed = stored.access.transposed;
  const Extent order = transposed ? expr->shape.rows : expr->shape.columns;
  const Expr one = pool.identity({order, order});
  const Stored right = toDense(one, identity(one, {}), {});
  SmallVector<Operand> inputs{{constant(1)}, stored.transposed(transposed)};
  if (stored.auxiliary)
    inputs.push_back({stored.auxiliary});
  inputs.push_back(right);
  return dense.updated(call(stored.form == Form::Permutation ? Kernel::GatherRows : Kernel::ApplyQ,
                            inputs, {dense.transposed(transposed)}, step));
}

Stored Arrays::toDiagonal(Expr expr, const Stored &stored) {
  const Structure structure = stored.access.structure;
  if (structure == Structure::UnitLower || structure == Structure::UnitUpper)
    return fill(pool.diagonal(expr), allocate(expr, Form::Diagonal, {}), 1);
  const bool implicit = stored.form == Form::Permutation || stored.form == Form::Reflectors;
  Stored diagonal = implicit ? toDense(expr, stored, {}) : stored;
  diagonal.form = Form::Diagonal;
  diagonal.access.diagonal = true;
  diagonal.access.transposed = false;
  if (diagonal.access.isTriangle())
    diagonal.access.structure = Structure::General;
  return diagonal;
}

Stored Arrays::toBand(Expr expr, const Stored &stored) {
  if (stored.form == Form::Diagonal) {
    Stored vector = stored;
    if (stored.access != kernel::Access{})
      vector = copy(expr, stored, allocate(expr, Form::Diagonal, {}));
    vector.form = Form::Band;
    vector.access.structure = Structure::Band;
    return vector;
  }
  const Stored dense = toDense(expr, stored, {});
  const Stored band = allocate(expr, Form::Band, {});
  return band.updated(
      call(Kernel::PackBand, {dense}, {band}, movement(expr, band, "only the bands are needed")));
}

Stored Arrays::convert(Expr expr, const Stored &stored, Form form, const std::string &name) {
  if (stored.form == form)
    return stored;
  if (form == Form::Diagonal)
    return toDiagonal(expr, stored);
  if (form == Form::Band)
    return toBand(expr, stored);

  Stored result = toDense(expr, stored, name);
  if (form == Form::Permutation) {
    const Stored numbers = allocate(expr, Form::Permutation, {});
    return numbers.updated(call(Kernel::FindPermutation, {result}, {numbers},
                                movement(expr, numbers, "a permutation is applied by row numbers"),
                                expr));
  }
  result.form = form;
  if (form == Form::Symmetric)
    result.access.transposed = false;
  if (form == Form::Triangle)
    result.access.structure =
        (expr->facts.upper == 0) != result.access.transposed ? Structure::Lower : Structure::Upper;
  return result;
}

void Arrays::checkPivots(Expr expr, const Stored &stored) {
  expr = pool.representative(expr);
  if (expr->kind == Kind::Factor || expr->facts.unitDiagonal || !checked.insert(expr).second)
    return;
  call(Kernel::CheckPivots, {convert(expr, stored, Form::Diagonal)}, {},
       {.formula = "no zero on the diagonal of " + commentary.formulas().print(expr),
        .seconds = machine.seconds(0, expr->rows()),
        .reason = "a singular matrix is an error"},
       expr);
}

} // namespace texc::la
