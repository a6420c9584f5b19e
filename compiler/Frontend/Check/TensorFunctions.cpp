#include "compiler/Frontend/Check/TensorFunctions.h"

#include "compiler/Frontend/Limits.h"
#include "dialects/Algebra/NameIndex.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace texc::frontend {
namespace {

using algebra::IndexNames;

/// States a function as one einsum.
class Product {
public:
  Product(MatrixAlgebra &algebra, const Call &call)
      : builder(algebra.getBuilder()), range(call.range) {}

  IndexNames addIndices(llvm::ArrayRef<Extent> more) {
    IndexNames names;
    for (const Extent &extent : more) {
      names.push_back(algebra::nameIndex(extents.size()));
      extents[names.back()] = extent;
    }
    return names;
  }

  /// `names` has an index for each extent of `factor`.
  void multiply(Value factor, const IndexNames &names) {
    factors.push_back(builder.recast(factor, {factor.shape().extents}));
    indices.push_back(names);
  }

  /// Multiplies by `factor` with indices of its own, and returns them.
  IndexNames multiply(Value factor) {
    multiply(factor, addIndices(factor.shape().extents));
    return indices.back();
  }

  /// Sums over the indices that `result` lacks.
  Value finish(const IndexNames &result) {
    Shape shape;
    for (const std::string &name : result)
      shape.extents.push_back(extents.at(name));
    return builder.einsum(factors, indices, result, shape, range);
  }

  /// The matrix whose rows and columns are numbered by these indices, the first running fastest.
  Value finish(const IndexNames &rows, const IndexNames &columns) {
    const Value tensor = finish(llvm::to_vector(llvm::concat<const std::string>(rows, columns)));
    const Shape shape = Shape::matrix(merge(rows), merge(columns));
    if (rows.size() <= 1 && columns.size() <= 1)
      return builder.recast(tensor, shape);
    const mlir::Value input = builder.asArray(tensor);
    const Value array = builder.make<algebra::ReshapeOp>({shape.extents}, range,
                                                         builder.getArrayType(shape.extents), input,
                                                         builder.getSizes(shape.extents, range));
    return builder.recast(array, shape);
  }

private:
  std::optional<Extent> merge(const IndexNames &names) const {
    std::optional<Extent> product;
    for (const std::string &name : names)
      product = product ? *product * extents.at(name) : extents.at(name);
    return product;
  }

  IrBuilder &builder;
  SMRange range;
  llvm::StringMap<Extent> extents;
  std::vector<Value> factors;
  std::vector<IndexNames> indices;
};

bool requireMatrices(MatrixAlgebra &algebra, const Call &call) {
  return llvm::all_of(call.arguments, [&](Value argument) {
    return algebra.require(argument.shape().rank() <= 2, call.name, "a matrix or a vector",
                           argument);
  });
}

bool checkRank(MatrixAlgebra &algebra, const Call &call, size_t rank) {
  if (rank > limits::rank)
    algebra.getDiagnostics().error(
        call.range,
        fmt::format("this product has {} indices; the limit is {}", rank, limits::rank));
  return rank <= limits::rank;
}

/// The mode that the call names, counted from 0.
std::optional<size_t> getMode(MatrixAlgebra &algebra, const Call &call) {
  const Value tensor = call.arguments.front();
  const Extent &mode = call.sizes.front();
  if (mode.isRuntime) {
    algebra.getDiagnostics().error(
        call.last, fmt::format("`{}` needs a fixed number here, but `{}` is a run-time size",
                               call.name.str(), mode.name));
    return {};
  }
  if (mode.value >= 1 && std::cmp_less_equal(mode.value, tensor.shape().rank()))
    return mode.value - 1;
  algebra.getDiagnostics().error(call.last,
                                 fmt::format("there is no mode {}: modes count from 1, and {}",
                                             mode.value, tensor.describe()));
  return {};
}

Value kronecker(MatrixAlgebra &algebra, const Call &call) {
  if (!requireMatrices(algebra, call))
    return {};
  // A scalar has no index to merge: it only scales the product of the others.
  if (const auto scalar =
          llvm::find_if(call.arguments, [](Value each) { return each.shape().rank() == 0; });
      scalar != call.arguments.end()) {
    Call others = call;
    others.arguments.erase(others.arguments.begin() + (scalar - call.arguments.begin()));
    const Value rest =
        others.arguments.size() == 1 ? others.arguments.front() : kronecker(algebra, others);
    return rest ? algebra.scale(*scalar, rest) : Value();
  }
  Product product(algebra, call);
  IndexNames rows;
  IndexNames columns;
  for (const Value argument : llvm::reverse(call.arguments)) {
    const IndexNames own = product.multiply(argument);
    if (argument.shape().rows())
      rows.push_back(own.front());
    if (argument.shape().columns())
      columns.push_back(own.back());
  }
  return checkRank(algebra, call, rows.size() + columns.size()) ? product.finish(rows, columns)
                                                                : Value();
}

Value khatriRao(MatrixAlgebra &algebra, const Call &call) {
  if (!requireMatrices(algebra, call))
    return {};
  const Value first = call.arguments.front();
  for (const Value argument : call.arguments)
    if (argument.shape().columnCount() != first.shape().columnCount()) {
      algebra.getDiagnostics()
          .error(argument.range,
                 fmt::format("the factors of `khatri_rao` must have as many columns as each "
                             "other, but {}",
                             argument.describe()))
          .note(first.range, first.describe());
      return {};
    }
  const std::optional<Extent> width = first.shape().columns();
  Product product(algebra, call);
  const IndexNames column = width ? product.addIndices(*width) : IndexNames();
  IndexNames rows;
  for (const Value argument : llvm::reverse(call.arguments)) {
    const std::optional<Extent> height = argument.shape().rows();
    IndexNames own = height ? product.addIndices(*height) : IndexNames();
    rows.append(own);
    own.append(column);
    product.multiply(algebra.getBuilder().recast(argument, Shape::matrix(height, width)), own);
  }
  return checkRank(algebra, call, rows.size() + column.size()) ? product.finish(rows, column)
                                                               : Value();
}

Value outerProduct(MatrixAlgebra &algebra, const Call &call) {
  Product product(algebra, call);
  IndexNames all;
  for (const Value argument : call.arguments)
    all.append(product.multiply(argument));
  return checkRank(algebra, call, all.size()) ? product.finish(all) : Value();
}

Value unfolding(MatrixAlgebra &algebra, const Call &call) {
  const std::optional<size_t> mode = getMode(algebra, call);
  if (!mode)
    return {};
  Product permutation(algebra, call);
  IndexNames others = permutation.multiply(call.arguments.front());
  const IndexNames row{others[*mode]};
  others.erase(others.begin() + *mode);
  return permutation.finish(row, others);
}

Value modeProduct(MatrixAlgebra &algebra, const Call &call) {
  const Value tensor = call.arguments.front();
  const Value matrix = call.arguments.back();
  const std::optional<size_t> mode = getMode(algebra, call);
  if (!mode || !algebra.require(matrix.shape().rank() == 1 || matrix.shape().rank() == 2, call.name,
                                "a matrix or a vector", matrix))
    return {};
  const std::vector<Extent> &extents = matrix.shape().extents;
  const Extent &extent = tensor.shape().extents[*mode];
  if (extents.back() != extent) {
    algebra.getDiagnostics()
        .error(matrix.range,
               fmt::format("mode {} has the extent {}, but {}{}", *mode + 1, extent.str(),
                           matrix.describe(), extents.front() == extent ? "; transpose it" : ""))
        .note(tensor.range, tensor.describe());
    return {};
  }
  Product product(algebra, call);
  IndexNames modes = product.multiply(tensor);
  IndexNames own = product.addIndices(llvm::ArrayRef(extents).drop_back());
  own.push_back(modes[*mode]);
  product.multiply(matrix, own);
  if (own.size() == 2)
    modes[*mode] = own.front();
  else
    modes.erase(modes.begin() + *mode);
  return product.finish(modes);
}

Value columnNorms(MatrixAlgebra &algebra, const Call &call) {
  if (!requireMatrices(algebra, call))
    return {};
  const Value matrix = call.arguments.front();
  if (!matrix.shape().columns())
    return algebra.call("norm", matrix, call.range);
  IrBuilder &builder = algebra.getBuilder();
  const Shape shape{{matrix.shape().columnCount()}};
  if (!matrix.shape().rows())
    return algebra.apply(algebra::Function::Abs, builder.recast(matrix, shape), call.range);
  return builder.make<algebra::ColumnNormsOp>(
      shape, call.range, builder.getArrayType(shape.extents), builder.asArray(matrix), /*mode=*/1);
}

Value leadingVectors(MatrixAlgebra &algebra, const Call &call) {
  const Value matrix = call.arguments.front();
  const size_t rank = matrix.shape().rank();
  if (!algebra.require(rank == 1 || rank == 2, call.name, "a matrix such as `unfold(X, 1)`",
                       matrix))
    return {};
  const Extent rows = matrix.shape().rowCount();
  const Extent &wanted = call.sizes.front();
  if (!rows.isRuntime && !wanted.isRuntime && rows.value < wanted.value) {
    algebra.getDiagnostics().error(call.last, fmt::format("there are no {} vectors to take: {}",
                                                          wanted.value, matrix.describe()));
    return {};
  }
  IrBuilder &builder = algebra.getBuilder();
  const Shape shape{{rows, wanted}};
  const Value vectors = builder.make<algebra::LeadingVectorsOp>(
      shape, call.range, builder.getArrayType(shape.extents),
      matrix.shape().isRow ? builder.asMatrix(matrix) : builder.asArray(matrix), /*mode=*/0,
      /*gram=*/nullptr, wanted.isRuntime ? builder.getSize(wanted, call.range) : nullptr);
  return builder.assume(vectors, algebra::Property::OrthogonalColumns);
}

/// States 1 - |tensor - model| / |tensor| with the difference formed.
Value fit(MatrixAlgebra &algebra, const Call &call) {
  Value tensor = call.arguments.front();
  Value model = call.arguments.back();
  if (!model.shape().conformsTo(tensor.shape())) {
    algebra.getDiagnostics()
        .error(model.range,
               fmt::format("a model must have the shape of its tensor, but {}", model.describe()))
        .note(tensor.range, tensor.describe());
    return {};
  }
  IrBuilder &builder = algebra.getBuilder();
  if (tensor.shape().rank() == 0) {
    tensor = builder.recast(tensor, {{Extent()}});
    model = builder.recast(model, tensor.shape());
  }
  const Value norm = algebra.call("norm", tensor, call.range);
  const Value residual = algebra.sum({tensor, algebra.negate(model)}, call.range);
  const mlir::Value input = builder.store(residual);
  const IndexNames modes = Product(algebra, call).addIndices(residual.shape().extents);
  return builder.make<algebra::FitOp>(
      {}, call.range, builder.getElementType(), input, norm.ir, builder.number(0, call.range).ir,
      builder.getArrayAttr(algebra::getIndexNamesAttr(builder.getContext(), modes)));
}

Value maximum(MatrixAlgebra &algebra, const Call &call) {
  return algebra.apply(algebra::Function::Max, call.arguments, call.range);
}

Value minimum(MatrixAlgebra &algebra, const Call &call) {
  return algebra.minimum(call.arguments.front(), call.arguments.back(), call.range);
}

constexpr TensorFunction functions[] = {
    {"kron", "kron(A, B)", kronecker, 2, false, true},
    {"khatri_rao", "khatri_rao(A, B)", khatriRao, 2, false, true},
    {"outer", "outer(x, y)", outerProduct, 2, false, true},
    {"unfold", "unfold(X, 1)", unfolding, 2, true},
    {"mode_product", "mode_product(X, A, 1)", modeProduct, 3, true},
    {"column_norms", "column_norms(A)", columnNorms, 1},
    {"leading_vectors", "leading_vectors(A, 10)", leadingVectors, 2, true},
    {"fit", "fit(X, model)", fit, 2},
    {"max", "max(A, 0)", maximum, 2},
    {"min", "min(A, 1)", minimum, 2}};

} // namespace

llvm::ArrayRef<TensorFunction> getTensorFunctions() { return functions; }

} // namespace texc::frontend
