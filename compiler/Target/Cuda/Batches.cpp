#include "compiler/Target/Cuda/Batches.h"

#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Positions.h"
#include "compiler/Transforms/Loops/ParallelPasses.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <cmath>

using namespace mlir;
using texc::algebra::RepeatOp;

namespace texc::cuda {
namespace {

/// Whether `position`, which depends on `pass`, only says where parts begin, and moves them evenly.
bool movesPartsEvenly(Value position, Value pass) {
  return llvm::all_of(position.getUsers(), [&](Operation *user) {
    if (auto view = dyn_cast<kernel::ViewOp>(user))
      return !llvm::is_contained(view.getSizes(), position) &&
             analysis::movesEvenly(position, pass);
    return isa<arith::AddIOp, arith::SubIOp, arith::MulIOp>(user) &&
           movesPartsEvenly(user->getResult(0), pass);
  });
}

/// Contractions have batches of their own, and a count could differ between the passes.
bool hasBatchedForm(Operation *op) {
  using namespace kernel;
  return !isa<GettOp, PermuteOp, LoopGemmOp, LeadingVectorsOp, LeadingEigenvectorsOp,
              algebra::CountOp>(op);
}

bool isBatch(RepeatOp loop) {
  const auto check = [](Operation *op) -> WalkResult { return success(hasBatchedForm(op)); };
  return !loop.getPass().use_empty() && movesPartsEvenly(loop.getPass(), loop.getPass()) &&
         !loop.getUntil() && !loop.getBody()->walk(check).wasInterrupted() &&
         loops::hasIndependentPasses(loop);
}

/// Whether the loops within it have longer batches, which take most of its steps.
bool hasLongerBatches(RepeatOp loop) {
  int steps = 0;
  int inLonger = 0;
  loop.walk([&](kernel::KernelOpInterface) { ++steps; });
  loop.getBody()->walk<WalkOrder::PreOrder>([&](RepeatOp inner) {
    if (inner.estimateCount() <= loop.estimateCount() || !isBatch(inner))
      return WalkResult::advance();
    inner.walk([&](kernel::KernelOpInterface) { ++inLonger; });
    return WalkResult::skip();
  });
  return 2 * inLonger >= steps && inLonger > 0;
}

/// So many go together that a grid holds them, and that their workspace stays within bounds.
void markBatch(RepeatOp loop) {
  constexpr double mostBytes = 1 << 30;
  constexpr double mostProblems = 65535;
  double bytes = 1;
  loop.walk([&](kernel::WorkspaceOp array) { bytes += static_cast<double>(array.getBytes()); });
  const auto most = static_cast<int64_t>(std::clamp(mostBytes / bytes, 1.0, mostProblems));
  const auto expected = static_cast<uint64_t>(std::clamp<double>(loop.estimateCount(), 1, most));
  loop.walk([&](kernel::WorkspaceOp array) { array.setBytes(expected * array.getBytes()); });
  loop.setParallel(true);
  loop->setAttr(batchAttr, Builder(loop).getI64IntegerAttr(most));
}

struct FindBatches : PassWrapper<FindBatches, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(FindBatches)

  void runOnOperation() override {
    const bool isLimited = analysis::getMachine(getOperation()).memoryLimit > 0;
    getOperation().walk([](RepeatOp loop) { loop.setParallel(false); });
    getOperation().walk<WalkOrder::PreOrder>([&](RepeatOp loop) {
      if (isLimited || !isBatch(loop) || hasLongerBatches(loop))
        return WalkResult::advance();
      markBatch(loop);
      return WalkResult::skip();
    });
  }
};

} // namespace

std::unique_ptr<Pass> createFindBatchesPass() { return std::make_unique<FindBatches>(); }

/// Each problem takes a block of threads, and its arithmetic a small share of GEMM's rate.
std::optional<double> estimateInBatch(Operation *op, const kernel::Step &step) {
  constexpr double secondsPerBlock = 2e-9;
  constexpr double shareOfGemm = 0.1;
  auto loop = op->getParentOfType<RepeatOp>();
  while (loop && !loop->hasAttr(batchAttr))
    loop = loop->getParentOfType<RepeatOp>();
  if (!loop)
    return std::nullopt;
  const double together = std::clamp<double>(loop.estimateCount(), 1,
                                             loop->getAttrOfType<IntegerAttr>(batchAttr).getInt());
  const double own =
      secondsPerBlock + (step.flops / shareOfGemm / analysis::getMachine(op).flopsPerSecond());
  return algebra::getRepetitions(op) * std::min(step.seconds, (step.seconds / together) + own);
}

} // namespace texc::cuda
