// Splits the indices of an einsum that an unfolding or a Kronecker product has merged.
#include "compiler/Analysis/Divisions.h"
#include "compiler/Transforms/Canonicalize/EinsumBuilder.h"
#include "compiler/Transforms/Canonicalize/Patterns.h"

#include "llvm/ADT/StringMap.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {
namespace {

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

/// In index notation, an index that an unfolding has merged becomes its modes, if it is summed.
///
/// Always safe: it is an order of the product, and adds up the same terms.
struct ContractUnfoldings : ShapedPattern<EinsumOp> {
  using ShapedPattern::ShapedPattern;

  /// By merged index.
  using Groups = llvm::StringMap<Extents>;

  LogicalResult matchAndRewrite(EinsumOp op, PatternRewriter &rewriter) const override {
    const Groups groups = findGroups(op);
    if (groups.empty() || !op.getSizes().empty() || analysis::isDivision(op))
      return failure();
    // The inputs that have to keep their shape multiply the product of the others.
    SmallVector<unsigned> split;
    SmallVector<unsigned> others;
    for (const unsigned position : llvm::seq<unsigned>(op.getInputs().size()))
      (maySplit(op, position, groups) ? split : others).push_back(position);
    const auto isMerged = [&](const std::string &name) { return groups.contains(name); };
    const auto hasMerged = [&](unsigned input) {
      return llvm::any_of(op.getInputNames(input), isMerged);
    };
    IndexNames kept = op.getResultNames();
    if (llvm::any_of(others, hasMerged)) {
      llvm::append_range(others, llvm::make_filter_range(split, std::not_fn(hasMerged)));
      llvm::erase_if(split, std::not_fn(hasMerged));
      kept = findKept(op, split, others);
    }
    const auto isSummed = [&](unsigned input) {
      return llvm::any_of(op.getInputNames(input), [&](const std::string &name) {
        return isMerged(name) && !llvm::is_contained(kept, name);
      });
    };
    if (llvm::none_of(split, isSummed))
      return failure();

    TensorBuilder builder(rewriter, shapes, op);
    const Value product = contract(builder, op, split, kept, groups);
    if (!product)
      return failure();
    SmallVector<Value> inputs{product};
    SmallVector<IndexNames, 4> names{kept};
    for (const unsigned position : others) {
      inputs.push_back(op.getInputs()[position]);
      names.push_back(op.getInputNames(position));
    }
    builder.replaceWith(others.empty() ? product
                                       : builder.create<EinsumOp>(shapes.getExtents(op), inputs,
                                                                  names, op.getResultNames()));
    return success();
  }

  Groups findGroups(EinsumOp op) const {
    Groups groups;
    for (const auto [position, input] : llvm::enumerate(op.getInputs()))
      if (const std::optional<Unfolding> unfolding = shapes.matchUnfolding(input))
        for (const auto [dimension, name] : llvm::enumerate(op.getInputNames(position)))
          if (const Extents &group = dimension == 0 ? unfolding->rows : unfolding->columns;
              group.size() > 1)
            groups.try_emplace(name, group);
    return groups;
  }

  /// The extents of an input, with the modes of each merged index in its place.
  Extents splitExtents(EinsumOp op, unsigned position, const Groups &groups) const {
    Extents extents;
    for (const auto &[name, extent] :
         llvm::zip_equal(op.getInputNames(position), shapes.getExtents(op.getInputs()[position])))
      extents.append(groups.contains(name) ? groups.at(name) : Extents{extent});
    return extents;
  }

  /// What an input is to be copied from, unless it has the split extents already.
  Value getSource(EinsumOp op, unsigned position, const Extents &wanted) const {
    const Value input = op.getInputs()[position];
    const std::optional<Unfolding> unfolding = shapes.matchUnfolding(input);
    return unfolding && shapes.getExtents(input) != wanted ? unfolding->tensor : input;
  }

  bool maySplit(EinsumOp op, unsigned position, const Groups &groups) const {
    const Extents wanted = splitExtents(op, position, groups);
    const Value source = getSource(op, position, wanted);
    return shapes.getExtents(source) == wanted ||
           (wanted.size() <= mostModes && !shapes.mayBeSparse(source) && !isUnformed(source));
  }

  /// The indices of the `inner` inputs that the result or the `outer` ones have.
  static IndexNames findKept(EinsumOp op, ArrayRef<unsigned> inner, ArrayRef<unsigned> outer) {
    IndexNames needed = op.getResultNames();
    for (const unsigned position : outer)
      needed.append(op.getInputNames(position));
    IndexNames kept;
    for (const unsigned position : inner)
      for (const std::string &name : op.getInputNames(position))
        if (llvm::is_contained(needed, name) && !llvm::is_contained(kept, name))
          kept.push_back(name);
    return kept;
  }

  /// The product of the inputs at `positions`, with the indices `kept`. Null if that is a broadcast
  /// or has too many modes.
  Value contract(TensorBuilder &builder, EinsumOp op, ArrayRef<unsigned> positions,
                 const IndexNames &kept, const Groups &groups) const {
    EinsumBuilder product(builder);
    llvm::StringMap<std::pair<Extent, Subscripts>> indices;
    for (const unsigned position : positions)
      for (const auto &[name, extent] :
           llvm::zip_equal(op.getInputNames(position), shapes.getExtents(op.getInputs()[position])))
        if (!indices.contains(name))
          indices[name] = {extent, product.addIndices(groups.contains(name) ? groups.at(name)
                                                                            : Extents{extent})};
    const auto expand = [&](const IndexNames &names) {
      Subscripts subscripts;
      for (const std::string &name : names)
        subscripts.append(indices.at(name).second);
      return subscripts;
    };
    if (!llvm::all_of(kept, [&](const std::string &name) { return indices.contains(name); }) ||
        expand(kept).size() > mostModes)
      return {};
    for (const unsigned position : positions) {
      const Extents wanted = splitExtents(op, position, groups);
      const Value source = getSource(op, position, wanted);
      product.multiply(shapes.getExtents(source) == wanted ? source
                                                           : builder.reshape(source, wanted),
                       expand(op.getInputNames(position)));
    }
    const Value tensor = product.finish(expand(kept));
    const Extents merged = llvm::map_to_vector<4>(
        kept, [&](const std::string &name) { return indices.at(name).first; });
    return shapes.getExtents(tensor) == merged ? tensor : builder.reshape(tensor, merged);
  }
};

/// The trace of a Kronecker product is the product of the traces.
///
/// Always safe: it is an order of the product, and adds up the same terms.
struct TakeTraceOfTensor : ShapedPattern<TraceOp> {
  using ShapedPattern::ShapedPattern;

  LogicalResult matchAndRewrite(TraceOp op, PatternRewriter &rewriter) const override {
    const std::optional<Unfolding> matrix = shapes.matchUnfolding(op.getInput());
    if (!matrix || matrix->rows != matrix->columns)
      return failure();
    TensorBuilder builder(rewriter, shapes, op);
    EinsumBuilder trace(builder);
    const Subscripts modes = trace.addIndices(matrix->rows);
    trace.multiply(matrix->tensor, concatenate(modes, modes));
    builder.replaceWith(trace.finish({}));
    return success();
  }
};

} // namespace

void populateMergedIndexPatterns(RewritePatternSet &patterns, Shapes &shapes) {
  patterns.add<SplitMergedIndices, ContractUnfoldings, TakeTraceOfTensor>(patterns.getContext(),
                                                                          shapes);
}

} // namespace texc::canonicalize
