#include "compiler/Frontend/Check/TensorFunctions.h"

#include "compiler/Frontend/Check/Fit.h"
#include "compiler/Frontend/Check/Unfoldings.h"
#include "compiler/Frontend/Limits.h"

#include "llvm/ADT/STLExtras.h"

#include <fmt/format.h>

namespace texc::frontend {
namespace {

using Kind = Node::Kind;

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
  if (call.size.value >= 1 && std::cmp_less_equal(call.size.value, tensor.shape().rank()))
    return call.size.value - 1;
  algebra.getDiagnostics().error(call.last,
                                 fmt::format("there is no mode {}: modes count from 1, and {}",
                                             call.size.value, tensor.describe()));
  return {};
}

Value kronecker(MatrixAlgebra &algebra, const Call &call) {
  if (!requireMatrices(algebra, call))
    return {};
  Contraction product(algebra, call.range);
  Subscripts rows;
  Subscripts columns;
  for (const Value argument : llvm::reverse(call.arguments)) {
    const Unfolding factor = asUnfolding(algebra, argument);
    const Subscripts ownRows = product.addIndices(factor.rows);
    const Subscripts ownColumns = product.addIndices(factor.columns);
    product.multiply(factor.tensor, concatenate(ownRows, ownColumns));
    llvm::append_range(rows, ownRows);
    llvm::append_range(columns, ownColumns);
  }
  if (!checkRank(algebra, call, rows.size() + columns.size()))
    return {};
  return unfold(algebra, product.finish(concatenate(rows, columns)), rows.size());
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
  Contraction product(algebra, call.range);
  const Subscripts column = width ? product.addIndices(*width) : Subscripts();
  Subscripts rows;
  for (const Value argument : llvm::reverse(call.arguments)) {
    const Shape shape = Shape::matrix(argument.shape().rows(), width);
    Unfolding factor = asUnfolding(algebra, algebra.recast(argument, shape));
    if (factor.columns.size() > 1)
      factor = asUnfolding(algebra, algebra.add({Kind::Fold, shape, call.range, {argument.node}}));
    const Subscripts ownRows = product.addIndices(factor.rows);
    product.multiply(factor.tensor, concatenate(ownRows, column));
    llvm::append_range(rows, ownRows);
  }
  if (!checkRank(algebra, call, rows.size() + column.size()))
    return {};
  return unfold(algebra, product.finish(concatenate(rows, column)), rows.size());
}

Value outerProduct(MatrixAlgebra &algebra, const Call &call) {
  Contraction product(algebra, call.range);
  Subscripts all;
  for (const Value argument : call.arguments) {
    const Subscripts own = product.addIndices(argument.shape().extents);
    product.multiply(argument, own);
    llvm::append_range(all, own);
  }
  return checkRank(algebra, call, all.size()) ? product.finish(all) : Value();
}

Value unfolding(MatrixAlgebra &algebra, const Call &call) {
  const std::optional<size_t> mode = getMode(algebra, call);
  if (!mode)
    return {};
  Contraction permutation(algebra, call.range);
  Subscripts modes = permutation.addIndices(call.arguments.front().shape().extents);
  permutation.multiply(call.arguments.front(), modes);
  llvm::erase(modes, *mode);
  return unfold(algebra, permutation.finish(concatenate({*mode}, modes)), 1);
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
  Contraction product(algebra, call.range);
  const Subscripts modes = product.addIndices(tensor.shape().extents);
  const Subscripts added = product.addIndices(llvm::ArrayRef(extents).drop_back());
  product.multiply(tensor, modes);
  product.multiply(matrix, concatenate(added, {*mode}));
  Subscripts result;
  for (const size_t index : modes)
    llvm::append_range(result, index == *mode ? added : Subscripts{index});
  return product.finish(result);
}

/// Whether each slice of `tensor` along its last mode is an outer product of slices of its factors,
/// as the columns of a Khatri-Rao product are.
bool hasOuterProductSlices(const Node &tensor) {
  if (tensor.kind != Kind::Einsum || tensor.inputs.size() < 2)
    return false;
  const IndexList &result = tensor.indices.back();
  IndexList read;
  for (const IndexList &names : llvm::drop_end(tensor.indices)) {
    if (names.size() < 2 || names.back() != result.back())
      return false;
    llvm::append_range(read, llvm::drop_end(names));
  }
  return std::ranges::is_permutation(read, llvm::drop_end(result));
}

/// The norms of the slices along the last mode.
Value sliceNorms(MatrixAlgebra &algebra, const Node &tensor, SMRange range) {
  if (!hasOuterProductSlices(tensor))
    return algebra.add({.kind = Kind::ColumnNorms,
                        .shape = {{tensor.shape.extents.back()}},
                        .range = range,
                        .inputs = {&tensor},
                        .mode = tensor.shape.rank() - 1});
  Value product;
  for (const Node *factor : tensor.inputs) {
    const Value norms = sliceNorms(algebra, *factor, range);
    product =
        product ? algebra.make(Kind::Multiply, norms.shape(), range, {product, norms}) : norms;
  }
  return product;
}

Value columnNorms(MatrixAlgebra &algebra, const Call &call) {
  if (!requireMatrices(algebra, call))
    return {};
  const Value matrix = call.arguments.front();
  if (!matrix.shape().columns())
    return algebra.call("norm", matrix, call.range);
  const Unfolding unfolding = asUnfolding(algebra, matrix);
  if (unfolding.rows.empty() && unfolding.columns.size() == 1)
    return algebra.call("abs", unfolding.tensor, call.range);
  const Shape shape{{matrix.shape().rowCount(), matrix.shape().columnCount()}};
  const Value tensor =
      unfolding.columns.size() == 1 ? unfolding.tensor : algebra.recast(matrix, shape);
  return sliceNorms(algebra, *tensor.node, call.range);
}

Value leadingVectors(MatrixAlgebra &algebra, const Call &call) {
  const Value matrix = call.arguments.front();
  const size_t rank = matrix.shape().rank();
  if (!algebra.require(rank == 1 || rank == 2, call.name, "a matrix such as `unfold(X, 1)`",
                       matrix))
    return {};
  const Extent rows = matrix.shape().rowCount();
  if (!rows.isRuntime && rows.value < call.size.value) {
    algebra.getDiagnostics().error(call.last, fmt::format("there are no {} vectors to take: {}",
                                                          call.size.value, matrix.describe()));
    return {};
  }
  const Unfolding unfolding = asUnfolding(algebra, matrix);
  const Value tensor = unfolding.rows.size() == 1
                           ? unfolding.tensor
                           : algebra.recast(matrix, {{rows, matrix.shape().columnCount()}});
  const Shape shape{{rows, call.size}};
  const Value vectors = algebra.add({Kind::LeadingVectors, shape, call.range, {tensor.node}});
  return algebra.add({.kind = Kind::Assume,
                      .shape = shape,
                      .range = call.range,
                      .inputs = {vectors.node},
                      .facts = {{"orthogonal_columns"}}});
}

Value fit(MatrixAlgebra &algebra, const Call &call) {
  const Value tensor = call.arguments.front();
  const Value model = call.arguments.back();
  if (!model.shape().conformsTo(tensor.shape())) {
    algebra.getDiagnostics()
        .error(model.range,
               fmt::format("a model must have the shape of its tensor, but {}", model.describe()))
        .note(tensor.range, tensor.describe());
    return {};
  }
  return makeFit(algebra, tensor, model, call.range);
}

Value extremum(MatrixAlgebra &algebra, const Call &call) {
  return algebra.extremum(call.name, call.arguments.front(), call.arguments.back(), call.range);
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
    {"max", "max(A, 0)", extremum, 2},
    {"min", "min(A, 1)", extremum, 2}};

} // namespace

llvm::ArrayRef<TensorFunction> getTensorFunctions() { return functions; }

bool endsInSize(llvm::StringRef function) {
  return llvm::any_of(functions, [&](const TensorFunction &known) {
    return known.name == function && known.endsInSize;
  });
}

} // namespace texc::frontend
