#include "compiler/Transforms/Sparse/Terms.h"

#include "compiler/Transforms/Sparse/Opening.h"
#include "compiler/Transforms/Sparse/Reader.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {
namespace {

/// A value may be formed for accuracy if it is at most this many times what is stored anyway.
constexpr double mostGrowth = 8;

bool isPending(const Leaf &leaf) { return leaf.isPending; }

bool includes(const Indices &all, const Indices &some) {
  return llvm::all_of(some, [&](int index) { return llvm::is_contained(all, index); });
}

/// The indices of `leaves`, once each.
Indices getIndices(ArrayRef<Leaf> leaves) {
  Indices indices;
  for (const Leaf &leaf : leaves)
    for (const int index : leaf.indices)
      if (!llvm::is_contained(indices, index))
        indices.push_back(index);
  return indices;
}

/// Decides, for each term, which of its pending leaves are opened and in what order.
class Flattener {
public:
  Flattener(Operation *root, const SparsityAnalysis &analysis, Divisions divisions)
      : root(root), analysis(analysis), reader(root, analysis, divisions, flat) {}

  Terms run() {
    Sum &whole = flat.whole;
    for (const Extent &extent : analysis.extents.getExtents(root->getResult(0)))
      whole.result.push_back(reader.addIndex(extent));
    whole.sparsity = analysis.getSparsity(root->getResult(0));
    whole.terms =
        settle(reader.open(root, whole.result, {.isAlone = true, .isFirst = true}), whole.result);
    return std::move(flat);
  }

private:
  /// The same sum without pending leaves.
  std::vector<Term> settle(std::vector<Term> terms, const Indices &result) {
    std::vector<Term> settled;
    for (Term &term : terms) {
      while (removeIdentity(term, result)) {
      }
      if (llvm::any_of(term.leaves, isPending))
        llvm::append_range(settled, settle(advance(std::move(term), result), result));
      else
        settled.push_back(sumBeforeBroadcast(applyReciprocals(std::move(term)), result));
    }
    return settled;
  }

  /// Never: summing anew for each copy. The copies of a mean would differ by rounding errors, which
  /// a covariance feels in the first order.
  Term sumBeforeBroadcast(Term term, const Indices &result) {
    const Indices present = getIndices(term.leaves);
    Indices kept = result;
    llvm::erase_if(kept, [&](int index) { return !llvm::is_contained(present, index); });
    if (!flat.sums(term, result) || flat.size(kept) == flat.size(result))
      return term;
    return {.leaves = {addPartial({std::move(term)}, kept)}};
  }

  /// Settles at least one pending leaf.
  ///
  /// Never: opening two differences at once, or a product that is a factor twice. The error would
  /// be the product of their terms' sizes, and not of their own. They are sampled, applied one
  /// after the other, or formed.
  std::vector<Term> advance(Term term, const Indices &result) {
    if (reader.isExhausted())
      return {formPending(std::move(term))};
    if (const Leaf *product = findLoneProduct(term))
      return replace(term, *product, reader.open(product->value.getDefiningOp(), product->indices));
    const bool isOne = llvm::count_if(term.leaves, isPending) == 1;
    for (Leaf &leaf : llvm::make_filter_range(term.leaves, isPending)) {
      const std::optional<Operator> sum = readOperator(leaf.value, analysis);
      if (const Leaf *mask = findMask(term, leaf);
          mask && (!isOne || !sum || sum->hasOuterProduct)) {
        sample(term, Leaf(leaf), Leaf(*mask));
        return {term};
      }
      if (sum && isBetterFormed(*sum, leaf, term, result)) {
        leaf.isPending = false;
        return {term};
      }
      if (sum && isOne)
        return replace(term, leaf, distribute(*sum, leaf.indices));
    }
    return {applyOne(term, result).value_or(formPending(term))};
  }

  static Term formPending(Term term) {
    for (Leaf &leaf : term.leaves)
      leaf.isPending = false;
    return term;
  }

  /// Of the pending products that are a factor only once, the last computed: it may hold the
  /// others.
  static const Leaf *findLoneProduct(const Term &term) {
    const auto isLater = [](Operation *op, Operation *other) {
      return op->getBlock() == other->getBlock() ? other->isBeforeInBlock(op)
                                                 : other->getParentOp()->isAncestor(op);
    };
    const Leaf *last = nullptr;
    for (const Leaf &leaf : llvm::make_filter_range(term.leaves, isPending)) {
      Operation *op = leaf.value.getDefiningOp();
      const auto isSame = [&](const Leaf &other) { return other.value == leaf.value; };
      if (!isa<SumOp>(op) && llvm::count_if(term.leaves, isSame) == 1 &&
          (!last || isLater(op, last->value.getDefiningOp())))
        last = &leaf;
    }
    return last;
  }

  /// `term` with `terms` in the place of `leaf`, which is one of its own.
  std::vector<Term> replace(const Term &term, const Leaf &leaf, std::vector<Term> terms) const {
    reader.divideSmallest(terms, leaf.reciprocals);
    const Term before{term.scalars, {term.leaves.begin(), &leaf}};
    const Term after{{}, {&leaf + 1, term.leaves.end()}};
    return multiply(multiply({before}, terms), {after});
  }

  // Always safe: the stored terms are added first, as written. That sum is no larger than the whole
  // and its products, and forming those would have errors of their own size.
  std::vector<Term> distribute(const Operator &sum, const Indices &indices) {
    std::vector<Term> terms;
    if (sum.stored.size() > 1) {
      const Indices own = copyIndices(indices);
      for (const Value term : sum.stored)
        llvm::append_range(terms, reader.read(term, own));
      terms = {{.leaves = {addPartial(terms, own)}}};
      terms.front().leaves.front().indices = indices;
    } else if (!sum.stored.empty()) {
      terms = reader.read(sum.stored.front(), indices);
    }
    for (const Value term : sum.large)
      llvm::append_range(terms, reader.read(term, indices));
    return terms;
  }

  /// `indices`, with a new index for each repetition.
  Indices copyIndices(const Indices &indices) {
    Indices copy;
    for (const int index : indices)
      copy.push_back(llvm::is_contained(copy, index) ? reader.addIndex(flat.extents[index])
                                                     : index);
    return copy;
  }

  /// Whether a matrix less an outer product, such as centred data, can be formed at about the size
  /// of what is stored anyway. It is then as accurate as written, and not only within its bound.
  bool isBetterFormed(const Operator &sum, const Leaf &leaf, const Term &term,
                      const Indices &result) const {
    if (!sum.hasOuterProduct || sum.storage == 0)
      return false;
    const double size = flat.size(leaf.indices);
    const bool isFixed =
        llvm::all_of(leaf.indices, [&](int index) { return flat.extents[index].isFixed(); });
    const auto isLargeDifference = [&](const Leaf &other) {
      return other.part == Leaf::Part::Whole && !other.isPending &&
             other.value.getDefiningOp<SumOp>() && other.indices.size() > 1 &&
             size <= mostGrowth * getStorage(other.value, analysis);
    };
    const auto isSparse = [&](const Leaf &other) { return flat.getSparsity(other, analysis); };
    return size <= (isFixed ? mostGrowth : 1) * sum.storage ||
           llvm::any_of(term.leaves, isLargeDifference) ||
           (includes(result, leaf.indices) && llvm::none_of(term.leaves, isSparse));
  }

  /// A sparse factor whose entries are the only elements of `leaf` that the term needs, or null.
  const Leaf *findMask(const Term &term, const Leaf &leaf) const {
    const auto *mask = llvm::find_if(term.leaves, [&](const Leaf &other) {
      const std::optional<Sparsity> sparsity = flat.getSparsity(other, analysis);
      return (other.part == Leaf::Part::Whole || other.part == Leaf::Part::Pattern) &&
             !other.isPending && sparsity && sparsity->modes.size() == other.indices.size() &&
             std::ranges::is_permutation(other.indices, getIndices(leaf));
    });
    return mask == term.leaves.end() || getIndices(leaf) != leaf.indices ? nullptr : mask;
  }

  // Always safe: the elements under the mask are computed as written, since its pattern is all
  // ones.
  void sample(Term &term, const Leaf &leaf, const Leaf &mask) {
    const Term pattern{.leaves = {{mask.value, mask.indices, Leaf::Part::Pattern}}};
    Leaf sampled = addPartial(
        multiply({pattern}, reader.open(leaf.value.getDefiningOp(), leaf.indices)), leaf.indices);
    for (Leaf &other : term.leaves)
      if (other.isPending && other.value == leaf.value && other.indices == leaf.indices) {
        sampled.reciprocals = other.reciprocals;
        other = sampled;
      }
  }

  /// Splits off the pending leaf at `position`, with the settled leaves that are joined to it.
  static std::pair<Term, Term> splitAround(const Term &term, size_t position) {
    Term inside{.leaves = {term.leaves[position]}};
    Term outside = term;
    outside.leaves.erase(outside.leaves.begin() + position);
    const auto isJoined = [&](const Leaf &leaf) {
      return !leaf.isPending && llvm::any_of(getIndices(inside.leaves), [&](int index) {
        return llvm::is_contained(leaf.indices, index);
      });
    };
    for (const Leaf *next = nullptr;
         (next = llvm::find_if(outside.leaves, isJoined)) != outside.leaves.end();) {
      inside.leaves.push_back(*next);
      outside.leaves.erase(next);
    }
    return {inside, outside};
  }

  /// Applies one pending leaf to its neighbours first, as in Z'*(Z*x), if that gives something
  /// smaller than forming it would.
  ///
  /// Always safe: the next one is applied to the result as it was rounded, as if written so.
  std::optional<Term> applyOne(const Term &term, const Indices &result) {
    std::optional<std::pair<Term, Term>> best;
    Indices bestKept;
    for (auto [position, leaf] : llvm::enumerate(term.leaves)) {
      if (!leaf.isPending)
        continue;
      const auto [inside, outside] = splitAround(term, position);
      Indices kept = getIndices(inside.leaves);
      llvm::erase_if(kept, [&, needed = getIndices(outside.leaves)](int index) {
        return !llvm::is_contained(needed, index) && !llvm::is_contained(result, index);
      });
      // At equal sizes, only what is nearly an identity saves enough work.
      const std::optional<Operator> sum = readOperator(leaf.value, analysis);
      const double excess = flat.size(kept) - flat.size(leaf.indices);
      const bool pays = excess < 0 || (excess == 0 && sum && sum->storage == 0);
      if (pays && !kept.empty() && !includes(kept, leaf.indices) &&
          (!best || flat.size(kept) < flat.size(bestKept))) {
        best = {inside, outside};
        bestKept = kept;
      }
    }
    if (!best)
      return std::nullopt;
    best->second.leaves.push_back(addPartial({best->first}, bestKept));
    return best->second;
  }

  Term applyReciprocals(Term term) {
    for (Leaf &leaf : term.leaves)
      for (const Value reciprocal : std::exchange(leaf.reciprocals, {}))
        leaf = addPartial({{{reciprocal}, {leaf}}}, getIndices(leaf));
    return term;
  }

  Leaf addPartial(const std::vector<Term> &terms, const Indices &result) {
    Sum sum{result, settle(terms, result)};
    if (flat.extents.size() <= maxIndices)
      sum.sparsity = inferSparsity(sum);
    flat.partials.push_back(std::move(sum));
    return {{}, result, Leaf::Part::Partial, flat.partials.size() - 1};
  }

  std::optional<Sparsity> inferSparsity(const Sum &sum) const {
    double entries = 0;
    for (const Term &term : sum.terms) {
      Product product{flat.extents, {}, sum.result};
      for (const Leaf &leaf : term.leaves)
        product.factors.push_back({leaf.indices, flat.getSparsity(leaf, analysis)});
      std::optional<Sparsity> sparsity = product.inferSparsity();
      if (!sparsity || sum.terms.size() == 1)
        return sparsity;
      entries += product.storage({sum.result, sparsity});
    }
    return Sparsity{llvm::to_vector(llvm::seq(static_cast<int>(sum.result.size()))),
                    std::min(entries, flat.size(sum.result))};
  }

  /// Sums one square identity out of `term`, by giving its two indices one name.
  ///
  /// Always safe: only zeros are left out.
  bool removeIdentity(Term &term, const Indices &result) const {
    for (auto *leaf = term.leaves.begin(); leaf != term.leaves.end(); ++leaf) {
      if (leaf->part != Leaf::Part::Identity || !leaf->reciprocals.empty())
        continue;
      for (const int side : {0, 1}) {
        const int from = leaf->indices[side];
        const int to = leaf->indices[1 - side];
        const auto hasIt = [&](const Leaf &other) {
          return &other != leaf && llvm::is_contained(other.indices, from);
        };
        if (flat.extents[from] != flat.extents[to] || llvm::none_of(term.leaves, hasIt) ||
            (from != to && llvm::is_contained(result, from)))
          continue;
        term.leaves.erase(leaf);
        for (Leaf &other : term.leaves)
          std::ranges::replace(other.indices, from, to);
        return true;
      }
    }
    return false;
  }

  Operation *root;
  const SparsityAnalysis &analysis;
  Terms flat;
  Reader reader;
};

} // namespace

std::optional<Sparsity> Terms::getSparsity(const Leaf &leaf,
                                           const SparsityAnalysis &analysis) const {
  if (leaf.part == Leaf::Part::Partial)
    return partials[leaf.partial].sparsity;
  if (leaf.part == Leaf::Part::Identity)
    return analysis.ofDiagonal(leaf.value);
  return analysis.getSparsity(leaf.value);
}

double Terms::size(const Indices &indices) const {
  double size = 1;
  for (const int index : indices)
    size *= static_cast<double>(extents[index].estimate);
  return size;
}

bool Terms::sums(const Term &term, const Indices &result) const {
  return llvm::any_of(getIndices(term.leaves), [&](int index) {
    return !extents[index].isOne() && !llvm::is_contained(result, index);
  });
}

Terms flatten(Operation *root, const SparsityAnalysis &analysis, Divisions divisions) {
  return Flattener(root, analysis, divisions).run();
}

} // namespace texc::sparse
