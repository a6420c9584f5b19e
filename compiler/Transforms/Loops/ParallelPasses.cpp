#include "compiler/Transforms/Loops/ParallelPasses.h"

#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Locations.h"
#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Positions.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "compiler/Transforms/Loops/NestBuilder.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Parts.h"
#include "dialects/Kernel/KernelOps.h"

#include <cmath>

using namespace mlir;
using texc::algebra::RepeatOp;

namespace texc::loops {
namespace {

/// The part of an array from outside a loop that one pass takes.
struct OwnPart {
  /// The array, or a view of it that is made before the loop.
  Value whole;
  /// By dimension, the one position that no other pass has; or null.
  SmallVector<Value> positions;

  void intersect(const OwnPart &other) {
    if (whole != other.whole)
      positions.clear();
    for (auto [own, theirs] : llvm::zip(positions, other.positions))
      if (own && !(theirs && analysis::areSamePosition(own, theirs)))
        own = {};
    positions.truncate(std::min(positions.size(), other.positions.size()));
  }
};

/// What the body of a loop does with one array from outside it.
struct SharedArray {
  bool isWritten = false;
  /// Within which every access has been.
  OwnPart part;
};

OwnPart findOwnPart(Value operand, RepeatOp loop) {
  kernel::ViewOp view;
  for (; !loop.isDefinedOutsideOfLoop(operand); operand = view.getViewSource())
    if (view = operand.getDefiningOp<kernel::ViewOp>(); !view)
      return {};
  OwnPart part{operand, {}};
  if (view)
    for (const algebra::PartSpan &span : algebra::getSpans(view, view.getType())) {
      const bool moves = analysis::movesEvenly(span.offset, loop.getPass());
      part.positions.push_back(moves && isOneInteger(span.count) ? span.offset : Value());
    }
  return part;
}

constexpr double shortestLoop = 5e-5;

/// The time that the kernels in `root` take in one call of the function.
double estimateSeconds(Operation *root) {
  constexpr double secondsOfCall = 5e-8;
  constexpr double secondsOfInlined = 1e-8;
  const planning::Machine machine = analysis::getMachine(root);
  double seconds = 0;
  root->walk([&](kernel::KernelOpInterface op) {
    const kernel::Step step = op.getStepAttr() ? op.getStepAttr().getValue() : kernel::Step();
    seconds += algebra::getRepetitions(op) *
               (fixed::areSmall(op->getOperandTypes(), machine.inlineElements)
                    ? secondsOfInlined + (step.flops / machine.fmasPerSecond / 2)
                    : secondsOfCall + step.seconds);
  });
  return seconds;
}

/// Long passes are left to the threads of their own kernels.
bool repaysThreads(RepeatOp loop) {
  constexpr double longestPass = 2e-3;
  constexpr double fewestPasses = 8;
  const double passes = loop.estimateCount();
  const double runs = algebra::getRepetitions(loop);
  const double seconds = estimateSeconds(loop);
  return passes >= fewestPasses && seconds > runs * shortestLoop &&
         seconds <= runs * passes * longestPass;
}

/// The run-time sizes from before the loop that its costliest kernel has, each as often as one of
/// its operands does.
SmallVector<Value> findSizesOfPass(RepeatOp loop, const analysis::ExtentAnalysis &extents) {
  Operation *costliest = loop;
  double most = 0;
  loop.walk([&](kernel::KernelOpInterface op) {
    if (const double seconds = estimateSeconds(op); seconds > most) {
      costliest = op;
      most = seconds;
    }
  });
  SmallVector<Value> sizes;
  for (const Value operand : costliest->getOperands()) {
    SmallVector<Value> own;
    for (const analysis::Extent &extent : extents.getExtents(operand))
      if (const Value size = extent.isFixed() ? Value() : extents.findSize(extent);
          size && loop.isDefinedOutsideOfLoop(size)) {
        own.push_back(size);
        if (llvm::count(own, size) > llvm::count(sizes, size))
          sizes.push_back(size);
      }
  }
  return sizes;
}

/// The work is taken to grow as the count and the sizes of a pass do.
void declareWork(RepeatOp loop, const analysis::ExtentAnalysis &extents) {
  const SmallVector<Value> sizes = findSizesOfPass(loop, extents);
  if (sizes.empty() && getConstantIntValue(loop.getCount()))
    return;
  ImplicitLocOpBuilder b(analysis::dropName(loop.getLoc()), loop);
  const auto toIndex = [&](double number) -> Value {
    return arith::ConstantIndexOp::create(b, std::llround(std::clamp(number, 1.0, 0x1p30)));
  };
  const double passes = std::max(algebra::getRepetitions(loop) * loop.estimateCount(), 1.0);
  double factor = estimateSeconds(loop) / passes * leastParallelWork / shortestLoop;
  for (const Value size : sizes)
    factor /= static_cast<double>(std::max<int64_t>(extents.getSize(size).estimate, 1));
  Value work = b.createOrFold<arith::MulIOp>(toIndex(factor), loop.getCount());
  for (const Value size : sizes)
    work = arith::MulIOp::create(b, work, size);
  if (factor < 1)
    work = b.createOrFold<arith::DivSIOp>(work, toIndex(1 / factor));
  nest::WorkOp::create(b, work);
}

} // namespace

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
      const OwnPart own = findOwnPart(operand, loop);
      SharedArray &known = shared.try_emplace(array, SharedArray{false, own}).first->second;
      known.isWritten |= hasEffect<MemoryEffects::Write>(op, operand);
      known.part.intersect(own);
    }
    return WalkResult::advance();
  });
  return loop.getNumResults() == 0 && !walk.wasInterrupted() &&
         llvm::none_of(llvm::make_second_range(shared), [](const SharedArray &array) {
           return array.isWritten &&
                  llvm::none_of(array.part.positions, [](Value own) { return own != nullptr; });
         });
}

void markParallelLoops(Operation *function) {
  if (analysis::getMachine(function).memoryLimit > 0)
    return;
  std::optional<analysis::ExtentAnalysis> extents;
  function->walk<WalkOrder::PreOrder>([&](RepeatOp loop) {
    if (!loop.getParallel() && (!repaysThreads(loop) || !hasIndependentPasses(loop)))
      return WalkResult::advance();
    loop.setParallel(true);
    if (!isa_and_present<nest::WorkOp>(loop->getPrevNode()))
      declareWork(loop, extents ? *extents : extents.emplace(function));
    return WalkResult::skip();
  });
}

} // namespace texc::loops
