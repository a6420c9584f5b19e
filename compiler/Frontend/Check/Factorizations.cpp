#include "compiler/Frontend/Check/Factorizations.h"

#include "compiler/Frontend/Check/Parts.h"
#include "compiler/Frontend/Check/Reductions.h"

#include "llvm/ADT/StringSwitch.h"

#include <fmt/format.h>

using texc::algebra::Property;

namespace texc::frontend {
namespace {

class Factorizer {
public:
  Factorizer(MatrixAlgebra &algebra, SMRange range)
      : algebra(algebra), builder(algebra.getBuilder()), range(range) {}

  /// The diagonal of R is not negative.
  std::vector<Value> qr(Value matrix) {
    const auto [rows, columns] = getSides(matrix);
    const bool isWide = !requireTall(matrix, "qr");
    const Extent order = isWide ? rows : columns;
    const Value tall = isWide ? takeLeading(matrix, {rows, rows}) : matrix;
    auto [q, r] = create<algebra::QrOp>(tall, std::array{Shape{{rows, order}}, square(order)});
    const Value signs = algebra.call("diag", signsOf(algebra.call("diag", r, range)), range);
    q = builder.assume(algebra.product({q, signs}), Property::OrthogonalColumns);
    if (!isWide)
      return {q, builder.assume(algebra.product({signs, r}), Property::UpperTriangular)};
    const Value whole = algebra.product({builder.transpose(q, range), matrix});
    return {q, algebra.triangle(whole, /*isLower=*/false, /*diagonal=*/0, range)};
  }

  std::vector<Value> eigh(Value matrix) {
    const Extent order = matrix.shape().rowCount();
    const auto [w, z] = create<algebra::EighOp>(builder.assume(matrix, Property::Symmetric),
                                                std::array{Shape{{order}}, square(order)});
    return {w, builder.assume(algebra.product({z, findSigns(z)}), Property::Orthogonal)};
  }

  std::vector<Value> svd(Value matrix, const Extent *wanted) {
    const bool isWide = !requireTall(matrix, "svd");
    std::array factors = decompose(isWide ? builder.transpose(matrix, range) : matrix);
    auto &[u, s, v] = factors;
    if (isWide)
      std::swap(u, v);
    if (wanted)
      for (Value &factor : factors) {
        std::vector<Extent> extents = factor.shape().extents;
        extents.back() = *wanted;
        factor = takeLeading(factor, extents);
      }
    const Value signs = findSigns(u);
    return {builder.assume(algebra.product({u, signs}), Property::OrthogonalColumns), s,
            builder.assume(algebra.product({v, signs}), Property::OrthogonalColumns)};
  }

  /// The kernel takes a wide matrix too, and then adds zeros to the values.
  std::array<Value, 3> decompose(Value tall) {
    const auto [rows, columns] = getSides(tall);
    return create<algebra::SvdOp>(
        tall, std::array{Shape{{rows, columns}}, Shape{{columns}}, square(columns)});
  }

private:
  static Shape square(const Extent &order) { return {{order, order}}; }

  static std::pair<Extent, Extent> getSides(Value matrix) {
    return {matrix.shape().rowCount(), matrix.shape().columnCount()};
  }

  template <class Op, size_t Count>
  std::array<Value, Count> create(Value matrix, const std::array<Shape, Count> &shapes) {
    const auto types = llvm::map_to_vector(
        shapes, [&](const Shape &shape) { return builder.getArrayType(shape.extents); });
    const mlir::Value input = builder.asMatrix(matrix);
    mlir::Operation *op =
        Op::create(builder, builder.locate(range), types, mlir::ValueRange(input));
    std::array<Value, Count> values;
    for (auto [value, result, shape] : llvm::zip_equal(values, op->getResults(), shapes))
      value = builder.wrap(result, shape, range);
    return values;
  }

  /// Whether it has at least as many rows as columns. The shapes of the factors depend on that, so
  /// run-time sizes must keep to the side that their estimates are on.
  bool requireTall(Value matrix, llvm::StringRef function) {
    auto [larger, smaller] = getSides(matrix);
    const Extent excess = larger - smaller;
    if (excess.value < 0)
      std::swap(larger, smaller);
    if (excess.isRuntime)
      builder.require(smaller, larger,
                      fmt::format("{} was compiled for {} <= {}, as the estimates have it",
                                  function.str(), smaller.str(), larger.str()),
                      range);
    return excess.value >= 0;
  }

  Value takeLeading(Value array, const std::vector<Extent> &extents) {
    Region region{.shape = {extents}, .label = "factor[leading]", .range = range};
    for (const Extent &extent : extents)
      region.spans.push_back({Extent{0}, extent});
    return takePart(builder, array, region);
  }

  Value signsOf(Value vector) {
    const auto number = [&](double value) { return builder.number(value, range); };
    return algebra.apply(algebra::Function::Where,
                         {algebra.compare("<", {vector, number(0)}, range), number(-1), number(1)},
                         range);
  }

  /// The diagonal matrix that makes the largest element of each column positive.
  Value findSigns(Value vectors) {
    const Value balance = algebra.sum(
        {reduce(algebra, "max", vectors, {1}, range), reduce(algebra, "min", vectors, {1}, range)},
        range);
    return algebra.call("diag", signsOf(balance), range);
  }

  MatrixAlgebra &algebra;
  IrBuilder &builder;
  SMRange range;
};

} // namespace

size_t countFactors(llvm::StringRef function) {
  return llvm::StringSwitch<size_t>(function).Cases({"qr", "eigh"}, 2).Case("svd", 3).Default(0);
}

std::vector<Value> factorize(MatrixAlgebra &algebra, const Call &call) {
  Value matrix = call.arguments.front();
  const Shape shape = matrix.shape();
  if (call.name == "eigh" ? !algebra.require(shape.isSquare(), call.name, "a square matrix", matrix)
                          : !algebra.require(shape.rank() <= 2, call.name, "a matrix", matrix))
    return {};
  matrix = algebra.getBuilder().recast(matrix, {{shape.rowCount(), shape.columnCount()}});
  const Extent *wanted = call.sizes.empty() ? nullptr : &call.sizes.front();
  if (wanted && llvm::any_of(matrix.shape().extents, [&](const Extent &side) {
        return !(side - *wanted).isRuntime && (side - *wanted).value < 0;
      })) {
    algebra.getDiagnostics().error(call.last,
                                   fmt::format("there are no {} singular values to take: {}",
                                               wanted->str(), matrix.describe()));
    return {};
  }
  Factorizer factorizer(algebra, call.range);
  if (call.name == "svd")
    return factorizer.svd(matrix, wanted);
  return call.name == "qr" ? factorizer.qr(matrix) : factorizer.eigh(matrix);
}

Value spectralNorm(MatrixAlgebra &algebra, Value matrix, SMRange range) {
  IrBuilder &builder = algebra.getBuilder();
  if (matrix.shape().rowCount().value < matrix.shape().columnCount().value)
    matrix = builder.transpose(matrix, range);
  return reduce(algebra, "max", Factorizer(algebra, range).decompose(matrix)[1], {}, range);
}

} // namespace texc::frontend
