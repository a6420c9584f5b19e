#include "compiler/Frontend/Check/MatrixAlgebra.h"

#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

#include <cmath>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend {

using algebra::Function;

static SMRange span(ArrayRef<Value> values) {
  // The arguments of a user's function may come in any order.
  const auto [first, last] =
      std::minmax({values.front().range, values.back().range}, [](SMRange left, SMRange right) {
        return std::less()(left.Start.getPointer(), right.Start.getPointer());
      });
  return {first.Start, last.End};
}

/// The first factor that has not as many rows as its left neighbour has columns.
static const Value *findMisfit(ArrayRef<Value> factors) {
  for (size_t i = 1; i < factors.size(); ++i)
    if (factors[i - 1].shape().columnCount() != factors[i].shape().rowCount())
      return &factors[i];
  return nullptr;
}

static Shape productShape(ArrayRef<Value> factors) {
  return Shape::matrix(factors.front().shape().rows(), factors.back().shape().columns());
}

/// The shape of a product if no size were 1, so that a matrix stays a matrix at any size.
static std::optional<Shape> generalShape(ArrayRef<Value> factors) {
  std::vector<Value> arrays;
  for (const Value factor : factors) {
    arrays.push_back(factor);
    const auto row =
        llvm::find_if(llvm::reverse(arrays), [](Value value) { return !value.shape().rows(); });
    if (!factor.shape().columns() && row != arrays.rend())
      arrays.erase(std::prev(row.base()), arrays.end());
  }
  if (findMisfit(arrays))
    return {};
  return arrays.empty() ? Shape() : productShape(arrays);
}

/// "3 rows", "n = 3 rows" or "n rows"
static std::string countLines(const Extent &extent, StringRef one, StringRef many) {
  if (extent.isRuntime)
    return extent.name + " " + many.str();
  return (extent.name.empty() ? "" : extent.name + " = ") + count(extent.value, one, many);
}

bool MatrixAlgebra::require(bool holds, StringRef operation, StringRef need, Value value) {
  if (!holds)
    diagnostics.error(value.range, fmt::format("`{}` needs {}, but {}", operation.str(), need.str(),
                                               value.describe()));
  return holds;
}

Value MatrixAlgebra::fill(Value scalar, const Shape &shape) {
  if (!scalar || shape.actsAsScalar())
    return builder.recast(scalar, shape);
  if (scalar.getNumber() == 0)
    return builder.zero(shape, scalar.range);
  return scale(scalar, builder.ones(shape, scalar.range));
}

Value MatrixAlgebra::negate(Value value) {
  if (const std::optional<double> number = value.getNumber())
    return builder.number(-*number, value.range);
  return scale(builder.number(-1, value.range), value);
}

Value MatrixAlgebra::scale(Value scalar, Value value) {
  if (!scalar || !value)
    return {};
  if (scalar.getNumber() == 1)
    return value;
  return builder.make<algebra::ScaleOp>(value.shape(), value.range, value.ir.getType(),
                                        builder.asScalar(scalar), value.ir);
}

Value MatrixAlgebra::sum(ArrayRef<Value> terms, SMRange range) {
  if (!allPresent(terms))
    return {};
  if (terms.size() == 1)
    return terms.front().at(range);
  const Value *array = llvm::find_if(terms, [](Value term) { return term.shape().rank() > 0; });
  const Value first = array == terms.end() ? terms.front() : *array;
  std::vector<Value> alike;
  for (const Value term : terms) {
    const bool conforms = term.shape().conformsTo(first.shape());
    if (!conforms && term.shape().rank() > 0) {
      diagnostics
          .error(term.range,
                 fmt::format("the terms of a sum must have one shape, but {}", term.describe()))
          .note(first.range, first.describe());
      return {};
    }
    alike.push_back(conforms ? term : fill(term, first.shape()));
  }
  return builder.make<algebra::SumOp>(first.shape(), range, builder.asAlike(alike));
}

Value MatrixAlgebra::chain(ArrayRef<Value> factors) {
  if (factors.size() == 1)
    return factors.front();
  for (const Value factor : factors) {
    if (factor.shape().rank() <= 2)
      continue;
    diagnostics.error(factor.range, fmt::format("{}, so its product must be written with indices",
                                                factor.describe()));
    return {};
  }
  if (const Value *right = findMisfit(factors)) {
    const Value left = right[-1];
    diagnostics
        .error(right->range,
               fmt::format("cannot multiply: {} has {}, but the factor before it has {}",
                           quote(right->range),
                           countLines(right->shape().rowCount(), "row", "rows"),
                           countLines(left.shape().columnCount(), "column", "columns")))
        .note(left.range, left.describe());
    return {};
  }
  const auto tensors =
      llvm::map_to_vector(factors, [&](Value factor) { return builder.asTensor(factor); });
  return builder.make<algebra::ProductOp>(productShape(factors), span(factors),
                                          mlir::ValueRange(tensors));
}

Value MatrixAlgebra::applyScalars(ArrayRef<Value> scalars, Value value) {
  for (const Value scalar : scalars)
    value = scale(scalar, value);
  return value;
}

Value MatrixAlgebra::applyScalars(ArrayRef<Value> scalars) {
  return applyScalars(scalars.drop_front(), builder.recast(scalars.front(), {}));
}

Value MatrixAlgebra::product(ArrayRef<Value> factors) {
  if (!allPresent(factors))
    return {};
  if (factors.size() == 1)
    return factors.front();
  // Always safe: scalars are applied to the whole chain, in the order written.
  // Never: a division is not put off past a later array. (A/s)*B is finite where A*B is not.
  std::vector<Value> scalars, pending;
  const auto addScalar = [&](Value scalar) {
    if (pending.empty() && !scalars.empty())
      scalars = {scale(applyScalars(scalars), builder.recast(scalar, {}))};
    else
      scalars.push_back(scalar);
  };
  bool isDivided = false;
  for (const Value factor : factors) {
    if (factor.shape().rank() == 0) {
      isDivided |= !pending.empty() && factor.ir.getDefiningOp<algebra::InverseOp>();
      addScalar(factor);
      continue;
    }
    if (std::exchange(isDivided, false) && !findMisfit(pending))
      pending = {applyScalars(std::exchange(scalars, {}), chain(pending))};
    if (!allPresent(pending))
      return {};
    pending.push_back(factor);
    if (factor.shape().rank() > 2 || !factor.shape().columnCount().isOne())
      continue;
    // A column closes an inner product that the nearest row opened, as brackets pair up.
    const auto row = std::find_if(pending.rbegin(), pending.rend(),
                                  [](Value value) { return value.shape().rowCount().isOne(); });
    if (row == pending.rend())
      continue;
    const size_t length = row - pending.rbegin() + 1;
    const Value inner = chain(ArrayRef(pending).take_back(length));
    pending.resize(pending.size() - length);
    addScalar(inner);
  }

  Value result = pending.empty() ? applyScalars(scalars) : applyScalars(scalars, chain(pending));
  if (const std::optional<Shape> shape = generalShape(factors);
      result && shape && shape->conformsTo(result.shape()))
    result = builder.recast(result, *shape);
  return result.at(span(factors));
}

Value MatrixAlgebra::reciprocal(Value divisor) {
  if (!divisor)
    return {};
  if (!divisor.shape().actsAsScalar()) {
    diagnostics.error(
        divisor.range,
        fmt::format("`/` divides by a scalar, but {}; use `./` or `inv`", divisor.describe()));
    return {};
  }
  if (divisor.getNumber() == 0) {
    diagnostics.error(divisor.range, "division by zero");
    return {};
  }
  return inverse(builder.recast(divisor, {}), divisor.range);
}

Value MatrixAlgebra::inverse(Value square, SMRange range) {
  const mlir::Value input = square.shape().actsAsScalar() ? builder.asScalar(square) : square.ir;
  return builder.make<algebra::InverseOp>(square.shape(), range, input.getType(), input);
}

/// The exponent of a power that is computed by multiplying.
static std::optional<int> getSmallWholeNumber(Value exponent) {
  const std::optional<double> number = exponent.getNumber();
  if (!number || *number != std::floor(*number) || std::abs(*number) > limits::exponent)
    return {};
  return static_cast<int>(*number);
}

Value MatrixAlgebra::power(Value base, Value power, SMRange range) {
  if (!base || !power)
    return {};
  if (!base.shape().isSquare() || !power.shape().actsAsScalar()) {
    const Value misfit = base.shape().isSquare() ? power : base;
    diagnostics.error(misfit.range,
                      fmt::format("`^` raises a square matrix or a scalar to a scalar, but {}; "
                                  "`.^` raises each element",
                                  misfit.describe()));
    return {};
  }
  power = builder.recast(power, {});
  const std::optional<int> whole = getSmallWholeNumber(power);
  if (!whole && base.shape().actsAsScalar())
    return elementPower(base, power, range);
  if (!whole) {
    diagnostics.error(
        range,
        fmt::format("the exponent of a matrix must be a fixed whole number "
                    "from -{0} to {0}; `.^` raises each element{1}",
                    limits::exponent,
                    power.getNumber() == 0.5 ? ", and `sqrtm` is the root of a matrix" : ""));
    return {};
  }
  const int exponent = *whole;
  if (exponent == 0)
    return base.shape().rank() == 2 ? builder.identity(base.shape(), range)
                                    : fill(builder.number(1, range), base.shape());
  if (exponent < 0)
    base = inverse(base, range);
  return builder.recast(product(std::vector(std::abs(exponent), base)), base.shape()).at(range);
}

bool MatrixAlgebra::requireOneShape(StringRef operation, Value left, Value right) {
  if (left.shape().rank() == 0 || right.shape().rank() == 0 ||
      left.shape().conformsTo(right.shape()))
    return true;
  diagnostics
      .error(right.range, fmt::format("the operands of `{}` must have one shape, but {}",
                                      operation.str(), right.describe()))
      .note(left.range, left.describe());
  return false;
}

Value MatrixAlgebra::apply(const Function &function, ArrayRef<Value> arguments, SMRange range) {
  if (!allPresent(arguments))
    return {};
  std::vector<Value> inputs(arguments);
  // Only the last input may be a scalar, and a maximum is the same either way round.
  if (function == Function::Max && inputs[0].shape().rank() == 0 && inputs[1].shape().rank() > 0)
    std::swap(inputs[0], inputs[1]);
  const auto array = llvm::find_if(inputs, [](Value input) { return input.shape().rank() > 0; });
  const Value model = array == inputs.end() ? inputs.front() : *array;
  const StringRef name = function.infix.empty() ? function.name : function.infix;
  if (!llvm::all_of(inputs, [&](Value input) { return requireOneShape(name, model, input); }))
    return {};
  const bool endsInScalar = function.broadcastsScalar && inputs.back().shape().rank() == 0;
  const auto alike = llvm::MutableArrayRef(inputs).drop_back(endsInScalar ? 1 : 0);
  for (Value &input : alike)
    if (input.shape().rank() == 0)
      input = fill(input, model.shape());
  llvm::SmallVector<mlir::Value> operands = builder.asAlike(alike);
  if (endsInScalar)
    operands.push_back(builder.asScalar(inputs.back()));
  return builder.make<algebra::ElementwiseOp>(model.shape(), range, function, operands);
}

Value MatrixAlgebra::compare(StringRef relation, ArrayRef<Value> sides, SMRange range) {
  const Function &function = *algebra::findFunction(relation, &Function::infix);
  Value result = sides.front();
  for (const Value side : sides.drop_front())
    result = apply(function, {result, side}, range);
  return result;
}

Value MatrixAlgebra::triangle(Value matrix, bool isLower, double diagonal, SMRange range) {
  // No matrix has more diagonals.
  const auto number = static_cast<int64_t>(std::clamp(diagonal, -0x1p60, 0x1p60));
  const mlir::Value input = builder.asMatrix(matrix);
  const Value result = builder.make<algebra::TriangleOp>(matrix.shape(), range, input.getType(),
                                                         input, !isLower, number);
  if (isLower ? diagonal > 0 : diagonal < 0)
    return result;
  return builder.assume(result, isLower ? algebra::Property::LowerTriangular
                                        : algebra::Property::UpperTriangular);
}

Value MatrixAlgebra::multiplyElements(Value left, Value right) {
  if (!left || !right)
    return {};
  const SMRange range = span({left, right});
  if (right.shape().rank() == 0)
    return scale(right, left).at(range);
  if (left.shape().rank() == 0)
    return scale(left, right).at(range);
  return apply(Function::Multiply, {left, right}, range);
}

Value MatrixAlgebra::divideElements(Value left, Value right) {
  if (!left || !right)
    return {};
  const SMRange range = span({left, right});
  if (right.shape().rank() == 0)
    return scale(reciprocal(right), left).at(range);
  return apply(Function::Divide, {left, right}, range);
}

Value MatrixAlgebra::minimum(Value left, Value right, SMRange range) {
  if (!left || !right || !requireOneShape("min", left, right))
    return {};
  return negate(apply(Function::Max, {negate(left), negate(right)}, range));
}

Value MatrixAlgebra::elementPower(Value base, Value power, SMRange range) {
  if (!base || !power || !requireOneShape(".^", base, power))
    return {};
  if (power.getNumber() == 0.5)
    return apply(Function::Sqrt, base, range);
  const std::optional<int> whole = getSmallWholeNumber(power);
  if (!whole)
    return apply(Function::Power, {base, power}, range);
  const int exponent = *whole;
  if (exponent == 0)
    return fill(builder.number(1, range), base.shape());
  Value result = base;
  for (int i = 1; i < std::abs(exponent); ++i)
    result = multiplyElements(result, base);
  if (exponent < 0)
    result = divideElements(builder.number(1, range), result);
  return result.at(range);
}

std::vector<StringRef> MatrixAlgebra::getFunctionNames() {
  return {"inv", "trans", "pinv", "trace", "logdet", "diag", "dense"};
}

Value MatrixAlgebra::call(StringRef function, Value argument, SMRange range) {
  if (!argument)
    return {};
  const Shape &shape = argument.shape();
  const mlir::Type scalar = builder.getElementType();
  if (shape.rank() == 0 && llvm::is_contained({"dense", "diag", "trans"}, function))
    return argument.at(range);
  if (function == "norm")
    return shape.rank() == 0
               ? apply(Function::Abs, argument, range)
               : builder.make<algebra::NormOp>({}, range, scalar, builder.asTensor(argument));
  if (function == "dense") {
    const mlir::Type type = builder.getResultType(shape);
    return builder.make<algebra::DenseOp>(shape, range, type, builder.convert(argument, type));
  }
  if (function == "diag")
    return diag(argument, range);
  if (function == "trans" || function == "pinv") {
    if (!require(shape.rank() <= 2, function, "a matrix or a vector", argument))
      return {};
    return function == "trans" ? builder.transpose(argument, range)
                               : builder.make<algebra::PseudoinverseOp>(shape.transposed(), range,
                                                                        builder.asTensor(argument));
  }
  if (!require(shape.isSquare(), function, "a square matrix", argument))
    return {};
  if (function == "inv")
    return inverse(argument, range);
  const mlir::Value matrix = builder.asMatrix(argument);
  return function == "trace" ? builder.make<algebra::TraceOp>({}, range, scalar, matrix)
                             : builder.make<algebra::LogdetOp>({}, range, scalar, matrix);
}

Value MatrixAlgebra::determinantSign(Value matrix, SMRange range) {
  if (!matrix || !require(matrix.shape().isSquare(), "det", "a square matrix", matrix))
    return {};
  return builder.make<algebra::DetSignOp>({}, range, builder.getElementType(),
                                          builder.asMatrix(matrix));
}

/// The root of the sign is 1 or NaN, so its logarithm adds 0 or NaN.
Value MatrixAlgebra::logDeterminant(Value matrix, SMRange range) {
  const Value sign = determinantSign(matrix, range);
  if (!sign)
    return {};
  const Value magnitude = call("logdet", matrix, range);
  return sum({magnitude, call("logdet", apply(Function::Sqrt, sign, range), range)}, range);
}

Value MatrixAlgebra::diag(Value argument, SMRange range) {
  const Shape &shape = argument.shape();
  if (shape.rank() == 2 && shape.isSquare())
    return builder.make<algebra::DiagonalOp>({{shape.rowCount()}}, range,
                                             builder.getArrayType(shape.rowCount()),
                                             builder.asMatrix(argument));
  const bool isVector =
      shape.rank() <= 2 && (shape.rowCount().isOne() || shape.columnCount().isOne());
  if (!require(isVector, "diag", "a vector or a square matrix", argument))
    return {};
  const Extent length = shape.columnCount().isOne() ? shape.rowCount() : shape.columnCount();
  const Shape square{{length, length}};
  const mlir::Value vector = builder.asArray(builder.recast(argument, {{length}}));
  return builder.make<algebra::DiagonalMatrixOp>(square, range, builder.getMatrixType(square),
                                                 vector);
}

} // namespace texc::frontend
