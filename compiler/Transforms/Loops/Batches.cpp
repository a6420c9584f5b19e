#include "compiler/Transforms/Loops/Batches.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Loops/ParallelPasses.h"
#include "dialects/Algebra/Parts.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using texc::algebra::RepeatOp;

namespace texc::loops {
namespace {

/// Whether `user` of the pass is a view of one position there.
bool takesOnePosition(Operation *user, RepeatOp loop) {
  auto view = dyn_cast<kernel::ViewOp>(user);
  return view && !llvm::is_contained(view.getSizes(), loop.getPass()) &&
         llvm::all_of(algebra::getSpans(view, view.getType()), [&](const algebra::PartSpan &span) {
           return span.offset != loop.getPass() || isOneInteger(span.count);
         });
}

/// Contractions have batches of their own, and a count could differ between the passes.
bool hasBatchedForm(Operation *op) {
  using namespace kernel;
  return !isa<GettOp, PermuteOp, LoopGemmOp, LeadingVectorsOp, LeadingEigenvectorsOp, ExpmOp,
              algebra::CountOp>(op);
}

} // namespace

void markBatches(Operation *function) {
  if (analysis::getMachine(function).memoryLimit > 0)
    return;
  function->walk<WalkOrder::PreOrder>([](RepeatOp loop) {
    const auto isOwn = [&](Operation *user) { return takesOnePosition(user, loop); };
    const auto check = [](Operation *op) -> WalkResult { return success(hasBatchedForm(op)); };
    loop.setParallel(!loop.getPass().use_empty() &&
                     llvm::all_of(loop.getPass().getUsers(), isOwn) && !loop.getUntil() &&
                     !loop.getBody()->walk(check).wasInterrupted() && hasIndependentPasses(loop));
    return loop.getParallel() ? WalkResult::skip() : WalkResult::advance();
  });
}

} // namespace texc::loops
