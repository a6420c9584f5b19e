#include "compiler/Frontend/Check/MatrixAlgebra.h"

#include "compiler/Frontend/Check/Unfoldings.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

using llvm::ArrayRef;
using llvm::StringRef;

namespace texc::frontend {

using Kind = Node::Kind;

bool allPresent(ArrayRef<Value> values) {
  return llvm::all_of(values, [](Value value) { return static_cast<bool>(value); });
}

static SMRange span(ArrayRef<Value> values) {
  return {values.front().range.Start, values.back().range.End};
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

std::string Value::describe() const { return fmt::format("{} is {}", quote(range), shape().str()); }

Value MatrixAlgebra::make(Kind kind, const Shape &shape, SMRange range, ArrayRef<Value> inputs) {
  if (!allPresent(inputs))
    return {};
  if (const Value result = applyToUnfoldings(*this, kind, shape, range, inputs))
    return result;
  Node node{kind, shape, range};
  for (const Value input : inputs)
    node.inputs.push_back(input.node);
  return {program.add(std::move(node)), range};
}

bool MatrixAlgebra::require(bool holds, StringRef operation, StringRef need, Value value) {
  if (!holds)
    diagnostics.error(value.range, fmt::format("`{}` needs {}, but {}", operation.str(), need.str(),
                                               value.describe()));
  return holds;
}

Value MatrixAlgebra::number(double value, SMRange range) {
  return {program.add({.kind = Kind::Number, .shape = {}, .range = range, .number = value}), range};
}

Value MatrixAlgebra::fill(Value scalar, const Shape &shape) {
  if (!scalar || shape.actsAsScalar())
    return recast(scalar, shape);
  if (scalar.node->kind == Kind::Number && scalar.node->number == 0)
    return make(Kind::Zero, shape, scalar.range, {});
  return scale(scalar, make(Kind::Ones, shape, scalar.range, {}));
}

Value MatrixAlgebra::recast(Value value, const Shape &shape) {
  if (!value || value.shape() == shape)
    return value;
  return make(Kind::Recast, shape, value.range, value);
}

Value MatrixAlgebra::negate(Value value) {
  if (value && value.node->kind == Kind::Number)
    return number(-value.node->number, value.range);
  return scale(number(-1, value.range), value);
}

Value MatrixAlgebra::scale(Value scalar, Value value) {
  if (!scalar || !value)
    return {};
  if (scalar.node->kind == Kind::Number && scalar.node->number == 1)
    return value;
  return make(Kind::Scale, value.shape(), value.range, {recast(scalar, {}), value});
}

Value MatrixAlgebra::sum(ArrayRef<Value> terms, SMRange range) {
  if (!allPresent(terms))
    return {};
  const Value first = terms.front();
  for (const Value term : terms) {
    if (term.shape().conformsTo(first.shape()))
      continue;
    const bool shifts = (term.shape().rank() == 0 && first.shape().isSquare()) ||
                        (first.shape().rank() == 0 && term.shape().isSquare());
    diagnostics
        .error(term.range,
               fmt::format("the terms of a sum must have one shape, but {}{}", term.describe(),
                           shifts ? "; to shift a diagonal, use an `IdentityMatrix`" : ""))
        .note(first.range, first.describe());
    return {};
  }
  return terms.size() == 1 ? Value{first.node, range}
                           : make(Kind::Sum, first.shape(), range, terms);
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
  return make(Kind::Product, productShape(factors), span(factors), factors);
}

Value MatrixAlgebra::applyScalars(ArrayRef<Value> scalars, Value value) {
  for (const Value scalar : scalars)
    value = scale(scalar, value);
  return value;
}

Value MatrixAlgebra::applyScalars(ArrayRef<Value> scalars) {
  return applyScalars(scalars.drop_front(), recast(scalars.front(), {}));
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
      scalars = {scale(applyScalars(scalars), recast(scalar, {}))};
    else
      scalars.push_back(scalar);
  };
  bool isDivided = false;
  for (const Value factor : factors) {
    if (factor.shape().rank() == 0) {
      isDivided |= !pending.empty() && factor.node->kind == Kind::Inverse;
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
    result = recast(result, *shape);
  return {result.node, span(factors)};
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
  if (divisor.node->kind == Kind::Number && divisor.node->number == 0) {
    diagnostics.error(divisor.range, "division by zero");
    return {};
  }
  return make(Kind::Inverse, {}, divisor.range, recast(divisor, {}));
}

Value MatrixAlgebra::elementwise(Kind kind, Value left, Value right) {
  if (!left || !right)
    return {};
  const SMRange range = span({left, right});
  if (right.shape().rank() == 0)
    return {scale(kind == Kind::Divide ? reciprocal(right) : right, left).node, range};
  if (left.shape().rank() == 0 && kind == Kind::Multiply)
    return {scale(left, right).node, range};
  if (left.shape().rank() == 0)
    left = fill(left, right.shape());
  if (left.shape().conformsTo(right.shape()))
    return make(kind, left.shape(), range, {left, right});
  diagnostics
      .error(right.range, fmt::format("the operands of `{}` must have one shape, but {}",
                                      kind == Kind::Divide ? "./" : ".*", right.describe()))
      .note(left.range, left.describe());
  return {};
}

Value MatrixAlgebra::extremum(StringRef function, Value left, Value right, SMRange range) {
  if (!left || !right)
    return {};
  if (right.shape().rank() > 0 && left.shape().rank() == 0)
    std::swap(left, right);
  if (right.shape().rank() > 0 && !left.shape().conformsTo(right.shape())) {
    diagnostics
        .error(right.range, fmt::format("the operands of `{}` must have one shape, but {}",
                                        function.str(), right.describe()))
        .note(left.range, left.describe());
    return {};
  }
  if (function == "min")
    return negate(extremum("max", negate(left), negate(right), range));
  return make(Kind::Maximum, left.shape(), range, {left, right});
}

Value MatrixAlgebra::power(Value base, int exponent, SMRange range) {
  if (!base || !require(base.shape().isSquare(), "^", "a square matrix or a scalar", base))
    return {};
  if (exponent == 0)
    return base.shape().rank() == 2 ? make(Kind::Identity, base.shape(), range, {})
                                    : fill(number(1, range), base.shape());
  if (exponent < 0)
    base = make(Kind::Inverse, base.shape(), range, base);
  return {recast(product(std::vector(std::abs(exponent), base)), base.shape()).node, range};
}

Value MatrixAlgebra::elementPower(Value base, int exponent, SMRange range) {
  if (!base)
    return {};
  if (exponent == 0)
    return fill(number(1, range), base.shape());
  Value result = base;
  for (int i = 1; i < std::abs(exponent); ++i)
    result = elementwise(Kind::Multiply, result, base);
  if (exponent < 0)
    result = elementwise(Kind::Divide, number(1, range), result);
  return {result.node, range};
}

std::vector<StringRef> MatrixAlgebra::getFunctionNames() {
  return {"inv", "trans", "pinv", "norm", "trace", "logdet", "diag", "sqrt", "abs", "dense"};
}

Value MatrixAlgebra::call(StringRef function, Value argument, SMRange range) {
  if (!argument)
    return {};
  const Shape &shape = argument.shape();
  if (function == "sqrt" || function == "abs")
    return make(function == "sqrt" ? Kind::Sqrt : Kind::Abs, shape, range, argument);
  if (function == "norm")
    return make(shape.rank() == 0 ? Kind::Abs : Kind::Norm, {}, range, argument);
  if (function == "dense")
    return shape.rank() == 0 ? Value{argument.node, range}
                             : make(Kind::Dense, shape, range, argument);
  if (function == "diag")
    return diag(argument, range);
  if (function == "trans" || function == "pinv") {
    if (!require(shape.rank() <= 2, function, "a matrix or a vector", argument))
      return {};
    if (function == "trans" && shape.rank() == 0)
      return {argument.node, range};
    return make(function == "trans" ? Kind::Transpose : Kind::Pseudoinverse, shape.transposed(),
                range, argument);
  }
  if (!require(shape.isSquare(), function, "a square matrix", argument))
    return {};
  if (function == "inv")
    return make(Kind::Inverse, shape, range, argument);
  return make(function == "trace" ? Kind::Trace : Kind::Logdet, {}, range, argument);
}

/// The root of the sign is 1 or NaN, so its logarithm adds 0 or NaN.
Value MatrixAlgebra::logDeterminant(Value matrix, SMRange range) {
  if (!matrix || !require(matrix.shape().isSquare(), "det", "a square matrix", matrix))
    return {};
  const Value magnitude = call("logdet", matrix, range);
  const Value root = call("sqrt", make(Kind::DetSign, {}, range, matrix), range);
  return sum({magnitude, call("logdet", root, range)}, range);
}

Value MatrixAlgebra::diag(Value argument, SMRange range) {
  const Shape &shape = argument.shape();
  if (shape.rank() == 0)
    return {argument.node, range};
  if (shape.rank() == 2 && shape.isSquare())
    return make(Kind::Diagonal, {{shape.rowCount()}}, range, argument);
  const bool isVector =
      shape.rank() <= 2 && (shape.rowCount().isOne() || shape.columnCount().isOne());
  if (!require(isVector, "diag", "a vector or a square matrix", argument))
    return {};
  const Extent length = shape.columnCount().isOne() ? shape.rowCount() : shape.columnCount();
  return make(Kind::DiagonalMatrix, {{length, length}}, range, recast(argument, {{length}}));
}

} // namespace texc::frontend
