// Moves ops from a reshape to the tensor that it reshapes.
#include "compiler/Transforms/Canonicalize/EinsumBuilder.h"
#include "compiler/Transforms/Canonicalize/Patterns.h"

#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {
namespace {

/// The most that the kernels take.
constexpr size_t mostModes = 32;

/// Any scalar, vector or matrix as a tensor.
Unfolding asUnfolding(TensorBuilder &builder, Value matrix) {
  if (std::optional<Unfolding> unfolding = builder.shapes.matchUnfolding(matrix))
    return *unfolding;
  const Extents extents = builder.shapes.getExtents(matrix);
  if (extents.size() < 2)
    return {matrix, extents, {}};
  if (extents[0].isOne())
    return {builder.convert(builder.transpose(matrix), extents[1]), {}, {extents[1]}};
  return {matrix, {extents[0]}, {extents[1]}};
}

/// The matrix of `rows` x `columns` whose rows are numbered by the first `rowModes` of `tensor`.
Value unfold(TensorBuilder &builder, Value tensor, size_t rowModes, Extent rows, Extent columns) {
  const size_t columnModes = builder.shapes.getExtents(tensor).size() - rowModes;
  if (rowModes > 1 || columnModes > 1)
    return builder.reshape(tensor, columnModes == 0 ? Extents{rows} : Extents{rows, columns});
  return rowModes < columnModes ? builder.transpose(tensor) : tensor;
}

Extents dropOnes(Extents group) {
  llvm::erase_if(group, std::mem_fn(&Extent::isOne));
  return group;
}

/// A product with an unfolding is an einsum with its tensor, and with the factors of that tensor if
/// it is a Kronecker or Khatri-Rao product.
///
/// Always safe: it is an order of the product, and adds up the same terms.
struct MultiplyUnfoldings : ShapedPattern<ProductOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(ProductOp op, PatternRewriter &rewriter) const override {
    const auto isUnfolding = [&](Value factor) {
      return shapes.matchUnfolding(factor).has_value();
    };
    if (llvm::none_of(op.getFactors(), isUnfolding))
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    // Neighbours that meet in several indices go first, since their product is often a plain
    // matrix.
    SmallVector<Value> joined;
    for (const Value factor : op.getFactors())
      if (!joined.empty() && meetInSeveralIndices(joined.back(), factor))
        joined.back() = multiply(builder, joined.back(), factor);
      else
        joined.push_back(factor);

    // Each run of plain matrices stays one chain, for linear algebra to order.
    Value product;
    for (ArrayRef<Value> rest = joined; !rest.empty();) {
      const size_t length = std::max<size_t>(rest.take_until(isUnfolding).size(), 1);
      const Value next = builder.product(rest.take_front(length));
      product = product ? multiply(builder, product, next) : next;
      rest = rest.drop_front(length);
    }
    builder.replaceWith(product);
    return success();
  }

  bool meetInSeveralIndices(Value first, Value second) const {
    const std::optional<Unfolding> left = shapes.matchUnfolding(first);
    const std::optional<Unfolding> right = shapes.matchUnfolding(second);
    return left && right && left->columns.size() > 1 && right->rows.size() > 1;
  }

  Value multiply(TensorBuilder &builder, Value first, Value second) const {
    if (!shapes.matchUnfolding(first) && !shapes.matchUnfolding(second))
      return builder.product({first, second});
    Unfolding left = asUnfolding(builder, first);
    Unfolding right = asUnfolding(builder, second);
    if (!alignInnerModes(builder, left, right))
      return builder.product({first, second});

    EinsumBuilder product(builder);
    const Subscripts rows = product.addIndices(left.rows);
    const Subscripts inner = product.addIndices(left.columns);
    const Subscripts columns = product.addIndices(right.columns);
    product.multiply(left.tensor, concatenate(rows, inner));
    product.multiply(right.tensor, concatenate(pairOff(product, inner, right.rows), columns));
    const Subscripts kept = keepNeeded(product, rows);
    return unfold(builder, product.finish(concatenate(kept, keepNeeded(product, columns))),
                  kept.size(), shapes.getRows(first), shapes.getColumns(second));
  }

  /// An index of extent 1 beside others is summed over, so that the result may need no reshape.
  static Subscripts keepNeeded(const EinsumBuilder &product, const Subscripts &group) {
    Subscripts kept = group;
    llvm::erase_if(kept, [&](size_t index) { return product.getExtents()[index].isOne(); });
    return kept.empty() ? Subscripts(ArrayRef(group).take_front()) : kept;
  }

  /// Where the two number their inner dimension differently, the one with fewer modes is copied to
  /// the other's. Fails if that one may be sparse, and so has to keep its shape.
  bool alignInnerModes(TensorBuilder &builder, Unfolding &left, Unfolding &right) const {
    const bool agree = dropOnes(left.columns) == dropOnes(right.rows);
    const bool regroupsLeft = left.columns.size() < right.rows.size();
    const size_t inner = std::max(left.columns.size(), right.rows.size());
    Unfolding &regrouped = regroupsLeft ? left : right;
    if (std::max({left.rows.size() + right.columns.size(), left.rows.size() + inner,
                  inner + right.columns.size()}) > mostModes)
      return false;
    if (agree || shapes.mayBeSparse(regrouped.tensor))
      return agree;
    left.columns = right.rows = regroupsLeft ? right.rows : left.columns;
    Extents extents = regrouped.rows;
    extents.append(regrouped.columns);
    regrouped.tensor = builder.reshape(regrouped.tensor, extents);
    return true;
  }

  /// The indices among `inner` for the modes of `group`. The two may differ in their modes of
  /// extent 1, and such a mode without a partner is summed over on its own.
  static Subscripts pairOff(EinsumBuilder &product, ArrayRef<size_t> inner, const Extents &group) {
    const auto isOne = [&](size_t index) { return product.getExtents()[index].isOne(); };
    Subscripts paired;
    for (const Extent &extent : group) {
      if (!extent.isOne())
        inner = inner.drop_while(isOne);
      if (!inner.empty() && isOne(inner.front()) == extent.isOne())
        paired.push_back(inner.consume_front());
      else
        paired.append(product.addIndices(extent));
    }
    return paired;
  }
};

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
    auto product = matrix ? matrix->tensor.getDefiningOp<EinsumOp>() : EinsumOp();
    if (!product || !isKroneckerProductOfSquares(product))
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    const SmallVector<Value> inverses = llvm::map_to_vector(product.getInputs(), [&](Value factor) {
      return builder.create<InverseOp>(shapes.getExtents(factor), factor);
    });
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

/// An einsum that is reshaped anyway may as well keep apart the modes of the unfoldings among its
/// factors. So a Kronecker product of Kronecker products has all their factors.
///
/// Always safe: it is an order of the product.
struct SplitMergedIndices : ShapedPattern<ReshapeOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(ReshapeOp op, PatternRewriter &rewriter) const override {
    auto einsum = op.getInput().getDefiningOp<EinsumOp>();
    if (!einsum)
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    EinsumBuilder product(builder);
    SmallVector<Value> tensors;
    llvm::StringMap<Subscripts> modes;
    for (const auto [position, input] : llvm::enumerate(einsum.getInputs())) {
      const std::optional<Unfolding> unfolding = matchSplittable(einsum, position);
      tensors.push_back(unfolding ? unfolding->tensor : input);
      const Extents extents = shapes.getExtents(input);
      for (const auto [dimension, name] : llvm::enumerate(einsum.getInputNames(position)))
        if (!modes.contains(name))
          modes[name] = product.addIndices(!unfolding       ? Extents{extents[dimension]}
                                           : dimension == 0 ? unfolding->rows
                                                            : unfolding->columns);
    }
    const auto expand = [&](const IndexNames &names) {
      Subscripts subscripts;
      for (const std::string &name : names)
        subscripts.append(modes.at(name));
      return subscripts;
    };
    const IndexNames result = einsum.getResultNames();
    const bool broadcasts =
        llvm::any_of(result, [&](const std::string &name) { return !modes.contains(name); });
    if (broadcasts || llvm::equal(tensors, einsum.getInputs()) || expand(result).empty() ||
        expand(result).size() > mostModes)
      return failure();
    for (const auto [position, tensor] : llvm::enumerate(tensors))
      product.multiply(tensor, expand(einsum.getInputNames(position)));
    builder.replaceWith(builder.reshape(product.finish(expand(result)), shapes.getExtents(op)));
    return success();
  }

  /// The unfolding that an input is, unless another input would have to be copied to match it.
  std::optional<Unfolding> matchSplittable(EinsumOp einsum, unsigned position) const {
    std::optional<Unfolding> unfolding = shapes.matchUnfolding(einsum.getInputs()[position]);
    if (!unfolding)
      return {};
    for (const auto [dimension, name] : llvm::enumerate(einsum.getInputNames(position))) {
      size_t mentions = 0;
      for (const Attribute names : einsum.getInputIndices())
        mentions += llvm::count(getIndexNames(names), name);
      if (mentions > 1 && (dimension == 0 ? unfolding->rows : unfolding->columns).size() != 1)
        return {};
    }
    return unfolding;
  }
};

/// An op that treats all elements alike is applied before its operands are reshaped.
///
/// Always safe: the elements and their operations are the same in another shape.
template <typename Op>
struct ApplyBeforeReshape : ShapedPattern<Op> {
  using ShapedPattern<Op>::ShapedPattern;

  LogicalResult matchAndRewrite(Op op, PatternRewriter &rewriter) const override {
    Shapes &shapes = this->shapes;
    SmallVector<Value> operands;
    Extents extents;
    for (const Value operand : op->getOperands()) {
      auto reshape = operand.getDefiningOp<ReshapeOp>();
      operands.push_back(reshape ? reshape.getInput() : operand);
      if (!isa<ShapedType>(operand.getType()))
        continue;
      if (!reshape || (!extents.empty() && extents != shapes.getExtents(operands.back())))
        return failure();
      extents = shapes.getExtents(operands.back());
    }
    if (extents.empty())
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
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
  patterns.add<MultiplyUnfoldings, TransposeUnfolding, InvertKroneckerProduct, SplitMergedIndices,
               ApplyBeforeReshape<ScaleOp>, ApplyBeforeReshape<SumOp>,
               ApplyBeforeReshape<ElementwiseOp>, ApplyBeforeReshape<DenseOp>,
               ApplyBeforeReshape<NormOp>, TakeLeadingVectorsOfTensor, TakeNormsOfSlices>(
      patterns.getContext(), shapes);
}

} // namespace texc::canonicalize
