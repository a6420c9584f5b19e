// The functions that are as in MATLAB.
#include "compiler/Frontend/Check/Factorizations.h"
#include "compiler/Frontend/Check/Parts.h"
#include "compiler/Frontend/Check/Reductions.h"
#include "compiler/Frontend/Limits.h"

#include <fmt/format.h>

#include <cmath>

using texc::algebra::Function;

namespace texc::frontend {
namespace {

bool requireSquare(MatrixAlgebra &algebra, const Call &call) {
  const Value matrix = call.arguments.front();
  return algebra.require(matrix.shape().isSquare(), call.name, "a square matrix", matrix);
}

Value determinant(MatrixAlgebra &algebra, const Call &call) {
  IrBuilder &builder = algebra.getBuilder();
  if (!requireSquare(algebra, call))
    return {};
  return builder.make<algebra::DetOp>({}, call.range, builder.getElementType(),
                                      builder.asMatrix(call.arguments.front()));
}

template <class Op>
Value applyToSquare(MatrixAlgebra &algebra, const Call &call) {
  IrBuilder &builder = algebra.getBuilder();
  if (!requireSquare(algebra, call))
    return {};
  const Value matrix = call.arguments.front();
  const Shape shape{{matrix.shape().rowCount(), matrix.shape().rowCount()}};
  Value input = builder.recast(matrix, shape);
  if constexpr (std::is_same_v<Op, algebra::CholOp>)
    input = builder.assume(input, algebra::Property::SPD);
  const Value result =
      builder.make<Op>(shape, call.range, builder.getMatrixType(shape), builder.asMatrix(input));
  return matrix.shape().rank() == 0 ? builder.wrap(builder.asScalar(result), {}, call.range)
                                    : builder.recast(result, matrix.shape());
}

Extent countElements(llvm::ArrayRef<Extent> extents) {
  Extent count;
  for (const Extent &extent : extents)
    count = count * extent;
  return count;
}

Value reshapeTo(IrBuilder &builder, Value array, const Shape &shape, SMRange range) {
  const Shape stored{array.shape().extents};
  if (shape.conformsTo(stored))
    return builder.recast(builder.recast(array, stored), shape);
  const mlir::Value input = stored.rank() == 0 ? builder.asMatrix(array) : builder.store(array);
  return builder.make<algebra::ReshapeOp>(shape, range, builder.getArrayType(shape.extents), input,
                                          builder.getSizes(shape.extents, range));
}

Value vec(MatrixAlgebra &algebra, const Call &call) {
  const Value array = call.arguments.front();
  return reshapeTo(algebra.getBuilder(), array, {{countElements(array.shape().extents)}},
                   call.range);
}

Value reshape(MatrixAlgebra &algebra, const Call &call) {
  const Value array = call.arguments.front();
  const Extent count = countElements(call.sizes);
  if (call.sizes.size() > limits::rank)
    algebra.getDiagnostics().error(call.range,
                                   fmt::format("`reshape` takes at most {} sizes", limits::rank));
  else if (count != countElements(array.shape().extents))
    algebra.getDiagnostics().error(call.range, fmt::format("these sizes make {} elements, but {}",
                                                           count.str(), array.describe()));
  else
    return reshapeTo(algebra.getBuilder(), array, {call.sizes}, call.range);
  return {};
}

Value cross(MatrixAlgebra &algebra, const Call &call) {
  IrBuilder &builder = algebra.getBuilder();
  const Shape column{{Extent{3}}};
  for (const Value vector : call.arguments)
    if (!algebra.require(vector.shape().conformsTo(column) ||
                             vector.shape().conformsTo(column.transposed()),
                         call.name, "vectors of 3 elements", vector))
      return {};
  const auto at = [&](size_t argument, int64_t position) {
    return takePart(builder, builder.recast(call.arguments[argument], column),
                    {.spans = {{Extent{position % 3}, Extent(), /*step=*/0}},
                     .label = fmt::format("{}[{}]", "uv"[argument], (position % 3) + 1),
                     .range = call.range});
  };
  llvm::SmallVector<mlir::Value> elements;
  for (const int64_t i : llvm::seq<int64_t>(3))
    elements.push_back(builder.asMatrix(
        algebra.sum({algebra.product({at(0, i + 1), at(1, i + 2)}),
                     algebra.negate(algebra.product({at(0, i + 2), at(1, i + 1)}))},
                    call.range)));
  const Value result = builder.make<algebra::BlocksOp>(
      column, call.range, builder.getResultType(column), elements, mlir::ValueRange(), 1);
  return builder.recast(result, call.arguments.front().shape());
}

Value triangle(MatrixAlgebra &algebra, const Call &call) {
  const Value matrix = call.arguments.front();
  const std::optional<double> diagonal =
      call.arguments.size() == 1 ? 0 : call.arguments.back().getNumber();
  if (!algebra.require(matrix.shape().rank() == 2, call.name, "a matrix", matrix))
    return {};
  if (!diagonal || *diagonal != std::floor(*diagonal)) {
    algebra.getDiagnostics().error(call.last, "the number of a diagonal is a fixed whole number");
    return {};
  }
  return algebra.triangle(matrix, call.name == "tril", *diagonal, call.range);
}

/// No power overflows unless the norm does.
Value vectorNorm(MatrixAlgebra &algebra, Value magnitudes, Value order, SMRange range) {
  const Value largest = replaceExtremes(algebra, reduce(algebra, "max", magnitudes, {}, range),
                                        /*mustBePositive=*/true, 1);
  const Value powers =
      algebra.elementPower(algebra.divideElements(magnitudes, largest), order, range);
  return algebra.scale(largest, algebra.elementPower(reduce(algebra, "sum", powers, {}, range),
                                                     algebra.reciprocal(order), range));
}

Value norm(MatrixAlgebra &algebra, const Call &call) {
  const Value array = call.arguments.front();
  const Value order = call.arguments.back();
  const Shape &shape = array.shape();
  const bool isMatrix =
      shape.rank() == 2 && !shape.rowCount().isOne() && !shape.columnCount().isOne();
  const std::optional<double> p = order.getNumber();
  if (call.arguments.size() == 1 || (p == 2 && !isMatrix))
    return algebra.call("norm", array, call.range);
  if (!algebra.require(shape.rank() <= 2, call.name, "a vector or a matrix beside an order",
                       array) ||
      !algebra.require(order.shape().rank() == 0, call.name, "a scalar as its order", order))
    return {};
  const bool isInfinite = p && std::isinf(*p) && *p > 0;
  if ((p && *p <= 0) || (isMatrix && p != 1 && p != 2 && !isInfinite)) {
    algebra.getDiagnostics().error(call.last, isMatrix
                                                  ? "the order of a matrix norm is 1, 2 or `inf`"
                                                  : "the order of a norm must be positive");
    return {};
  }
  const auto over = [&](llvm::StringRef function, Value value, llvm::ArrayRef<int64_t> kept = {}) {
    return reduce(algebra, function, value, kept, call.range);
  };
  const Value magnitudes = algebra.apply(Function::Abs, array, call.range);
  if (!isMatrix && !isInfinite)
    return p == 1 ? over("sum", magnitudes) : vectorNorm(algebra, magnitudes, order, call.range);
  const Value largest =
      p == 2 ? spectralNorm(algebra, array, call.range)
             : over("max", isMatrix ? over("sum", magnitudes, {isInfinite ? 0 : 1}) : magnitudes);
  // The largest of no elements is minus infinity.
  return algebra.apply(Function::Max, {largest, algebra.getBuilder().number(0, call.range)},
                       call.range);
}

constexpr TensorFunction functions[] = {
    {"det", "det(A)", determinant, 1},
    {"expm", "expm(A)", applyToSquare<algebra::ExpmOp>, 1},
    {"sqrtm", "sqrtm(A)", applyToSquare<algebra::SqrtmOp>, 1},
    {"chol", "chol(S)", applyToSquare<algebra::CholOp>, 1},
    {"vec", "vec(A)", vec, 1},
    {.name = "reshape",
     .example = "reshape(x, m, n)",
     .apply = reshape,
     .arguments = 2,
     .takesMore = true},
    {"cross", "cross(u, v)", cross, 2},
    {.name = "tril", .example = "tril(A)", .apply = triangle, .arguments = 1, .hasOptional = true},
    {.name = "triu", .example = "triu(A)", .apply = triangle, .arguments = 1, .hasOptional = true},
    {.name = "norm", .example = "norm(x, 1)", .apply = norm, .arguments = 1, .hasOptional = true}};

} // namespace

llvm::ArrayRef<TensorFunction> getMatrixFunctions() { return functions; }

} // namespace texc::frontend
