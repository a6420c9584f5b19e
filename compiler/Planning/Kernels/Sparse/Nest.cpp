#include "compiler/Planning/Kernels/Sparse/Nest.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallVectorExtras.h"

#include <utility>

namespace texc::sparse {
namespace {

/// Each thread that accumulates rows holds a dense one.
constexpr int64_t longestRow = int64_t{1} << 27;

int findMode(const Indices &indices, int index) {
  return static_cast<int>(llvm::find(indices, index) - indices.begin());
}

class NestBuilder {
public:
  NestBuilder(const Product &product, const Walk &walk)
      : product(product), walk(walk), nextLevel(product.factors.size()),
        located(product.factors.size(), -1) {}

  Nest build(bool sparseResult) {
    for (const auto &[factor, layout] : walk.operands)
      for (const LevelGroup levels : layout.getGroups())
        if (levels.first >= nextLevel[factor])
          addLoop(factor, levels);
    for (auto [number, factor] : llvm::enumerate(product.factors))
      nest.depths.push_back(std::max(located[getOriginal(product, static_cast<int>(number))],
                                     getDepth(factor.indices)));
    nest.resultDepth = getDepth(product.result);
    sinkFactors();
    addResultStatement();
    if (sparseResult)
      chooseSparseOutput();
    else if (const auto &[first, layout] = walk.operands.front();
             layout.format == Format::Hicoo ||
             !llvm::is_contained(product.result, getIndex(first, 0)))
      nest.output = Output::Shared;
    return std::move(nest);
  }

private:
  int getIndex(int factor, int level) const {
    return product.factors[factor].indices[walk.getLayout(factor).sparse[level]];
  }

  void addLoop(int factor, LevelGroup levels) {
    const int depth = static_cast<int>(nest.loops.size());
    Loop loop{factor, levels, depth == 0 ? IndexSet() : nest.loops.back().known};
    for (int level = levels.first; level < levels.end; ++level) {
      if (loop.known[getIndex(factor, level)])
        loop.repeats.push_back(level);
      loop.known.set(getIndex(factor, level));
    }
    nextLevel[factor] = levels.end;
    located[factor] = depth;
    for (const auto &[other, layout] : walk.operands)
      for (int &level = nextLevel[other];
           layout.isTree() && std::cmp_less(level, layout.sparse.size()) &&
           loop.known[getIndex(other, level)];
           ++level) {
        const bool ascends = getIndex(other, level) == getIndex(factor, levels.first);
        loop.probes.push_back(
            {other, level, ascends && located[other] < depth, level == 0 && layout.isCompressed()});
        located[other] = depth;
      }
    nest.loops.push_back(std::move(loop));
  }

  /// The loop that fixes the last sparse index among `indices`.
  int getDepth(const Indices &indices) const {
    const IndexSet needed = toSet(indices) & nest.getSparseIndices();
    int depth = 0;
    while ((needed & ~nest.loops[depth].known).any())
      ++depth;
    return depth;
  }

  /// The dense indices of an array, fastest first.
  Indices getDenseIndices(Array array) const {
    if (array.kind == Array::Kind::Temporary)
      return nest.temporaries[array.number];
    Indices indices = product.result;
    if (array.kind == Array::Kind::Factor) {
      const Factor &factor = product.factors[array.number];
      indices = factor.indices;
      if (factor.sparsity) {
        indices.clear();
        for (const int mode :
             llvm::reverse(walk.getLayout(getOriginal(product, array.number)).dense))
          indices.push_back(factor.indices[mode]);
      }
    }
    llvm::erase_if(indices, [&](int index) { return nest.getSparseIndices()[index]; });
    return indices;
  }

  /// The dense indices of `arrays` that are in `wanted`. Those of larger blocks come first, so that
  /// the inner loops run through them contiguously.
  Indices gatherIndices(llvm::ArrayRef<Array> arrays, IndexSet wanted) const {
    auto lists = llvm::map_to_vector(arrays, [&](Array array) { return getDenseIndices(array); });
    llvm::stable_sort(lists,
                      [](const Indices &a, const Indices &b) { return a.size() > b.size(); });
    Indices indices;
    for (const Indices &list : lists)
      for (const int index : list)
        if (wanted[index] && !llvm::is_contained(indices, index))
          indices.push_back(index);
    return indices;
  }

  llvm::SmallVector<Array> getFactorsAt(int depth) const {
    llvm::SmallVector<Array> factors;
    for (auto [number, own] : llvm::enumerate(nest.depths))
      if (own == depth)
        factors.push_back({Array::Kind::Factor, static_cast<int>(number)});
    return factors;
  }

  /// The indices of the result and of the factors whose depths are in [begin, end).
  IndexSet getNeededIndices(int begin, int end) const {
    IndexSet needed = toSet(product.result);
    for (auto [factor, depth] : llvm::zip_equal(product.factors, nest.depths))
      if (begin <= depth && depth < end)
        needed |= toSet(factor.indices);
    return needed;
  }

  IndexSet getDenseSet(llvm::ArrayRef<Array> arrays) const {
    return toSet(gatherIndices(arrays, ~IndexSet()));
  }

  /// A sum over dense indices is finished in the loop where it can be, if the inner loops would
  /// otherwise accumulate an outer product, as in (A .* (U*V'))*V.
  void sinkFactors() {
    const auto indicesOf = [&](size_t factor) {
      return getDenseSet(Array{Array::Kind::Factor, static_cast<int>(factor)});
    };
    for (auto [number, depth] : llvm::enumerate(nest.depths)) {
      const IndexSet own = indicesOf(number);
      if (own.none() || (own & toSet(product.result)).any())
        continue;
      int deepest = depth;
      IndexSet partners = own;
      for (auto [other, otherDepth] : llvm::enumerate(nest.depths))
        if ((own & ~indicesOf(other)).none()) {
          deepest = std::max(deepest, otherDepth);
          partners |= indicesOf(other);
        }
      for (auto [other, otherDepth] : llvm::enumerate(nest.depths))
        if (deepest > nest.resultDepth && otherDepth >= deepest &&
            (indicesOf(other) & ~partners).any())
          depth = deepest;
    }
  }

  /// Sums out the index that is cheapest to sum on its own, if any is, and puts the sum in the
  /// place of the operands that have the index.
  std::optional<Statement> takePartial(llvm::SmallVector<Array> &operands, IndexSet kept) {
    llvm::SmallVector<Array> best;
    double least = product.size(getDenseSet(operands) | kept);
    for (const int index : gatherIndices(operands, ~kept)) {
      const auto group = llvm::filter_to_vector(
          operands, [&](Array array) { return llvm::is_contained(getDenseIndices(array), index); });
      if (const double size = product.size(getDenseSet(group)); size < least) {
        least = size;
        best = group;
      }
    }
    if (best.empty())
      return std::nullopt;
    llvm::erase_if(operands, [&](Array array) { return llvm::is_contained(best, array); });
    Statement partial = makeTemporary(best, getDenseSet(operands) | kept);
    operands.push_back(partial.target);
    return partial;
  }

  Statement makeStatement(Array target, llvm::ArrayRef<Array> operands, const Indices &kept) {
    Statement statement{target, llvm::to_vector(operands), Indices(llvm::reverse(kept)), {}};
    while (std::optional<Statement> partial = takePartial(statement.operands, toSet(kept)))
      statement.partials.push_back(std::move(*partial));
    statement.summed = Indices(llvm::reverse(gatherIndices(statement.operands, ~toSet(kept))));
    return statement;
  }

  Statement makeTemporary(llvm::ArrayRef<Array> operands, IndexSet needed) {
    const Indices kept = gatherIndices(operands, needed);
    nest.temporaries.push_back(kept);
    return makeStatement({Array::Kind::Temporary, static_cast<int>(nest.temporaries.size()) - 1},
                         operands, kept);
  }

  /// What the loops outside `nest.resultDepth` contribute.
  llvm::SmallVector<Array> hoistOuterFactors() {
    // A strided row that the outermost loop selects is copied, and needs no transposition.
    const auto isStrided = [&](Array array) {
      const Factor &factor = product.factors[array.number];
      return !factor.sparsity && !getDenseIndices(array).empty() &&
             nest.getSparseIndices()[factor.indices.front()];
    };
    llvm::SmallVector<Array> pending;
    for (int depth = 0; depth < nest.resultDepth; ++depth) {
      pending.append(getFactorsAt(depth));
      if (pending.size() < 2 && !(depth == 0 && llvm::any_of(pending, isStrided)))
        continue;
      Loop &loop = nest.loops[depth];
      loop.hoisted =
          makeTemporary(pending, getNeededIndices(depth + 1, static_cast<int>(nest.loops.size())));
      pending = {loop.hoisted->target};
    }
    return pending;
  }

  /// What the loops inside `nest.resultDepth` contribute.
  std::optional<Array> accumulateInnerFactors() {
    std::optional<Array> sum;
    for (int depth = static_cast<int>(nest.loops.size()) - 1; depth > nest.resultDepth; --depth) {
      llvm::SmallVector<Array> operands = getFactorsAt(depth);
      if (operands.empty())
        continue;
      if (sum) {
        operands.push_back(*sum);
        nest.loops[depth].accumulator = sum->number;
      }
      nest.loops[depth].statement = makeTemporary(operands, getNeededIndices(0, depth));
      sum = nest.loops[depth].statement->target;
    }
    return sum;
  }

  void addResultStatement() {
    llvm::SmallVector<Array> operands = hoistOuterFactors();
    operands.append(getFactorsAt(nest.resultDepth));
    Loop &loop = nest.loops[nest.resultDepth];
    if (const std::optional<Array> sum = accumulateInnerFactors()) {
      operands.push_back(*sum);
      loop.accumulator = sum->number;
    }
    const Array result{Array::Kind::Result};
    Indices kept = gatherIndices(operands, toSet(product.result));
    for (const int index : getDenseIndices(result))
      if (!llvm::is_contained(kept, index))
        kept.push_back(index);
    loop.statement = makeStatement(result, operands, kept);
  }

  void chooseSparseOutput() {
    Layout &layout = nest.resultLayout;
    for (const int index : nest.loops[nest.resultDepth].statement->kept)
      layout.dense.push_back(findMode(product.result, index));
    for (const Loop &loop : nest.loops)
      for (int level = loop.levels.first; level < loop.levels.end; ++level)
        if (const int index = getIndex(loop.factor, level);
            llvm::is_contained(product.result, index) && !llvm::is_contained(loop.repeats, level))
          layout.sparse.push_back(findMode(product.result, index));

    const auto &[first, walked] = walk.operands.front();
    const Loop &last = nest.loops[nest.resultDepth];
    const bool hasRows = walked.isCompressed() && layout.sparse.size() == 2 &&
                         layout.dense.empty() && nest.resultDepth > 0 &&
                         product.result[layout.sparse.front()] == getIndex(first, 0);
    const bool hasPattern = last.factor == first && !nest.skips(nest.resultDepth) &&
                            std::cmp_equal(last.levels.end, layout.sparse.size()) &&
                            (!walked.isCompressed() || hasRows);
    const bool affordsRow =
        hasRows && product.extents[product.result[layout.sparse.back()]].estimate <= longestRow;
    nest.output = hasPattern ? Output::Pattern : affordsRow ? Output::Rows : Output::Entries;

    layout.format = layout.dense.empty() ? Format::Coo : Format::ModeGeneric;
    if (hasRows)
      layout = Layout::compressed(layout.sparse.front());
    else if (hasPattern && walked.isTree())
      layout.format = Format::Csf;
    else if (hasPattern && walked.format == Format::ModeSpecific && nest.resultDepth == 1)
      layout.format = Format::ModeSpecific;
  }

  const Product &product;
  const Walk &walk;
  /// For each sparse factor, the first level without a position, and the loop that found the last.
  llvm::SmallVector<int> nextLevel;
  llvm::SmallVector<int> located;
  Nest nest;
};

} // namespace

bool Nest::skips(int depth) const {
  return llvm::any_of(llvm::ArrayRef(loops).take_front(depth + 1), [](const Loop &loop) {
    return !llvm::all_of(loop.probes, std::mem_fn(&Probe::isDirect)) || !loop.repeats.empty();
  });
}

const Layout &Walk::getLayout(int factor) const {
  return std::ranges::find(operands, factor, &Operand::factor)->layout;
}

int getOriginal(const Product &product, int factor) {
  for (int earlier = 0; earlier < factor; ++earlier)
    if (isRepeat(product.factors[earlier], product.factors[factor]))
      return earlier;
  return factor;
}

// Always safe: taking a factor out of the loops that do not change it is one more order of the
// product.
Nest buildNest(const Product &product, const Walk &walk, bool sparseResult) {
  return NestBuilder(product, walk).build(sparseResult);
}

} // namespace texc::sparse
