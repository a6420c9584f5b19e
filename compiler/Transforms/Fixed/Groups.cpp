#include "compiler/Transforms/Fixed/Groups.h"

#include "compiler/Transforms/Fixed/Small.h"
#include "dialects/Algebra/Parts.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;
using texc::algebra::RepeatOp;

namespace texc::fixed {
namespace {

/// A few arrays of so many vectors fit in the first-level cache.
constexpr int64_t mostElements = 256;
constexpr double fewestPasses = 4;

/// The kernels that do the same whatever their numbers are, or choose without a branch.
bool takesLanes(Operation *op) {
  using namespace kernel;
  return isa<GemmOp, GemmtOp, SymmOp, SyrkOp, Syr2kOp, TrmmOp, TrsmOp, CholeskySolveOp, TzmmOp,
             DgmmOp, GemvOp, SymvOp, TrmvOp, TrsvOp, GerOp, SyrOp, Syr2Op, DotOp, RowDotsOp, NormOp,
             TotalOp, LogProductOp, ProductOp, DetOp, SignProductOp, LuSignOp, CopyOp, ReshapeOp,
             SymmetrizeOp, CopyTriangleOp, HalveOp, PositionsOp, CheckPivotsOp, GatherRowsOp,
             ScatterRowsOp, CholeskyOp, LuOp, TrtriOp, LauumOp, GbmmOp, BandProductOp, BandAddOp,
             PackBandOp, UnpackBandOp, BandCholeskyOp, TbsmOp, ExpectConditionedOp>(op);
}

bool suitsLanes(Operation *op, int64_t limit) {
  if (isa<kernel::CallInterface>(op))
    return takesLanes(op) && canInline(op, limit);
  if (isa<kernel::WorkspaceOp, kernel::ViewOp>(op))
    return isSmall(op->getResult(0).getType(), std::min(limit, mostElements));
  if (isa<arith::ArithDialect, math::MathDialect>(op->getDialect()))
    return !isa<arith::TruncFOp, arith::ExtFOp>(op);
  return isa<RepeatOp, algebra::YieldOp, nest::StepOp, nest::YieldOp, nest::LocalOp, nest::AddOp,
             nest::SumOp, nest::ApplyOp, nest::ByRowsOp, nest::WorkOp, scf::ForOp, scf::YieldOp,
             scf::ParallelOp, scf::ReduceOp, memref::LoadOp, memref::StoreOp, memref::DimOp,
             memref::ReinterpretCastOp, memref::ExtractStridedMetadataOp>(op);
}

bool isWritten(Value array, Operation *within) {
  return llvm::any_of(array.getUsers(), [&](Operation *user) {
    if (!within->isProperAncestor(user))
      return false;
    if (isa<ViewLikeOpInterface>(user) && !isa<memref::ExtractStridedMetadataOp>(user))
      return isWritten(user->getResult(0), within);
    return hasEffect<MemoryEffects::Write>(user, array);
  });
}

bool areAlike(kernel::ViewOp a, kernel::ViewOp b) {
  return a->getBlock() == b->getBlock() && a.getViewSource() == b.getViewSource() &&
         a.getType() == b.getType() && a.getSteps() == b.getSteps() &&
         getAsOpFoldResult(a.getOffsets()) == getAsOpFoldResult(b.getOffsets());
}

/// Whether `user` of the pass takes one position there, from an array that outlives the loop.
bool takesOwnPart(Operation *user, RepeatOp loop) {
  auto view = dyn_cast<kernel::ViewOp>(user);
  return view && view.getType().getRank() <= 2 &&
         loop.isDefinedOutsideOfLoop(view.getViewSource()) &&
         llvm::all_of(algebra::getSpans(view, view.getType()), [&](const algebra::PartSpan &span) {
           return span.offset != loop.getPass() || isOneInteger(span.count);
         });
}

/// A pass works on copies of its parts. So an array that is written may have only one part, and no
/// other use.
bool hasPrivateWrites(RepeatOp loop) {
  DenseMap<Value, SmallVector<Operation *>> users;
  DenseSet<Value> written;
  loop.getBody()->walk([&](Operation *op) {
    for (const Value operand : op->getOperands())
      if (isa<MemRefType>(operand.getType()) && loop.isDefinedOutsideOfLoop(operand)) {
        users[kernel::getViewedArray(operand)].push_back(op);
        if (isWritten(operand, loop))
          written.insert(kernel::getViewedArray(operand));
      }
  });
  return llvm::all_of(written, [&](Value array) {
    auto first = dyn_cast<kernel::ViewOp>(users[array].front());
    return first && isOfGroup(first) && llvm::all_of(users[array], [&](Operation *user) {
             auto view = dyn_cast<kernel::ViewOp>(user);
             return view && areAlike(first, view);
           });
  });
}

void mergeAlikeViews(RepeatOp loop) {
  SmallVector<kernel::ViewOp> kept;
  loop.walk([&](kernel::ViewOp view) {
    if (!isOfGroup(view))
      return;
    auto *same = llvm::find_if(kept, [&](kernel::ViewOp each) { return areAlike(each, view); });
    if (same == kept.end())
      return kept.push_back(view);
    // The second may be read before the first is written.
    if (llvm::none_of(same->getResult().getUsers(), [&](Operation *user) {
          return view->getBlock()->findAncestorOpInBlock(*user)->isBeforeInBlock(view);
        }))
      (*same)->removeAttr(overwrittenAttr);
    view->replaceAllUsesWith(*same);
    view.erase();
  });
}

/// From the operations of a pass and the elements that it moves, at about one in a cycle.
int64_t countFewestForThreads(RepeatOp loop) {
  constexpr double leastShared = 1 << 15;
  double work = 1;
  loop.walk([&](Operation *op) {
    const double runs =
        algebra::getRepetitions(op) / algebra::getRepetitions(loop) / loop.estimateCount();
    if (auto view = dyn_cast<kernel::ViewOp>(op))
      work += runs * static_cast<double>(view.getType().getNumElements());
    if (auto step = dyn_cast<kernel::KernelOpInterface>(op); step && step.getStepAttr())
      work += runs * step.getStepAttr().getValue().flops / 8;
  });
  return static_cast<int64_t>(std::ceil(leastShared / work));
}

} // namespace

bool isWrittenInBlock(kernel::ViewOp view) { return isWritten(view, view->getParentOp()); }

bool groupPasses(RepeatOp loop, int64_t limit) {
  if (loop.getNumResults() > 0 || loop.getUntil() || loop.estimateCount() < fewestPasses ||
      loop.getPass().use_empty() || !llvm::all_of(loop.getPass().getUsers(), [&](Operation *user) {
        return takesOwnPart(user, loop);
      }))
    return false;
  // The mark decides the strides of the parts.
  loop->setAttr(groupedAttr, UnitAttr::get(loop.getContext()));
  const WalkResult walk = loop.getBody()->walk(
      [&](Operation *op) -> WalkResult { return success(suitsLanes(op, limit)); });
  if (walk.wasInterrupted() || !hasPrivateWrites(loop)) {
    loop->removeAttr(groupedAttr);
    return false;
  }
  mergeAlikeViews(loop);
  // The lanes hide the waits for divisions.
  loop.walk([](Operation *op) { op->removeAttr(pivotsAttr); });
  loop->setAttr(groupedAttr, Builder(loop).getI64IntegerAttr(countFewestForThreads(loop)));
  return true;
}

} // namespace texc::fixed
