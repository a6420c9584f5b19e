#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Fixed/Groups.h"
#include "compiler/Transforms/Fixed/Passes.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "compiler/Transforms/Fixed/Stack.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/PatternMatch.h"

using namespace mlir;
using texc::algebra::RepeatOp;

namespace texc::fixed {

#define GEN_PASS_DEF_INLINEKERNELSPASS
#include "compiler/Transforms/Fixed/Passes.h.inc"

namespace {

void serialize(scf::ParallelOp loop) {
  IRRewriter rewriter(loop);
  auto plain = scf::ForOp::create(rewriter, loop.getLoc(), loop.getLowerBound().front(),
                                  loop.getUpperBound().front(), loop.getStep().front());
  plain.getInductionVar().setLoc(loop.getInductionVars().front().getLoc());
  rewriter.eraseOp(loop.getBody()->getTerminator());
  rewriter.inlineBlockBefore(loop.getBody(), plain.getBody()->getTerminator(),
                             plain.getInductionVar());
  rewriter.eraseOp(loop);
}

void keepToOneThread(Region &region) {
  region.walk([](Operation *op) {
    if (auto loop = dyn_cast<scf::ParallelOp>(op); loop && loop.getNumLoops() == 1)
      serialize(loop);
    else if (auto repeat = dyn_cast<RepeatOp>(op))
      repeat.setParallel(false);
    else if (auto sum = dyn_cast<nest::SumOp>(op);
             sum && sum.getSummation() == nest::Summation::Threads)
      sum.setSummation(nest::Summation::Lanes);
    else if (auto maximum = dyn_cast<nest::MaximumOp>(op))
      maximum.setParallel(false);
    else if (isa<nest::WorkOp>(op))
      op->erase();
  });
}

bool needsLibrary(Operation *op) {
  if (auto loop = dyn_cast<RepeatOp>(op))
    return loop.getParallel();
  if (auto sum = dyn_cast<nest::SumOp>(op))
    return sum.getSummation() != nest::Summation::Lanes;
  if (auto maximum = dyn_cast<nest::MaximumOp>(op))
    return maximum.getParallel();
  if (auto carry = dyn_cast<nest::CarryOp>(op))
    return !carry.getSums().getDefiningOp<nest::LocalOp>();
  if (isa<nest::NestDialect>(op->getDialect()))
    return !isa<nest::StepOp, nest::YieldOp, nest::LocalOp, nest::AddOp, nest::ApplyOp,
                nest::FlushOp, nest::ScaledOp, nest::RescaleOp, nest::RunOp, nest::ByRowsOp,
                nest::FetchOp>(op);
  if (isa<kernel::KernelDialect>(op->getDialect()))
    return !op->hasAttr(inlinedAttr) && !isa<kernel::ViewOp, kernel::GuardOp, kernel::EndOp>(op);
  return isa<scf::ParallelOp, algebra::ShowOp>(op);
}

/// The first step that does, or else the first temporary; null if nothing.
Operation *findNeedOfLibrary(func::FuncOp function) {
  if (llvm::any_of(function.getArgumentTypes(), llvm::IsaPred<kernel::SparseType>))
    return function;
  Operation *found = nullptr;
  function.walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (needsLibrary(op) &&
        (!found || (isa<kernel::WorkspaceOp>(found) && !isa<kernel::WorkspaceOp>(op))))
      found = op;
  });
  return found;
}

void reportNeed(Operation *op, int64_t limit) {
  auto step = isa<kernel::KernelOpInterface>(op) ? cast<kernel::KernelOpInterface>(op)
                                                 : op->getParentOfType<kernel::KernelOpInterface>();
  InFlightDiagnostic error = emitError(
      op->getLoc(), "code without exceptions cannot use the runtime library, which is needed for ");
  if (step && step.getStepAttr())
    error << step.getStepAttr().getFormula();
  else if (isa<func::FuncOp>(op))
    error << "a sparse operand";
  else if (isa<algebra::ShowOp>(op))
    error << "`show`";
  else
    error << (isa<kernel::BySizeOp>(op) ? "run-time sizes"
                                        : "a temporary that does not suit the stack");
  error.attachNote() << "the headers alone serve for dense arrays of fixed sizes, with at most "
                     << limit << " elements, but not for sqrtm, leading_vectors or fit";
}

struct InlineKernels : impl::InlineKernelsPassBase<InlineKernels> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    const planning::Machine machine = analysis::getMachine(function);
    const int64_t limit = machine.inlineElements;
    const UnitAttr mark = UnitAttr::get(&getContext());
    if (buffers::isForeign(function) || (limit == 0 && machine.hasExceptions))
      return markAllAnalysesPreserved();
    function.walk<WalkOrder::PreOrder>([&](RepeatOp loop) {
      if (!groupPasses(loop, limit))
        return WalkResult::advance();
      keepToOneThread(loop.getRegion());
      const auto fewest = loop->getAttrOfType<IntegerAttr>(groupedAttr).getInt();
      loop.setParallel(getConstantIntValue(loop.getCount()).value_or(fewest) >= fewest);
      if (auto work = dyn_cast_if_present<nest::WorkOp>(loop->getPrevNode()))
        work.erase();
      return WalkResult::skip();
    });
    const bool hasSmallOperands = areSmall(function.getArgumentTypes(), limit);
    if (!machine.hasExceptions || (hasSmallOperands && machine.threads == 1))
      keepToOneThread(function.getBody());
    function.walk([&](Operation *op) {
      if (canInline(op, limit))
        op->setAttr(inlinedAttr, mark);
    });
    moveToStack(function, limit);

    if (Operation *need = findNeedOfLibrary(function); !need) {
      function->setAttr(headersOnlyAttr, mark);
    } else if (!machine.hasExceptions) {
      reportNeed(need, limit);
      signalPassFailure();
    }
  }
};

} // namespace
} // namespace texc::fixed
