#include "compiler/Transforms/Buffers/Copies.h"
#include "compiler/Transforms/Buffers/Passes.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/IR/Dominance.h"
#include "mlir/IR/PatternMatch.h"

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
Value createView(OpBuilder &builder, Op op) {
  const auto part = cast<MemRefType>(getPart(op).getType());
  const SmallVector<int64_t> strides(part.getRank(), ShapedType::kDynamic);
  const auto type =
      MemRefType::get(part.getShape(), part.getElementType(),
                      StridedLayoutAttr::get(op.getContext(), ShapedType::kDynamic, strides));
  return kernel::ViewOp::create(builder, op.getLoc(), type, getWhole(op), op.getOffsets(),
                                op.getSizes(), op.getSteps(), op.getLabel());
}

bool takesView(Operation *user) {
  using namespace kernel;
  return !isa<ReshapeOp>(user) &&
         isa<CallInterface, ExtractOp, GettOp, InsertOp, LoopsOp, MapOp, PermuteOp, ReduceOp,
             memref::DimOp, memref::LoadOp, memref::StoreOp>(user);
}

class ViewMaker {
public:
  explicit ViewMaker(Operation *function) : lifetimes(function), dominance(function) {}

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
  bool isReplaceable(Op op) const {
    Value part = getPart(op);
    return part.getDefiningOp<memref::AllocOp>() && part.getParentBlock() == op->getBlock() &&
           lifetimes.isTracked(part) && lifetimes.isTracked(kernel::getViewedArray(getWhole(op))) &&
           llvm::all_of(part.getUsers(), [&](Operation *user) {
             return takesView(user) && (!isa<memref::DimOp>(user) ||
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
    const Value view = createView(builder, op);
    lifetimes.erase(op);
    lifetimes.replaceAllUses(part, view);
    lifetimes.erase(part.getDefiningOp());
  }

  Lifetimes lifetimes;
  DominanceInfo dominance;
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
