// Multiplies by the tensor of an unfolding, or by the factors of a Kronecker product, in place of
// the matrix.
#include "compiler/Analysis/Factors.h"
#include "compiler/Transforms/Canonicalize/EinsumBuilder.h"
#include "compiler/Transforms/Canonicalize/Patterns.h"

#include <ranges>

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {
namespace {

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
    SmallVector<Value> links;
    for (ArrayRef<Value> rest = joined; !rest.empty();) {
      const size_t length = std::max<size_t>(rest.take_until(isUnfolding).size(), 1);
      links.push_back(builder.product(rest.take_front(length)));
      rest = rest.drop_front(length);
    }
    // Work spreads from the narrower end.
    const bool startsRight = shapes.getColumns(op).estimate < shapes.getRows(op).estimate;
    if (startsRight)
      std::ranges::reverse(links);
    Value product = links.front();
    for (const Value next : llvm::drop_begin(links))
      product = startsRight ? multiply(builder, next, product) : multiply(builder, product, next);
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
    if (const Value product = multiplyByChain(builder, first, second))
      return product;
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

  /// A plain matrix that meets a merged index is formed, and copied to the modes of that. So a
  /// chain meets it only as far as its narrowest place, and a smaller unfolding is formed instead.
  /// Null if neither applies.
  Value multiplyByChain(TensorBuilder &builder, Value first, Value second) const {
    const std::optional<Unfolding> left = shapes.matchUnfolding(first);
    const std::optional<Unfolding> right = shapes.matchUnfolding(second);
    if (left ? right || left->columns.size() < 2 : right->rows.size() < 2)
      return {};
    const Value plain = left ? second : first;
    if (auto chain = plain.getDefiningOp<ProductOp>(); chain && !plain.hasNUsesOrMore(2)) {
      const SmallVector<Value> factors = chain.getFactors();
      const auto farExtent = [&](Value factor) {
        return (left ? shapes.getColumns(factor) : shapes.getRows(factor)).estimate;
      };
      const auto narrowest = [&](auto &&inward) -> size_t {
        return std::ranges::min_element(inward, {}, farExtent) - inward.begin() + 1;
      };
      const ArrayRef<Value> all = factors;
      if (const size_t near = left ? narrowest(all) : narrowest(std::views::reverse(factors));
          near < all.size())
        return left ? multiply(builder,
                               multiply(builder, first, builder.product(all.take_front(near))),
                               builder.product(all.drop_front(near)))
                    : multiply(builder, builder.product(all.drop_back(near)),
                               multiply(builder, builder.product(all.take_back(near)), second));
    }
    const Value tensor = left ? left->tensor : right->tensor;
    Operation *source = analysis::lookThroughViews(tensor).getDefiningOp();
    const bool isOuterProduct = isa_and_present<EinsumOp>(source) && !analysis::contracts(source);
    const bool formsUnfolding =
        shapes.estimateElements(tensor) < shapes.estimateElements(plain) &&
        (isUnformed(plain) || !(isOuterProduct || shapes.mayBeSparse(tensor)));
    return formsUnfolding ? builder.product({first, second}) : Value();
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

} // namespace

void populateProductPatterns(RewritePatternSet &patterns, Shapes &shapes) {
  patterns.add<MultiplyUnfoldings>(patterns.getContext(), shapes);
}

} // namespace texc::canonicalize
