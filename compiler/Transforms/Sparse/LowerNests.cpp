// The part of the lowering that makes `kernel.sparse_loops`.
#include "compiler/Analysis/Divisions.h"
#include "compiler/Analysis/SparseLayouts.h"
#include "compiler/Transforms/Sparse/Lowering.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

static IndexNames getNames(const Indices &indices, const Multilinear &op) {
  return llvm::map_to_vector(indices, [&](int index) { return op.names[index]; });
}

static SmallVector<Extent> getExtents(const Indices &indices, const Multilinear &op) {
  return llvm::map_to_vector(indices, [&](int index) { return op.product.extents[index]; });
}

/// The order of a dense array's indices that makes its rows contiguous, given its dense indices
/// from the outermost loop to the innermost.
static Indices getPackedIndices(const Indices &indices, const Indices &loops) {
  Indices packed;
  for (const int index : llvm::concat<const int>(Indices(llvm::reverse(loops)), indices))
    if (llvm::is_contained(indices, index) && !llvm::is_contained(packed, index))
      packed.push_back(index);
  return packed;
}

/// The walked factors in their order, then the others.
static Indices getOperandOrder(const Product &product, const Walk &walk) {
  Indices order =
      llvm::map_to_vector<6>(walk.operands, [](const auto &walked) { return walked.factor; });
  for (const int factor : llvm::seq(static_cast<int>(product.factors.size())))
    if (!llvm::is_contained(order, factor))
      order.push_back(factor);
  return order;
}

/// Whether an index of the sparse factors runs fastest in a dense result that has other indices
/// too.
static bool hasStridedRows(const Product &product) {
  const IndexSet sparse = product.getSparseIndices();
  return product.size(toSet(product.result) & ~sparse) > 1 && sparse[product.result.front()];
}

/// Whether `user` cannot take its operand in another order of modes without a copy.
static bool fixesLayout(Operation *user) {
  return !isa<ProductOp, EinsumOp, ElementwiseOp, NormOp, ColumnNormsOp, FitOp, LeadingVectorsOp>(
      user);
}

/// Has `op` divide, if it is a tensor times reciprocals that nothing adds up among themselves.
///
/// Never: taking those reciprocals, which may overflow where the quotients do not.
static void takeDivisor(Multilinear &op) {
  if (op.tensors.size() == 1 && op.scalars.size() == 1) {
    if (auto inverse = op.scalars.front().getDefiningOp<InverseOp>()) {
      op.scalars = {inverse.getInput()};
      op.divides = true;
    }
    return;
  }
  if (op.tensors.size() != 2)
    return;
  auto &factors = op.product.factors;
  for (const int side : {0, 1}) {
    const IndexSet known = toSet(factors[1 - side].indices) | toSet(op.product.result);
    if (!analysis::isReciprocal(op.tensors[side]) || (toSet(factors[side].indices) & ~known).any())
      continue;
    op.tensors = {op.tensors[1 - side], op.tensors[side].getDefiningOp()->getOperand(1)};
    std::swap(factors[side], factors.back());
    op.divides = true;
    return;
  }
}

Multilinear Lowering::readNest(EinsumOp einsum) const {
  Multilinear op = *readMultilinear(einsum, analysis.extents);
  takeDivisor(op);
  for (auto [factor, tensor] : llvm::zip_equal(op.product.factors, op.tensors))
    if (isSparse(tensor))
      factor.sparsity = sparsities.at(tensor);
  // Ops that leave a value as it is can hide that two factors are one.
  for (auto [factor, tensor] : llvm::zip_equal(op.product.factors, op.tensors))
    factor.tensor = static_cast<int>(
        llvm::find_if(op.tensors, [&](Value other) { return getNew(other) == getNew(tensor); }) -
        op.tensors.begin());
  return op;
}

void Lowering::lowerQuotient(ElementwiseOp quotient) {
  Multilinear op;
  op.divides = true;
  op.product.result = getModes(quotient);
  llvm::append_range(op.product.extents, analysis.extents.getExtents(quotient));
  for (const int mode : op.product.result)
    op.names.emplace_back(1, static_cast<char>('i' + mode));
  for (const Value tensor : quotient.getInputs()) {
    op.tensors.push_back(tensor);
    op.product.factors.push_back({op.product.result, sparsities.at(tensor)});
  }
  defineSparseNest(op, quotient);
  // The two have one pattern, which the estimate for a product does not know.
  sparsities.at(quotient).entries = sparsities.at(op.tensors.front()).entries;
}

Value Lowering::permute(Value value, const Indices &from, const Indices &to,
                        const Multilinear &op) {
  // Indices are named by position, so that equal permutations look alike.
  const auto label = [&](const Indices &indices) {
    return llvm::map_to_vector(indices, [&](int index) {
      return "i" + std::to_string(llvm::find(from, index) - from.begin());
    });
  };
  const IndexNames input(label(from));
  const IndexNames result(label(to));
  for (EinsumOp known : permutations)
    if (known->getBlock() == builder.getBlock() && known.getInputs().front() == value &&
        known.getInputNames(0) == input && known.getResultNames() == result)
      return known;
  const Type type = analysis.extents.getType(getExtents(to, op), getElementTypeOrSelf(value));
  permutations.push_back(
      EinsumOp::create(builder, type, ValueRange(value), ArrayRef<IndexNames>(input), result));
  return permutations.back();
}

std::vector<Candidate> Lowering::rank(const Multilinear &op, Request request, Value result) const {
  Setting setting = getSetting(result, machine);
  setting.spareBytes = std::max(setting.spareBytes - takenBytes, 0.0);
  request.ordering = ordering;
  return rankCandidates(op.product, request, setting);
}

void Lowering::defineNest(const Multilinear &op, ArrayRef<Candidate> candidates, Value result,
                          Value base) {
  const auto &[walk, nest, cost] = candidates.front();
  const Product &product = op.product;
  MLIRContext *context = builder.getContext();
  const Indices written =
      cost.packsResult
          ? getPackedIndices(product.result, nest.loops[nest.resultDepth].statement->kept)
          : product.result;
  const kernel::Step step = commentary.describe(op, candidates, result, written, base);

  Value alpha = op.scalars.empty() ? createOne(result) : getNew(op.scalars.front());
  for (const Value scalar : ArrayRef(op.scalars).drop_front(op.scalars.empty() ? 0 : 1))
    alpha = ScaleOp::create(builder, alpha.getType(), getNew(scalar), alpha);
  SmallVector<Value> inputs;
  SmallVector<Attribute> inputIndices;
  IntegerAttr divisor = op.divides ? builder.getI64IntegerAttr(0) : nullptr;
  for (const int factor : getOperandOrder(product, walk)) {
    if (op.divides && factor == 1)
      divisor = builder.getI64IntegerAttr(std::ssize(inputs) + 1);
    Indices indices = product.factors[factor].indices;
    inputs.push_back(getNew(op.tensors[factor]));
    if (llvm::is_contained(cost.packedFactors, factor)) {
      Indices row(llvm::reverse(indices));
      llvm::erase_if(row, [&](int index) { return nest.getSparseIndices()[index]; });
      indices = getPackedIndices(indices, row);
      inputs.back() = permute(inputs.back(), product.factors[factor].indices, indices, op);
    }
    inputIndices.push_back(getIndexNamesAttr(context, getNames(indices, op)));
  }
  SmallVector<Attribute> layouts;
  for (const auto &[factor, layout] : walk.operands) {
    layouts.push_back(analysis::getLayoutAttr(context, layout));
    if (std::vector<Layout> &cached = sparsities[op.tensors[factor]].cached;
        !llvm::is_contained(cached, layout))
      cached.push_back(layout);
  }
  takenBytes += cost.convertedBytes;

  const SmallVector<Extent> extents = getExtents(written, op);
  Type type = result.getType();
  SmallVector<Value> sizes;
  SmallVector<Value> outputs;
  std::optional<Sparsity> sparsity;
  if (nest.output != Output::Owned && nest.output != Output::Shared) {
    type = getSparseType(type);
    sizes = analysis.extents.createSizes(builder, builder.getLoc(), extents);
    sparsity = product.inferSparsity();
    sparsity->made = nest.resultLayout;
  } else if (!written.empty()) {
    outputs = {base ? getNew(base)
                    : analysis.extents.createEmpty(builder, builder.getLoc(), extents,
                                                   getElementTypeOrSelf(type))};
    type = outputs.front().getType();
  }
  auto loops = kernel::SparseLoopsOp::create(
      builder, type, alpha, inputs, sizes, outputs, builder.getArrayAttr(inputIndices),
      getIndexNamesAttr(context, getNames(written, op)), builder.getArrayAttr(layouts),
      analysis::getOrderingAttr(context, walk.operands.front().layout.ordering), divisor,
      base != nullptr, kernel::StepAttr::get(context, step));
  define(result,
         cost.packsResult ? permute(loops.getResult(0), written, product.result, op)
                          : loops.getResult(0),
         sparsity);
}

/// A semi-sparse result is dear to convert, so the nests that will read it have a say in its
/// layout.
void Lowering::preferWhatReadersWant(const Multilinear &op, std::vector<Candidate> &candidates,
                                     Value result) const {
  std::optional<Sparsity> sparsity = op.product.inferSparsity();
  if (candidates.front().nest.resultLayout.dense.empty())
    return;
  const auto isAnotherSparse = [&](Value input) {
    return input != result && analysis.isSparse(input);
  };
  const auto getSeconds = [&](const Candidate &candidate) {
    double seconds = candidate.cost.seconds;
    sparsity->made = candidate.nest.resultLayout;
    for (Operation *user : result.getUsers()) {
      auto einsum = dyn_cast<EinsumOp>(user);
      if (!einsum || llvm::any_of(einsum.getInputs(), isAnotherSparse))
        continue;
      Multilinear reader = readNest(einsum);
      for (auto [factor, tensor] : llvm::zip_equal(reader.product.factors, reader.tensors))
        if (tensor == result)
          factor.sparsity = sparsity;
      const Request request{.isSparse = llvm::any_of(einsum->getUsers(), llvm::IsaPred<SparseOp>) &&
                                        reader.product.inferSparsity()};
      seconds += rank(reader, request, einsum).front().cost.seconds;
    }
    return seconds;
  };
  // Only those compete that need no more memory than the first, which may be all there is.
  std::vector<double> totals;
  totals.reserve(candidates.size());
  for (const Candidate &candidate : candidates)
    totals.push_back(machine.memoryLimit > 0 &&
                             candidate.cost.convertedBytes > candidates.front().cost.convertedBytes
                         ? std::numeric_limits<double>::infinity()
                         : getSeconds(candidate));
  const auto best = candidates.begin() + (std::ranges::min_element(totals) - totals.begin());
  // Those that lose only by their readers' costs would be misleading as runners-up.
  candidates.erase(candidates.begin(), best);
}

void Lowering::defineSparseNest(const Multilinear &op, Value result) {
  Request request{.isSparse = true};
  for (OpOperand &use : result.getUses())
    if (isStorageCast(use.getOwner()))
      request.format = getDeclaredFormat(use.getOwner()->getResult(0).getType());
    else if (isa<SumOp, kernel::SparseFactorOp, kernel::KronOp>(use.getOwner()) &&
             op.product.result.size() == 2)
      request.format = Format::Csr;
  std::vector<Candidate> candidates = rank(op, request, result);
  preferWhatReadersWant(op, candidates, result);
  defineNest(op, candidates, result);
}

void Lowering::lowerEinsum(EinsumOp einsum) {
  const Multilinear op = readNest(einsum);
  Value result = einsum;
  const auto getOnlyUser = [&] { return result.hasOneUse() ? *result.user_begin() : nullptr; };
  if (isa_and_present<SparseOp>(getOnlyUser()) && op.product.inferSparsity())
    return;
  std::vector<Candidate> candidates = rank(op, {}, result);
  if (hasStridedRows(op.product) && llvm::none_of(result.getUsers(), fixesLayout))
    candidates.front().cost.packsResult = true;

  // The nest can add to the term before it, if that exists by now.
  SmallVector<Operation *> absorbed{einsum};
  if (auto dense = dyn_cast_if_present<DenseOp>(getOnlyUser())) {
    absorbed.push_back(dense);
    result = dense;
  }
  auto sum = dyn_cast_if_present<SumOp>(getOnlyUser());
  if (!sum || sum.getTerms().size() != 2 || sum.getTerms().back() != result ||
      sum->getBlock() != einsum->getBlock() || op.product.result.empty() ||
      candidates.front().cost.packsResult || isSparse(sum.getTerms().front()))
    return defineNest(op, candidates, einsum);
  const Value base = sum.getTerms().front();
  Operation *producer = base.getDefiningOp();
  if (producer && producer->getBlock() == einsum->getBlock() && einsum->isBeforeInBlock(producer))
    return defineNest(op, candidates, einsum);
  replaced.append(absorbed);
  defineNest(op, candidates, sum, base);
}

} // namespace texc::sparse
