#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Locations.h"
#include "compiler/Analysis/Parts.h"
#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "compiler/Transforms/Sparse/PrepareSolves.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/IRMapping.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

#define GEN_PASS_DEF_SPARSIFYBANDSPASS
#include "compiler/Transforms/Sparse/Passes.h.inc"

namespace {

/// How a value that is mostly zeros is held, if nothing is done.
enum class Form : std::uint8_t {
  /// It is not mostly zeros.
  Full,
  /// As a diagonal, or as bands.
  Banded,
  /// It is small, or a Kronecker product: no large array yet, but one for some readers.
  Loose,
  Sparse,
};

bool isArray(Value value) { return isa<ShapedType>(value.getType()); }

/// Whether `op` is zero wherever each of its arrays is, whatever its scalars are.
bool keepsZeros(Operation *op) {
  auto elementwise = dyn_cast<ElementwiseOp>(op);
  if (!elementwise)
    return isa<AssumeOp, ProductOp, ReshapeOp, ScaleOp, SliceOp, SumOp, TransposeOp, TriangleOp>(
        op);
  return elementwise.isProduct() ||
         (elementwise.keepsZerosOf(0) &&
          (op->getNumOperands() == 1 || elementwise.getPositiveExponent()));
}

/// The einsum of a Kronecker product.
bool isOuterProduct(Operation *op) {
  auto einsum = dyn_cast<EinsumOp>(op);
  return einsum && einsum.getInputs().size() > 1 &&
         einsum.getResultNames().size() == 2 * einsum.getInputs().size();
}

/// Always safe: the same ops work on the same elements, without the zeros.
class Sparsifier {
public:
  Sparsifier(func::FuncOp function, int64_t leastOrder)
      : function(function), before(function), properties(function),
        leastElements(static_cast<double>(leastOrder) * static_cast<double>(leastOrder)) {}

  void run() {
    SmallVector<Operation *> ops;
    function.walk([&](IndexedOpInterface op) { ops.push_back(op); });
    for (Operation *op : ops) {
      if (takesSparseSum(op))
        convert(op);
      else if (op->getNumResults() == 1 && isArray(op->getResult(0)))
        forms[op->getResult(0)] = judge(op);
      if (op->getNumResults() == 1)
        noteSum(op);
    }
    if (uses.empty())
      return;

    DenseSet<Value> wanted;
    for (OpOperand *use : uses)
      wanted.insert(use->get());
    for (Operation *op : llvm::reverse(ops))
      if (op->getNumResults() == 1 && wanted.contains(op->getResult(0)) && !isLeaf(op))
        wanted.insert_range(llvm::make_filter_range(
            op->getOperands(), [&](Value operand) { return isThinButDense(operand); }));
    for (Operation *op : ops)
      if (op->getNumResults() == 1 && wanted.contains(op->getResult(0)))
        copies.map(op->getResult(0), copySparse(op));
    for (OpOperand *use : uses)
      use->set(copies.lookup(use->get()));
    keepOthersDense();
    eraseUnread(function);
  }

private:
  Form getForm(Value value) const {
    return before.isSparse(value) ? Form::Sparse : forms.lookup(value);
  }
  bool isThinButDense(Value value) const {
    return getForm(value) == Form::Banded || getForm(value) == Form::Loose;
  }
  bool isLarge(Value value) const {
    const SmallVector<Extent> shape = before.extents.getExtents(value);
    return shape.size() == 2 && !shape[0].isOne() && !shape[1].isOne() &&
           before.extents.estimateElements(value) >= leastElements;
  }

  bool isLeaf(Operation *op) const {
    constexpr int64_t fewBands = 16;
    auto band = dyn_cast<BandMatrixOp>(op);
    if (!band)
      return before.isDiagonal(op->getResult(0));
    const SmallVector<Extent> stored = before.extents.getExtents(band.getInput());
    return stored[0].estimate <= std::max(stored[1].estimate / 4, fewBands);
  }

  /// Whether the dense planner does `op` on banded operands in band storage.
  bool suitsBands(Operation *op) const {
    if (auto slice = dyn_cast<SliceOp>(op))
      return analysis::isPrincipal(slice, before.extents) && slice.getSteps().front() == 1;
    if (auto triangle = dyn_cast<TriangleOp>(op)) {
      Value input = triangle.getInput();
      while (auto assume = input.getDefiningOp<AssumeOp>())
        input = assume.getInput();
      return input.getDefiningOp<BandMatrixOp>();
    }
    return isa<AssumeOp, ProductOp, ScaleOp, SumOp, TransposeOp>(op);
  }

  /// Has `op` read sparse copies.
  Form convert(Operation *op) {
    for (OpOperand &use : op->getOpOperands())
      if (isThinButDense(use.get()))
        uses.push_back(&use);
    return Form::Sparse;
  }

  Form judge(Operation *op) {
    const Value result = op->getResult(0);
    auto update = dyn_cast<UpdateOp>(op);
    if (before.isSparse(result))
      return update && isLarge(update.getPart()) ? convert(op) : Form::Sparse;
    if (isLeaf(op))
      return Form::Banded;
    if (update)
      return judgeBlocks(update);

    const auto arrays = llvm::filter_to_vector(op->getOperands(), isArray);
    const auto has = [&](Form form) {
      return llvm::any_of(arrays, [&](Value array) { return getForm(array) == form; });
    };
    const auto wasSparse = [&](Value array) { return before.isSparse(array); };
    if (arrays.empty() || has(Form::Full) || !(keepsZeros(op) || isOuterProduct(op)) ||
        getModes(result).size() < 2)
      return Form::Full;
    // A small value of a sparse operand stays as it was declared to be.
    if (has(Form::Sparse))
      return isLarge(result) || llvm::none_of(arrays, wasSparse) ? convert(op) : Form::Loose;
    if (!has(Form::Loose) && suitsBands(op))
      return Form::Banded;
    return isLarge(result) && isa<SliceOp, TriangleOp, ElementwiseOp>(op) ? convert(op)
                                                                          : Form::Loose;
  }

  /// One Kronecker product is multiplied and inverted by its factors, but a sum would be formed.
  bool isLargeLooseSum(Value matrix) const {
    return getForm(matrix) == Form::Loose && isLarge(matrix) && sums.contains(matrix);
  }

  /// Whether `op` factors such a sum, or multiplies a full array by one.
  bool takesSparseSum(Operation *op) const {
    const auto isFull = [&](Value value) { return isArray(value) && getForm(value) == Form::Full; };
    return llvm::any_of(op->getOperands(), [&](Value value) { return isLargeLooseSum(value); }) &&
           (isa<InverseOp, LogdetOp, DetSignOp>(op) ||
            (isa<ProductOp, EinsumOp>(op) && analysis::contracts(op) &&
             llvm::any_of(op->getOperands(), isFull)));
  }

  void noteSum(Operation *op) {
    if (isa<SumOp>(op) || llvm::any_of(op->getOperands(), [&](Value operand) {
          return getForm(operand) == Form::Loose && sums.contains(operand);
        }))
      sums.insert(op->getResult(0));
  }

  /// At the last of the updates that put blocks into a matrix of zeros.
  Form judgeBlocks(UpdateOp last) {
    const auto isFollowed = [](UpdateOp update) {
      auto next = update->hasOneUse() ? dyn_cast<UpdateOp>(*update->user_begin()) : nullptr;
      return next && next.getInput() == update && next->getBlock() == update->getBlock();
    };
    if (isFollowed(last) || !isLarge(last))
      return Form::Full;
    SmallVector<UpdateOp> chain{last};
    for (UpdateOp earlier;
         (earlier = chain.back().getInput().getDefiningOp<UpdateOp>()) && isFollowed(earlier);)
      chain.push_back(earlier);
    double full = 0;
    for (UpdateOp update : chain)
      if (getForm(update.getPart()) == Form::Full)
        full += before.extents.estimateElements(update.getPart());
    const auto isThin = [&](UpdateOp update) { return getForm(update.getPart()) != Form::Full; };
    // An entry of a sparse factor costs several times what one of a dense factor does.
    if (!chain.back().getInput().getDefiningOp<ZeroOp>() || llvm::none_of(chain, isThin) ||
        16 * full > before.extents.estimateElements(last))
      return Form::Full;
    for (UpdateOp update : chain) {
      blocks.insert(update);
      if (isThinButDense(update.getPart()))
        uses.push_back(&update.getPartMutable());
    }
    return Form::Sparse;
  }

  Value copySparse(Operation *op) {
    ImplicitLocOpBuilder builder(analysis::dropName(op->getLoc()), op->getContext());
    builder.setInsertionPointAfter(op);
    const Value value = op->getResult(0);
    if (!isLeaf(op))
      return builder.clone(*op, copies)->getResult(0);
    const Value copy = makeSparse(builder, value, before);
    return isa<BandMatrixOp>(op)
               ? AssumeOp::create(builder, value.getType(), copy, properties.getProperties(value))
               : copy;
  }

  /// Whether `use` takes a sparse value, and gives what it would for a dense one.
  bool takesSparse(OpOperand &use, const SparsityAnalysis &after) const {
    Operation *op = use.getOwner();
    if (isStorageCast(op))
      return isStoredSparse(op->getResult(0).getType());
    // The cast has decided.
    if (Operation *source = use.get().getDefiningOp(); source && isStorageCast(source))
      return true;
    if (isa<UpdateOp>(op))
      return blocks.contains(op) || before.isSparse(op->getResult(0));
    if (isa<ElementwiseOp>(op) && !keepsZeros(op))
      return false;
    if (isMultilinear(op))
      return readMultilinear(op, after.extents).has_value();
    // These inverses would be sparse in turn.
    if (isa<InverseOp>(op)) {
      const la::Facts facts = properties.getFacts(op->getResult(0));
      return !facts.isDiagonal() && !facts.isOrthogonal();
    }
    return keepsZeros(op) || isa<DenseOp, DetSignOp, LogdetOp, NormOp>(op);
  }

  void keepOthersDense() {
    const SparsityAnalysis after(function);
    SmallVector<OpOperand *> refusing;
    function.walk([&](Operation *op) {
      for (OpOperand &use : op->getOpOperands())
        if (after.isSparse(use.get()) && !before.isSparse(use.get()) && !takesSparse(use, after))
          refusing.push_back(&use);
    });
    DenseMap<Value, Value> dense;
    for (OpOperand *use : refusing) {
      const Value value = use->get();
      if (!dense.contains(value)) {
        ImplicitLocOpBuilder builder(value.getLoc(), function.getContext());
        builder.setInsertionPointAfterValue(value);
        dense[value] = DenseOp::create(builder, value.getType(), value);
      }
      use->set(dense[value]);
    }
  }

  func::FuncOp function;
  const SparsityAnalysis before;
  const analysis::PropertyAnalysis properties;
  const double leastElements;
  DenseMap<Value, Form> forms;
  /// The sums, and what is made of loose ones.
  DenseSet<Value> sums;
  /// Those that are to read a sparse copy.
  SmallVector<OpOperand *> uses;
  /// The updates that make sparse block matrices.
  DenseSet<Operation *> blocks;
  IRMapping copies;
};

struct SparsifyBands : impl::SparsifyBandsPassBase<SparsifyBands> {
  using Base::Base;

  void runOnOperation() override {
    const auto stopAtLeaf = [](Operation *op) {
      return isa<BandMatrixOp, DiagonalMatrixOp, IdentityOp>(op) ? WalkResult::interrupt()
                                                                 : WalkResult::advance();
    };
    func::FuncOp function = getOperation();
    if (function.getBody().hasOneBlock() && function.walk(stopAtLeaf).wasInterrupted())
      Sparsifier(function, leastOrder).run();
  }
};

} // namespace
} // namespace texc::sparse
