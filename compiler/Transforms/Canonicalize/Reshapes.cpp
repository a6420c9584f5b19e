// Moves ops from a reshape to the tensor that it reshapes.
#include "compiler/Analysis/Factors.h"
#include "compiler/Transforms/Canonicalize/EinsumBuilder.h"
#include "compiler/Transforms/Canonicalize/Patterns.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {
namespace {

/// The transpose of an unfolding is the unfolding of a permutation.
///
/// Always safe: it only moves elements.
struct TransposeUnfolding : ShapedPattern<TransposeOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(TransposeOp op, PatternRewriter &rewriter) const override {
    const std::optional<Unfolding> matrix = shapes.matchUnfolding(op.getInput());
    if (!matrix)
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    EinsumBuilder permutation(builder);
    const Subscripts rows = permutation.addIndices(matrix->rows);
    const Subscripts columns = permutation.addIndices(matrix->columns);
    permutation.multiply(matrix->tensor, concatenate(rows, columns));
    builder.replaceWith(
        builder.reshape(permutation.finish(concatenate(columns, rows)), shapes.getExtents(op)));
    return success();
  }
};

/// The inverse of a Kronecker product of square matrices is the product of their inverses.
///
/// Always safe: in the error bound the factors' condition numbers add, where they would multiply.
struct InvertKroneckerProduct : ShapedPattern<InverseOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(InverseOp op, PatternRewriter &rewriter) const override {
    const std::optional<Unfolding> matrix = shapes.matchUnfolding(op.getInput());
    if (!matrix)
      return failure();
    auto scale = matrix->tensor.getDefiningOp<ScaleOp>();
    auto product = (scale ? scale.getInput() : matrix->tensor).getDefiningOp<EinsumOp>();
    if (!product || !isKroneckerProductOfSquares(product))
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    SmallVector<Value> inverses(product.getInputs());
    if (scale)
      inverses.front() = builder.scale(scale.getFactor(), inverses.front());
    for (Value &factor : inverses)
      factor = builder.create<InverseOp>(shapes.getExtents(factor), factor);
    const Value tensor =
        builder.create<EinsumOp>(shapes.getExtents(product), inverses, ValueRange(),
                                 product.getInputIndices(), product.getResultIndices());
    builder.replaceWith(builder.reshape(tensor, shapes.getExtents(op)));
    return success();
  }

  /// Whether each mode in the first half and its counterpart in the second are the indices of one
  /// factor, in either order.
  bool isKroneckerProductOfSquares(EinsumOp product) const {
    const size_t count = product.getInputs().size();
    const IndexNames result = product.getResultNames();
    const Extents extents = shapes.getExtents(product);
    return result.size() == 2 * count && llvm::all_of(llvm::seq(count), [&](size_t mode) {
             const IndexNames pair{result[mode], result[count + mode]};
             return extents[mode] == extents[count + mode] &&
                    llvm::any_of(product.getInputIndices(), [&](Attribute names) {
                      return std::ranges::is_permutation(getIndexNames(names), pair);
                    });
           });
  }
};

/// Whether `tensor` is a sparse operand, or a multiple or a permutation of one.
bool isSparseOperand(Value tensor) {
  return isStoredSparse(lookThroughStorageCast(analysis::lookThroughViews(tensor)).getType());
}

/// An op that treats all elements alike is applied before its operands are reshaped.
///
/// Always safe: the elements and their operations are the same in another shape.
template <typename Op>
struct ApplyBeforeReshape : ShapedPattern<Op> {
  using ShapedPattern<Op>::ShapedPattern;

  LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const override {
    Shapes &shapes = this->shapes;
    SmallVector<Value> operands;
    Value model;
    for (const Value operand : op->getOperands()) {
      auto reshape = operand.getDefiningOp<ReshapeOp>();
      operands.push_back(reshape ? reshape.getInput() : operand);
      if (reshape && (!model || isSparseOperand(operands.back())))
        model = operands.back();
    }
    if (!model)
      return failure();
    const Extents extents = shapes.getExtents(model);
    const auto differs = [&](Value operand) {
      return isa<ShapedType>(operand.getType()) && shapes.getExtents(operand) != extents;
    };
    // A sparse tensor cannot be reshaped, so the others are copied to its shape.
    if (llvm::any_of(operands, [&](Value operand) {
          return differs(operand) && (!isSparseOperand(model) || isSparseOperand(operand));
        }))
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    for (Value &operand : operands)
      if (differs(operand))
        operand = builder.reshape(operand, extents);
    const Extents result = shapes.getExtents(op);
    const Value value = builder.create<Op>(result.empty() ? result : extents, ValueRange(operands),
                                           op->getAttrDictionary().getValue());
    builder.replaceWith(result.empty() ? value : builder.reshape(value, result));
    return success();
  }
};

/// The leading vectors of an unfolding along the first mode are those of its tensor.
///
/// Always safe: the op reads the same matrix.
struct TakeLeadingVectorsOfTensor : ShapedPattern<LeadingVectorsOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(LeadingVectorsOp op, PatternRewriter &rewriter) const override {
    auto reshape = op.getInput().getDefiningOp<ReshapeOp>();
    if (!reshape || op.getMode() != 0 ||
        shapes.getRows(reshape) != shapes.getRows(reshape.getInput()))
      return failure();
    rewriter.modifyOpInPlace(op, [&] { op.getInputMutable().assign(reshape.getInput()); });
    return success();
  }
};

/// The columns of an unfolding are the slices of its tensor, and the norm of a column of a
/// Khatri-Rao product is the product of the norms of its factors' columns.
///
/// Always safe: sums of squares and products have no cancellation.
struct TakeNormsOfSlices : ShapedPattern<ColumnNormsOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(ColumnNormsOp op, PatternRewriter &rewriter) const override {
    Value tensor = op.getInput();
    const Extents extents = shapes.getExtents(tensor);
    if (op.getMode() + 1 != extents.size())
      return failure();
    if (auto reshape = tensor.getDefiningOp<ReshapeOp>();
        reshape && shapes.getExtents(reshape.getInput()).back() == extents.back())
      tensor = reshape.getInput();
    else if (!hasOuterProductSlices(tensor))
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    builder.replaceWith(takeNorms(builder, tensor));
    return success();
  }

  /// Whether each slice along the last mode is an outer product of slices of the factors.
  static bool hasOuterProductSlices(Value tensor) {
    auto einsum = tensor.getDefiningOp<EinsumOp>();
    if (!einsum || einsum.getInputs().size() < 2)
      return false;
    const IndexNames result = einsum.getResultNames();
    IndexNames read;
    for (const Attribute list : einsum.getInputIndices()) {
      const IndexNames names = getIndexNames(list);
      if (names.size() < 2 || names.back() != result.back())
        return false;
      llvm::append_range(read, llvm::drop_end(names));
    }
    return std::ranges::is_permutation(read, llvm::drop_end(result));
  }

  /// Each factor has fewer modes than `tensor`, so the recursion is shallow.
  Value takeNorms(TensorBuilder &builder, Value tensor) const {
    const Extents extents = shapes.getExtents(tensor);
    if (!hasOuterProductSlices(tensor))
      return builder.create<ColumnNormsOp>(extents.back(), tensor, extents.size() - 1);
    Value product;
    for (const Value factor : tensor.getDefiningOp<EinsumOp>().getInputs()) {
      const Value norms = takeNorms(builder, factor);
      product = product ? builder.create<ElementwiseOp>(extents.back(), Function::Multiply.name,
                                                        ValueRange{product, norms})
                        : norms;
    }
    return product;
  }
};

} // namespace

void populateReshapePatterns(RewritePatternSet &patterns, Shapes &shapes) {
  patterns.add<TransposeUnfolding, InvertKroneckerProduct, ApplyBeforeReshape<ScaleOp>,
               ApplyBeforeReshape<SumOp>, ApplyBeforeReshape<ElementwiseOp>,
               ApplyBeforeReshape<DenseOp>, ApplyBeforeReshape<NormOp>, TakeLeadingVectorsOfTensor,
               TakeNormsOfSlices>(patterns.getContext(), shapes);
}

} // namespace texc::canonicalize
