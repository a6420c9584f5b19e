#include "compiler/Analysis/Machine.h"
#include "compiler/Planning/Kernels/Sparse/Order.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "compiler/Transforms/Sparse/Terms.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

#define GEN_PASS_DEF_ORDERSPARSEPASS
#include "compiler/Transforms/Sparse/Passes.h.inc"

namespace {

/// Names the indices that matrix notation has left unnamed: i, j, k, l, m, n, then i1, j1, ...
void nameIndices(std::vector<std::string> &names) {
  int next = 0;
  for (std::string &name : names)
    while (name.empty()) {
      const std::string candidate =
          static_cast<char>('i' + (next % 6)) + (next < 6 ? "" : std::to_string(next / 6));
      ++next;
      if (!llvm::is_contained(names, candidate))
        name = candidate;
    }
}

/// Writes the ops that compute a flattened sum.
class SumWriter {
public:
  SumWriter(Operation *root, Terms terms, const SparsityAnalysis &analysis, const Setting &setting)
      : builder(root->getLoc(), root), flat(std::move(terms)), analysis(analysis), setting(setting),
        element(getElementTypeOrSelf(root->getResult(0))), partials(flat.partials.size()) {
    nameIndices(flat.names);
  }

  Value write() { return write(flat.whole); }

private:
  Value write(Sum sum) {
    if (!sum.sparsity)
      putNestsLast(sum);
    SmallVector<Value> values;
    bool endsInNest = false;
    for (const Term &term : sum.terms) {
      if (!sum.sparsity && (endsInNest || isNest(term)) && values.size() > 1)
        values = {SumOp::create(builder, values)};
      values.push_back(writeTerm(term, sum));
      endsInNest = isNest(term);
    }
    return values.size() == 1 ? values.front() : SumOp::create(builder, values);
  }

  /// Lets each nest add to what is there.
  ///
  /// Always safe: putting off a product, which is rounded anyway, and swapping the first two terms.
  /// Never: reordering the others. (X - Y) + Z is not (X + Z) - Y.
  void putNestsLast(Sum &sum) const {
    std::ranges::stable_partition(
        sum.terms, [&](const Term &term) { return !isNest(term) || !flat.sums(term, sum.result); });
    if (sum.terms.size() > 1 && isNest(sum.terms[0]) && !isNest(sum.terms[1]))
      std::swap(sum.terms[0], sum.terms[1]);
  }

  bool isNest(const Term &term) const {
    return llvm::any_of(term.leaves,
                        [&](const Leaf &leaf) { return flat.getSparsity(leaf, analysis); });
  }

  SmallVector<Extent> getExtents(const Indices &indices) const {
    return llvm::map_to_vector(indices, [&](int index) { return flat.extents[index]; });
  }

  Type getType(const Indices &indices) const {
    return indices.empty() ? element : analysis.extents.getType(getExtents(indices), element);
  }

  IndexNames getNames(const Indices &indices) const {
    return llvm::map_to_vector(indices, [&](int index) { return flat.names[index]; });
  }

  SmallVector<Value> createSizes(const Indices &indices) {
    return analysis.extents.createSizes(builder, builder.getLoc(), getExtents(indices));
  }

  Value writeLeaf(const Leaf &leaf) {
    if (leaf.part == Leaf::Part::Whole)
      return leaf.value;
    if (leaf.part == Leaf::Part::Partial) {
      if (!partials[leaf.partial])
        partials[leaf.partial] = write(flat.partials[leaf.partial]);
      return partials[leaf.partial];
    }
    if (leaf.part == Leaf::Part::Pattern) {
      Value &pattern = patterns[leaf.value];
      if (!pattern)
        pattern = PatternOp::create(builder, leaf.value.getType(), leaf.value);
      return pattern;
    }
    if (leaf.part == Leaf::Part::Diagonal)
      return DiagonalOp::create(builder, getType(leaf.indices), leaf.value);
    const Value identity =
        IdentityOp::create(builder, getType(leaf.indices), createSizes(leaf.indices));
    return SparseOp::create(builder, identity.getType(), identity);
  }

  Value scale(Value value, ArrayRef<Value> scalars) {
    for (const Value scalar : scalars)
      value = ScaleOp::create(builder, value.getType(), scalar, value);
    return value;
  }

  /// `isAdded` says that a sum will take the result, and so can apply the scalars.
  Value writeEinsum(const Product &product, SmallVector<Value> inputs, ArrayRef<Value> scalars,
                    bool wantsSparse, bool isAdded = false) {
    const bool isNest = product.getSparseIndices().any();
    const bool isCopy = inputs.size() == 1 && product.factors.front().indices == product.result;
    if (isCopy && isNest == wantsSparse && (!isNest || scalars.empty() || isAdded))
      return scalars.empty() ? inputs.front()
                             : scale(inputs.front(), scale(scalars.front(), scalars.drop_front()));

    SmallVector<IndexNames> names;
    Indices broadcast = product.result;
    for (const Factor &factor : product.factors) {
      names.push_back(getNames(factor.indices));
      llvm::erase_if(broadcast,
                     [&](int index) { return llvm::is_contained(factor.indices, index); });
    }
    if (isNest && !scalars.empty()) {
      inputs.push_back(scale(scalars.front(), scalars.drop_front()));
      names.emplace_back();
    }
    Value result = EinsumOp::create(builder, getType(product.result), inputs, names,
                                    getNames(product.result), createSizes(broadcast));
    if (!isNest)
      result = scale(result, scalars);
    if (wantsSparse)
      return SparseOp::create(builder, result.getType(), result);
    return product.inferSparsity() ? DenseOp::create(builder, result.getType(), result) : result;
  }

  Value writeTerm(const Term &term, const Sum &sum) {
    Product whole{flat.extents, {}, sum.result};
    SmallVector<Value> values;
    for (const Leaf &leaf : term.leaves) {
      values.push_back(writeLeaf(leaf));
      const auto tensor = static_cast<int>(llvm::find(values, values.back()) - values.begin());
      whole.factors.push_back({leaf.indices, flat.getSparsity(leaf, analysis), tensor});
    }
    const IndexSet sparseIndices = whole.getSparseIndices();
    const std::vector<Step> steps = orderProduct(whole, setting);
    for (const Step &step : steps) {
      const bool isLast = &step == &steps.back();
      Product part{flat.extents, {}, step.result};
      SmallVector<Value> inputs;
      for (const int operand : step.operands) {
        part.factors.push_back(whole.factors[operand]);
        inputs.push_back(values[operand]);
      }
      // The rows that a later nest selects from an intermediate are to be contiguous.
      if (!isLast && !step.isSparse)
        std::ranges::stable_partition(part.result,
                                      [&](int index) { return !sparseIndices[index]; });
      const std::optional<Sparsity> sparsity = step.isSparse ? part.inferSparsity() : std::nullopt;
      values.push_back(isLast ? writeEinsum(part, inputs, term.scalars, sum.sparsity.has_value(),
                                            sum.terms.size() > 1)
                              : writeEinsum(part, inputs, {}, sparsity.has_value()));
      whole.factors.push_back({part.result, sparsity});
    }
    return values.back();
  }

  ImplicitLocOpBuilder builder;
  Terms flat;
  const SparsityAnalysis &analysis;
  const Setting setting;
  const Type element;
  /// Those that have been written.
  std::vector<Value> partials;
  DenseMap<Value, Value> patterns;
};

bool isRoot(Operation *op, const SparsityAnalysis &analysis) {
  if (isa<DenseOp>(op))
    return true;
  if (isa<AssumeOp, DiagonalMatrixOp>(op))
    return analysis.isSparse(op->getResult(0));
  return (isMultilinear(op) || isa<SumOp>(op)) && analysis.touchesSparse(op->getResult(0));
}

LogicalResult rewrite(Operation *root, const SparsityAnalysis &analysis, const Setting &setting,
                      Divisions divisions) {
  if (isMultilinear(root) && !readMultilinear(root, analysis.extents))
    return success();
  Terms flat = flatten(root, analysis, divisions);
  std::vector<Term> terms = flat.whole.terms;
  for (const Sum &partial : flat.partials)
    llvm::append_range(terms, partial.terms);
  const auto hasSparseLeaf = [&](const Term &term) {
    return llvm::any_of(term.leaves,
                        [&](const Leaf &leaf) { return analysis.isSparse(leaf.value); });
  };
  if (llvm::none_of(terms, hasSparseLeaf)) {
    if (isa<DenseOp>(root))
      root->replaceAllUsesWith(root->getOperands());
    return success();
  }
  if (flat.extents.size() > maxIndices ||
      llvm::any_of(terms, [](const Term &term) { return term.leaves.size() > maxFactors; }))
    return refuseLongProduct(root->getLoc());
  root->getResult(0).replaceAllUsesWith(
      SumWriter(root, std::move(flat), analysis, setting).write());
  return success();
}

struct OrderSparse : impl::OrderSparsePassBase<OrderSparse> {
  using Base::Base;

  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!hasSparseOperands(function))
      return function.walk([](DenseOp dense) {
        dense.replaceAllUsesWith(dense.getInput());
        dense.erase();
      });
    const planning::Machine machine =
        analysis::getMachine(getOperation(), {.threads = threads, .memoryLimit = memoryLimit});
    const SparsityAnalysis analysis(function);
    SmallVector<Operation *> ops;
    function.walk([&](Operation *op) {
      if (isa<IndexedOpInterface>(op))
        ops.push_back(op);
    });
    // Consumers go first, so that what they absorb is dead by its turn. Nothing is freed until the
    // end, since a new value at a reused address would inherit stale facts.
    SmallVector<Operation *> dead;
    for (Operation *op : llvm::reverse(ops)) {
      if (!op->use_empty() && isRoot(op, analysis) &&
          failed(rewrite(op, analysis, getSetting(op->getResult(0), machine),
                         mergeDivisions ? Divisions::Merge : Divisions::Stay)))
        signalPassFailure();
      if (op->use_empty() && isMemoryEffectFree(op)) {
        op->dropAllReferences();
        dead.push_back(op);
      }
    }
    for (Operation *op : dead)
      op->erase();
  }
};

} // namespace
} // namespace texc::sparse
