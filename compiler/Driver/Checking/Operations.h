// The value of each algebra op in a literal evaluation.
#pragma once

#include "compiler/Driver/Checking/Evaluate.h"
#include "compiler/Driver/Checking/Factorizations.h"
#include "compiler/Driver/Checking/Judge.h"
#include "compiler/Driver/Checking/Literal.h"
#include "compiler/Driver/Checking/MatrixFunctions.h"
#include "compiler/Driver/Checking/Parts.h"
#include "compiler/Driver/Checking/Rounding.h"
#include "compiler/Driver/Support/Library.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Parts.h"
#include "texc/parts.hpp"

namespace texc::driver::literal {

/// Each op has a `compute`. One that rounds passes its result to `rounding`.
template <class T>
class Operations {
protected:
  using Dense = literal::Dense<T>;
  using Results = std::vector<Dense>;
  using Factors = std::vector<const Dense *>;

  Operations(const LiteralInputs &inputs, unsigned sample) : inputs(inputs), rounding(sample) {}

  const Dense &get(mlir::Value value) const { return values.at(value); }

  /// `value` itself, and not a copy, if `reader` reads it once and is the last to.
  Dense take(mlir::Value value, mlir::Operation *reader) {
    mlir::Block *block = reader->getBlock();
    const bool isLast = value.getParentBlock() == block &&
                        llvm::count(reader->getOperands(), value) == 1 &&
                        llvm::none_of(value.getUsers(), [&](mlir::Operation *user) {
                          return reader->isBeforeInBlock(block->findAncestorOpInBlock(*user));
                        });
    if (isLast)
      return std::move(values.find(value)->second);
    return get(value);
  }

  Factors getAll(mlir::ValueRange range) const {
    Factors factors;
    for (const mlir::Value value : range)
      factors.push_back(&get(value));
    return factors;
  }

  std::vector<Index> getExtents(mlir::Value value, mlir::ValueRange dynamic) const {
    std::vector<Index> extents;
    auto next = dynamic.begin();
    for (const int64_t extent : llvm::cast<mlir::RankedTensorType>(value.getType()).getShape())
      extents.push_back(mlir::ShapedType::isDynamic(extent) ? sizes.at(*next++) : extent);
    return extents;
  }

  /// A matrix with `element(i, j)` in its band and zeros elsewhere.
  template <class Element>
  static Dense makeMatrix(Index rows, Index columns, Band band, const Element &element) {
    Dense matrix({rows, columns});
    for (Index j = 0; j < columns; ++j)
      for (Index i = std::max<Index>(0, j - band.upper); i < std::min(rows, j + band.lower + 1);
           ++i)
        matrix(i, j) = element(i, j);
    return matrix;
  }

  /// `apply` of the elements at each position. `right` may be a scalar.
  template <class Apply>
  static Dense combine(Dense left, const Dense &right, const Apply &apply) {
    for (Index i = 0; i < left.size(); ++i)
      left.elements[i] = apply(left.elements[i], right.elements[right.extents.empty() ? 0 : i]);
    return left;
  }

  // Operations without rounding.

  Dense compute(algebra::AssumeOp op) { return get(op.getInput()); }
  Dense compute(algebra::DenseOp op) { return get(op.getInput()); }
  Dense compute(algebra::SparseOp op) { return get(op.getInput()); }
  Dense compute(algebra::TransposeOp op) { return literal::transpose(get(op.getInput())); }
  Dense compute(algebra::ZeroOp op) { return Dense(getExtents(op, op.getSizes())); }

  Dense compute(algebra::IdentityOp op) {
    const std::vector<Index> extents = getExtents(op, op.getSizes());
    return makeMatrix(extents[0], extents[1], {0, 0}, [](Index, Index) { return 1; });
  }

  Dense compute(algebra::ReshapeOp op) {
    Dense result(getExtents(op, op.getSizes()));
    if (result.size() != get(op.getInput()).size())
      throw Error("the number of elements changes");
    result.elements = get(op.getInput()).elements;
    return result;
  }

  Dense compute(algebra::DiagonalOp op) {
    const Dense &matrix = get(op.getInput());
    return makeMatrix(matrix.rows(), 1, {}, [&](Index i, Index) { return matrix(i, i); });
  }

  Dense compute(algebra::DiagonalMatrixOp op) {
    const Dense &vector = get(op.getInput());
    return makeMatrix(vector.size(), vector.size(), {0, 0},
                      [&](Index i, Index) { return vector.elements[i]; });
  }

  Dense compute(algebra::BandMatrixOp op) {
    const Dense &bands = get(op.getInput());
    const Band band{static_cast<Index>(op.getLower()), static_cast<Index>(op.getUpper())};
    return makeMatrix(bands.columns(), bands.columns(), band,
                      [&](Index i, Index j) { return bands(band.upper + i - j, j); });
  }

  Dense compute(algebra::PatternOp op) {
    return combine(get(op.getInput()), Dense::scalar(0), std::not_equal_to());
  }

  Dense compute(algebra::PositionsOp op) {
    return makeMatrix(getExtents(op, op.getSizes())[0], 1, {},
                      [](Index i, Index) { return static_cast<T>(i + 1); });
  }

  // Parts.

  Index getNumber(mlir::OpFoldResult number) const {
    const auto value = llvm::dyn_cast<mlir::Value>(number);
    return value ? sizes.at(value)
                 : llvm::cast<mlir::IntegerAttr>(llvm::cast<mlir::Attribute>(number)).getInt();
  }

  template <class Op>
  Part locate(Op op, mlir::Value value) const {
    Part part{getExtents(value, op.getSizes())};
    Index stride = 1;
    for (const auto &[given, extent] :
         llvm::zip_equal(algebra::getSpans(op, value.getType()), get(op.getInput()).extents)) {
      const auto &[offset, count, step] = given;
      const Span span{sizes.at(offset), getNumber(count), std::max<Index>(step, 1)};
      testSpan(op.getLabelAttr().data(), span, extent).orThrow();
      part.start += span.first * stride;
      if (step > 0)
        part.strides.push_back(step * stride);
      stride *= extent;
    }
    return part;
  }

  Dense compute(algebra::SliceOp op) {
    const Part part = locate(op, op);
    const Dense &whole = get(op.getInput());
    Dense result(part.extents);
    part.forEach([&](Index i, Index offset) { result.elements[i] = whole.elements[offset]; });
    return result;
  }

  Dense compute(algebra::UpdateOp op) {
    const Part part = locate(op, op.getPart());
    // A loop that fills an array must not copy it in each pass.
    Dense whole = take(op.getInput(), op);
    const Dense &given = get(op.getPart());
    part.forEach([&](Index i, Index offset) { whole.elements[offset] = given.elements[i]; });
    return whole;
  }

  Dense compute(algebra::TriangleOp op) {
    const Dense &matrix = get(op.getInput());
    return makeMatrix(matrix.rows(), matrix.columns(), {}, [&](Index i, Index j) {
      return (op.getUpper() ? j - i >= op.getDiagonal() : j - i <= op.getDiagonal()) ? matrix(i, j)
                                                                                     : 0;
    });
  }

  Dense compute(algebra::BlocksOp op) {
    Dense whole(getExtents(op, op.getSizes()));
    Index top = 0;
    for (const size_t row : llvm::seq(op.getRows())) {
      Index left = 0;
      for (const size_t column : llvm::seq<size_t>(op.getColumns())) {
        const Dense &block = get(op.getBlock(row, column));
        for (Index j = 0; j < block.columns(); ++j)
          for (Index i = 0; i < block.rows(); ++i)
            whole(top + i, left + j) = block(i, j);
        left += block.columns();
      }
      top += get(op.getBlock(row, 0)).rows();
    }
    return whole;
  }

  // Operations on elements.

  Dense compute(algebra::ReduceOp op) {
    const algebra::Function &applied = *algebra::findFunction(op.getFunctionName());
    const Dense input = applied == algebra::Function::Max ? get(op.getInput())
                                                          : rounding.ofElements(get(op.getInput()));
    std::vector<Index> extents;
    std::vector<Index> strides(input.extents.size());
    Index stride = 1;
    for (const int64_t dimension : op.getKept()) {
      extents.push_back(input.extents[dimension]);
      strides[dimension] = std::exchange(stride, stride * extents.back());
    }
    Dense result(extents);
    std::ranges::fill(result.elements, static_cast<T>(algebra::getNeutralElement(applied)));
    literal::forEachOffset(input.extents, strides, 0, [&](Index i, Index offset) {
      result.elements[offset] = applied.evaluate(result.elements[offset], input.elements[i]);
    });
    return result;
  }

  Dense compute(algebra::ScaleOp op) {
    const Dense &factor = get(op.getFactor());
    Dense result = combine(get(op.getInput()), factor, std::multiplies());
    // A subtraction is a sum with a factor of -1, and that is exact by more than luck.
    if (std::abs(factor.elements[0]) == 1)
      return result;
    return rounding.ofElements(std::move(result));
  }

  Dense compute(algebra::SumOp op) {
    Dense sum = get(op.getTerms().front());
    for (const mlir::Value term : op.getTerms().drop_front())
      sum = rounding.ofElements(combine(std::move(sum), get(term), std::plus()));
    return sum;
  }

  Dense compute(algebra::ElementwiseOp op) {
    const algebra::Function &applied = op.getFunction();
    const Factors arguments = getAll(op.getInputs());
    Dense result = *arguments.front();
    for (Index i = 0; i < result.size(); ++i) {
      std::array<T, 3> x{};
      for (auto [element, argument] : llvm::zip(x, arguments))
        element = argument->elements[argument->extents.empty() ? 0 : i];
      result.elements[i] = applied.evaluate(x[0], x[1], x[2]);
    }
    const bool isExact = applied == algebra::Function::Max || applied == algebra::Function::Where ||
                         applied.isCondition;
    return isExact ? result : rounding.ofElements(std::move(result));
  }

  Dense compute(algebra::NormOp op) {
    return rounding.ofElements(Dense::scalar(literal::norm(get(op.getInput()))));
  }

  Dense compute(algebra::ColumnNormsOp op) {
    const Dense &tensor = get(op.getInput());
    const auto mode = tensor.extents.begin() + op.getMode();
    const Index stride = std::reduce(tensor.extents.begin(), mode, Index{1}, std::multiplies());
    Dense norms({*mode});
    Dense slice({tensor.size() / std::max<Index>(*mode, 1)});
    for (Index j = 0; j < *mode; ++j) {
      for (Index i = 0; i < slice.size(); ++i)
        slice.elements[i] = tensor.elements[(i % stride) + (stride * (j + (i / stride * *mode)))];
      norms.elements[j] = literal::norm(slice);
    }
    return rounding.ofElements(std::move(norms));
  }

  // Sums of products.

  Dense compute(algebra::ProductOp op) {
    if (op.getFactors().size() == 1)
      return get(op.getFactors().front());
    const auto multiply = [](const Factors &factors) {
      Dense product = literal::multiply(*factors[0], *factors[1]);
      for (const Dense *factor : llvm::drop_begin(factors, 2))
        product = literal::multiply(product, *factor);
      return product;
    };
    return rounding.ofProduct(getAll(op.getFactors()), multiply);
  }

  Dense compute(algebra::TraceOp op) {
    return rounding.ofProduct({&get(op.getInput())}, [](const Factors &factors) {
      return literal::einsum<T>({{factors[0], {"i", "i"}}}, {}, {});
    });
  }

  /// `indices` has a list of names for each factor.
  Dense contract(const Factors &factors, llvm::ArrayRef<mlir::Attribute> indices,
                 const algebra::IndexNames &kept, const std::vector<Index> &extents) {
    const auto multiply = [&](const Factors &arrays) {
      std::vector<Indexed<T>> indexed;
      for (const auto [array, list] : llvm::zip_equal(arrays, indices)) {
        const algebra::IndexNames names = algebra::getIndexNames(list);
        indexed.push_back({array, {names.begin(), names.end()}});
      }
      return literal::einsum(indexed, {kept.begin(), kept.end()}, extents);
    };
    const bool onlyMoves =
        factors.size() == 1 &&
        llvm::all_of(algebra::getIndexNames(indices[0]),
                     [&](const std::string &name) { return llvm::is_contained(kept, name); });
    return onlyMoves ? multiply(factors) : rounding.ofProduct(factors, multiply);
  }

  Dense compute(algebra::EinsumOp op) {
    return contract(getAll(op.getInputs()), op.getInputIndices().getValue(), op.getResultNames(),
                    getResultExtents(op));
  }

  Dense compute(algebra::FitOp op) {
    const llvm::ArrayRef<mlir::Attribute> indices = op.getInputIndices().getValue();
    Dense residual = get(op.getInputs().front());
    const llvm::SmallVector<unsigned> bounds = algebra::getTermBounds(op.getInputs().getTypes());
    for (const auto [begin, end] : llvm::zip(bounds, llvm::drop_begin(bounds))) {
      const Dense term = contract(getAll(op.getInputs().slice(begin, end - begin)),
                                  indices.slice(begin, end - begin),
                                  algebra::getIndexNames(indices[0]), residual.extents);
      residual = rounding.ofElements(combine(std::move(residual), term, std::minus()));
    }
    const T distance = literal::norm(residual);
    const Dense error = rounding.ofElements(
        Dense::scalar(distance == 0 ? 0 : distance / get(op.getNorm()).elements[0]));
    return rounding.ofElements(Dense::scalar(1 - error.elements[0]));
  }

  std::vector<Index> getResultExtents(algebra::EinsumOp op) const {
    std::map<std::string, Index> extents;
    for (const auto [position, input] : llvm::enumerate(op.getInputs()))
      for (const auto [name, extent] :
           llvm::zip_equal(op.getInputNames(position), get(input).extents))
        extents[name] = extent;
    std::vector<Index> shape;
    auto broadcastSize = op.getSizes().begin();
    for (const auto [position, name] : llvm::enumerate(op.getResultNames())) {
      const int64_t fixed = llvm::cast<mlir::RankedTensorType>(op.getType()).getDimSize(position);
      shape.push_back(extents.contains(name)               ? extents[name]
                      : mlir::ShapedType::isDynamic(fixed) ? sizes.at(*broadcastSize++)
                                                           : fixed);
    }
    return shape;
  }

  // Factorizations, which are exact for a matrix near the one given.

  /// The formula does not say whether the pivots are sought in columns or in rows.
  Lu<T> factor(const Dense &matrix) {
    return Lu<T>(
        rounding.ofElements(rounding.prefersOtherWay() ? literal::transpose(matrix) : matrix));
  }

  Dense compute(algebra::InverseOp op) {
    const Dense &matrix = get(op.getInput());
    Dense inverse = factor(matrix).invert();
    if (rounding.prefersOtherWay())
      inverse = literal::transpose(inverse);
    noteCondition(matrix, inverse);
    return rounding.ofElements(std::move(inverse));
  }

  Dense compute(algebra::LogdetOp op) {
    const Dense &matrix = get(op.getInput());
    const Lu<T> lu = factor(matrix);
    if (rounding.isPlain())
      noteCondition(matrix, lu.invert());
    return rounding.ofElements(Dense::scalar(lu.logAbsDeterminant()));
  }

  Dense compute(algebra::DetSignOp op) {
    return Dense::scalar(factor(get(op.getInput())).signOfDeterminant());
  }

  Dense compute(algebra::DetOp op) {
    return rounding.ofElements(
        Dense::scalar(literal::determinant(rounding.ofElements(get(op.getInput())))));
  }

  Dense compute(algebra::ExpmOp op) {
    return rounding.ofWhole(literal::exponential(rounding.ofWhole(get(op.getInput()))));
  }

  Dense compute(algebra::SqrtmOp op) {
    const Dense &matrix = get(op.getInput());
    Dense near = rounding.ofWhole(matrix);
    // A symmetric matrix stays so, since it may be singular.
    if (literal::transpose(matrix).elements == matrix.elements)
      near = combine(near, literal::transpose(near), [](T a, T b) { return std::midpoint(a, b); });
    return rounding.ofWhole(literal::squareRoot(near));
  }

  Dense compute(algebra::PseudoinverseOp op) {
    const Dense matrix = rounding.ofWhole(get(op.getInput()));
    const Svd<T> svd(matrix);
    if (svd.values.empty())
      return svd.pseudoinvert(0);
    const auto longest = static_cast<T>(std::max<Index>({matrix.rows(), matrix.columns(), 8}));
    const auto epsilon = static_cast<T>(getEpsilon(inputs.type));
    // A value near the cutoff is as fatal as one near zero is to an inverse.
    const T condition = longest * svd.values.front() / svd.values.back();
    noteCondition(condition, condition);
    return rounding.ofWhole(svd.pseudoinvert(epsilon * longest * svd.values.front()));
  }

  Dense compute(algebra::LeadingVectorsOp op) {
    return rounding.ofWhole(literal::leadingVectors(
        rounding.ofWhole(get(op.getInput())), op.getMode(),
        op.getCount() ? sizes.at(op.getCount()) : op.getType().getDimSize(1)));
  }

  Dense compute(algebra::CholOp op) {
    return literal::cholesky(rounding.ofElements(get(op.getInput())));
  }
  Results compute(algebra::QrOp op) { return literal::qr(rounding.ofWhole(get(op.getInput()))); }
  Results compute(algebra::EighOp op) {
    return literal::eigh(rounding.ofWhole(get(op.getInput())));
  }

  Results compute(algebra::SvdOp op) {
    const Svd<T> svd(rounding.ofWhole(get(op.getInput())));
    Dense singularValues({std::ssize(svd.values)});
    singularValues.elements = svd.values;
    return {svd.u, singularValues, svd.v};
  }

  void noteCondition(const Dense &matrix, const Dense &inverse) {
    if (!rounding.isPlain())
      return;
    T scaled = 0;
    for (Index j = 0; j < matrix.rows(); ++j) {
      T terms = 0;
      for (Index i = 0; i < matrix.rows(); ++i)
        terms += std::abs(inverse(j, i) * matrix(i, j));
      scaled = std::max(scaled, terms);
    }
    noteCondition(literal::norm(matrix) * literal::norm(inverse), scaled);
  }

  void noteCondition(T plain, T scaled) {
    encounters.condition = std::max(encounters.condition, static_cast<double>(plain));
    encounters.scaledCondition = std::max(encounters.scaledCondition, static_cast<double>(scaled));
  }

  const LiteralInputs &inputs;
  Rounding<T> rounding;
  Encounters encounters;
  llvm::DenseMap<mlir::Value, Dense> values;
  /// Conditions are among these, as 0 or 1.
  llvm::DenseMap<mlir::Value, Index> sizes;
};

} // namespace texc::driver::literal
