#include "compiler/Analysis/Extents.h"
#include "compiler/Transforms/Buffers/Copies.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "dialects/Kernel/Strides.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;
using texc::kernel::ExtractOp;
using texc::kernel::InsertOp;

namespace texc::buffers {

#define GEN_PASS_DEF_MAKEVIEWSPASS
#include "compiler/Transforms/Buffers/Passes.h.inc"

namespace {

Value getWhole(ExtractOp op) { return op.getInput(); }
Value getWhole(InsertOp op) { return op.getOutput(); }
Value getPart(ExtractOp op) { return op.getOutput(); }
Value getPart(InsertOp op) { return op.getInput(); }

/// Its strides are left open until `texc-assign-layouts` knows them.
template <class Op>
Value createView(OpBuilder &builder, Op op, bool isContiguous = false) {
  const auto part = cast<MemRefType>(getPart(op).getType());
  const SmallVector<int64_t> strides(part.getRank(), ShapedType::kDynamic);
  const auto type =
      MemRefType::get(part.getShape(), part.getElementType(),
                      StridedLayoutAttr::get(op.getContext(), ShapedType::kDynamic, strides));
  return kernel::ViewOp::create(builder, op.getLoc(), type, getWhole(op), op.getOffsets(),
                                op.getSizes(), op.getSteps(), op.getLabel(), isContiguous);
}

/// Whether the part has no gaps if the whole has none: it has all of the first dimensions, a range
/// of the next, and one position in each of the others.
template <class Op>
bool hasNoGaps(Op op, const analysis::ExtentAnalysis &extents) {
  const SmallVector<analysis::Extent> part = extents.getExtents(getPart(op));
  const auto *next = part.begin();
  bool isWhole = true;
  for (auto [step, extent] : llvm::zip_equal(op.getSteps(), extents.getExtents(getWhole(op)))) {
    const analysis::Extent count = step == 0 ? analysis::Extent() : *next++;
    if (step > 1 || (!isWhole && !count.isOne()))
      return false;
    isWhole &= count == extent;
  }
  return true;
}

/// What the layout of a part will be known to be.
enum class Strides : std::uint8_t { Any, OfColumnMajor, Contiguous };

bool takesView(Operation *user, Strides strides) {
  using namespace kernel;
  if (auto gemm = dyn_cast<LoopGemmOp>(user); gemm && !fusesIndices(gemm))
    return strides != Strides::Any;
  if (isa<ColumnNormsOp, FitOp, LeadingVectorsOp, LoopGemmOp, ReshapeOp, SparseCompressOp,
          SparseLoopsOp, SparseSolveOp>(user))
    return strides == Strides::Contiguous;
  return isa<CallInterface, ExtractOp, FusedOp, GettOp, InsertOp, LoopsOp, MapOp, PermuteOp,
             ReduceOp, memref::DimOp, memref::LoadOp, memref::StoreOp>(user);
}

class ViewMaker {
public:
  explicit ViewMaker(Operation *function) : lifetimes(function), dominance(function) {
    const analysis::ExtentAnalysis extents(function);
    function->walk([&](Operation *op) {
      if (llvm::TypeSwitch<Operation *, bool>(op)
              .Case<ExtractOp, InsertOp>([&](auto known) { return hasNoGaps(known, extents); })
              .Default(false))
        gapless.insert(op);
    });
  }

  /// The readers of the part read the array, if that stays as it is until the last of them.
  void fold(ExtractOp op) {
    const Value part = getPart(op);
    if (!isReplaceable(op) || lifetimes.isUsed(part, lifetimes.before(op)) ||
        lifetimes.isWritten(part, lifetimes.after(op)) || !staysUnchanged(op))
      return;
    replace(op, op);
  }

  /// The part is computed in the array, if nothing uses that meanwhile.
  void fold(InsertOp op) {
    const Value part = getPart(op);
    if (!isReplaceable(op) || lifetimes.isWritten(part, lifetimes.after(op)) || !staysUnchanged(op))
      return;
    Block *block = op->getBlock();
    Operation *first =
        block->findAncestorOpInBlock(**lifetimes.getUsers(part, lifetimes.during(block)).begin());
    const Interval meanwhile{lifetimes.during(first).begin, lifetimes.during(op).begin};
    if (!lifetimes.isUsed(kernel::getViewedArray(getWhole(op)), meanwhile) &&
        llvm::all_of(op->getOperands(),
                     [&](Value operand) { return moveBefore(operand, first, /*apply=*/false); })) {
      for (const Value operand : op->getOperands())
        moveBefore(operand, first, /*apply=*/true);
      replace(op, first);
    }
  }

private:
  template <class Op>
  Strides getStrides(Op op) const {
    Value array = getWhole(op);
    bool isContiguous = gapless.contains(op);
    for (; auto view = array.getDefiningOp<kernel::ViewOp>(); array = view.getViewSource())
      isContiguous &= view.getContiguous();
    // The default layout is to become column-major.
    if (!cast<MemRefType>(array.getType()).getLayout().isIdentity() &&
        !kernel::isColumnMajor(array))
      return Strides::Any;
    return isContiguous ? Strides::Contiguous : Strides::OfColumnMajor;
  }

  template <class Op>
  bool isReplaceable(Op op) const {
    Value part = getPart(op);
    return part.getDefiningOp<memref::AllocOp>() && part.getParentBlock() == op->getBlock() &&
           lifetimes.isTracked(part) && lifetimes.isTracked(kernel::getViewedArray(getWhole(op))) &&
           llvm::all_of(part.getUsers(), [&](Operation *user) {
             return takesView(user, getStrides(op)) &&
                    (!isa<memref::DimOp>(user) ||
                     dominance.properlyDominates(op.getOperation(), user));
           });
  }

  /// Whether nothing writes the array from `op` to the last use of the part.
  template <class Op>
  bool staysUnchanged(Op op) const {
    const auto users = lifetimes.getUsers(getPart(op), lifetimes.after(op));
    if (users.empty())
      return true;
    Operation *last = op->getBlock()->findAncestorOpInBlock(**std::prev(users.end()));
    return !lifetimes.isWritten(kernel::getViewedArray(getWhole(op)),
                                {lifetimes.during(op).end, lifetimes.during(last).end});
  }

  /// Whether `value` is known before `op`, if need be by moving the arithmetic that gives it.
  bool moveBefore(Value value, Operation *op, bool apply) const {
    if (dominance.properlyDominates(value, op))
      return true;
    Operation *source = value.getDefiningOp();
    if (!value.getType().isIndex() || !isPure(source) ||
        !llvm::all_of(source->getOperands(),
                      [&](Value operand) { return moveBefore(operand, op, apply); }))
      return false;
    if (apply)
      source->moveBefore(op);
    return true;
  }

  template <class Op>
  void replace(Op op, Operation *before) {
    OpBuilder builder(before);
    const Value part = getPart(op);
    const Value view = createView(builder, op, gapless.contains(op));
    lifetimes.erase(op);
    lifetimes.replaceAllUses(part, view);
    lifetimes.erase(part.getDefiningOp());
  }

  Lifetimes lifetimes;
  DominanceInfo dominance;
  DenseSet<Operation *> gapless;
};

template <class Op>
SmallVector<Op> collect(Operation *function) {
  SmallVector<Op> ops;
  function->walk([&](Op op) { ops.push_back(op); });
  return ops;
}

struct MakeViews : impl::MakeViewsPassBase<MakeViews> {
  void runOnOperation() override {
    const SmallVector<ExtractOp> extracts = collect<ExtractOp>(getOperation());
    const SmallVector<InsertOp> inserts = collect<InsertOp>(getOperation());
    if (extracts.empty() && inserts.empty())
      return markAllAnalysesPreserved();
    ViewMaker maker(getOperation());
    // Extracts come first: a view saves a copy there whatever else happens to the array.
    for (const ExtractOp op : extracts)
      maker.fold(op);
    for (const InsertOp op : llvm::reverse(inserts))
      maker.fold(op);
    IRRewriter rewriter(&getContext());
    getOperation().walk([&](Operation *op) {
      if (isa<ExtractOp, InsertOp>(op))
        copyThroughView(rewriter, op);
    });
  }
};

} // namespace

void copyThroughView(RewriterBase &rewriter, Operation *op) {
  rewriter.setInsertionPoint(op);
  const kernel::StepAttr described = cast<kernel::KernelOpInterface>(op).getStepAttr();
  const kernel::Step step = described ? described.getValue() : kernel::Step();
  if (auto extract = dyn_cast<ExtractOp>(op))
    createCopy(rewriter, op->getLoc(), createView(rewriter, extract), getPart(extract), step);
  else if (auto insert = dyn_cast<InsertOp>(op))
    createCopy(rewriter, op->getLoc(), getPart(insert), createView(rewriter, insert), step);
  rewriter.eraseOp(op);
}

} // namespace texc::buffers
