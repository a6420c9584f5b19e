#include "compiler/Transforms/Loops/ParallelPasses.h"

#include "compiler/Analysis/Machine.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "llvm/ADT/SmallBitVector.h"

using namespace mlir;
using texc::algebra::RepeatOp;

namespace texc::loops {
namespace {

/// What the body of a loop does with one array from outside it.
struct SharedArray {
  bool isWritten = false;
  /// The dimensions in which every access has been to the position of the pass alone.
  llvm::SmallBitVector ownDimensions;
};

llvm::SmallBitVector findOwnDimensions(Value operand, RepeatOp loop) {
  const Value array = kernel::getViewedArray(operand);
  llvm::SmallBitVector own(cast<MemRefType>(array.getType()).getRank());
  auto view = operand.getDefiningOp<kernel::ViewOp>();
  while (view && view.getViewSource() != array)
    view = view.getViewSource().getDefiningOp<kernel::ViewOp>();
  if (!view)
    return own;
  auto extent = view.getType().getShape().begin();
  for (auto [dimension, step, offset] : llvm::enumerate(view.getSteps(), view.getOffsets()))
    own[dimension] = (step == 0 || *extent++ == 1) && offset == loop.getPass();
  return own;
}

bool hasIndependentPasses(RepeatOp loop) {
  DenseMap<Value, SharedArray> shared;
  const WalkResult walk = loop.getBody()->walk([&](Operation *op) {
    if (isa<algebra::ShowOp, algebra::UntilOp>(op) ||
        llvm::any_of(op->getOperandTypes(),
                     llvm::IsaPred<kernel::SparseType, kernel::SparseFactorsType>) ||
        llvm::any_of(op->getResultTypes(), llvm::IsaPred<kernel::SparseType>))
      return WalkResult::interrupt();
    for (const Value operand : op->getOperands()) {
      const Value array = kernel::getViewedArray(operand);
      if (!isa<MemRefType>(array.getType()) || !loop.isDefinedOutsideOfLoop(array) ||
          isMemoryEffectFree(op))
        continue;
      const llvm::SmallBitVector own = findOwnDimensions(operand, loop);
      SharedArray &known = shared.try_emplace(array, SharedArray{false, own}).first->second;
      known.isWritten |= hasEffect<MemoryEffects::Write>(op, operand);
      known.ownDimensions &= own;
    }
    return WalkResult::advance();
  });
  return loop.getNumResults() == 0 && !walk.wasInterrupted() &&
         llvm::none_of(llvm::make_second_range(shared), [](const SharedArray &array) {
           return array.isWritten && array.ownDimensions.none();
         });
}

/// Long passes are left to the threads of their own kernels.
bool repaysThreads(RepeatOp loop) {
  constexpr double secondsOfCall = 5e-8;
  constexpr double shortestLoop = 5e-5;
  constexpr double longestPass = 2e-3;
  constexpr double fewestPasses = 8;
  const double passes = loop.estimateCount();
  const double runs = algebra::getRepetitions(loop);
  double seconds = 0;
  loop.walk([&](kernel::KernelOpInterface op) {
    seconds += algebra::getRepetitions(op) *
               (secondsOfCall + (op.getStepAttr() ? op.getStepAttr().getValue().seconds : 0));
  });
  return passes >= fewestPasses && seconds > runs * shortestLoop &&
         seconds <= runs * passes * longestPass;
}

} // namespace

void markParallelLoops(Operation *function) {
  if (analysis::getMachine(function).memoryLimit > 0)
    return;
  function->walk<WalkOrder::PreOrder>([](RepeatOp loop) {
    if (!repaysThreads(loop) || !hasIndependentPasses(loop))
      return WalkResult::advance();
    loop.setParallel(true);
    return WalkResult::skip();
  });
}

} // namespace texc::loops
