#include "compiler/Analysis/Machine.h"
#include "compiler/Analysis/Spmv.h"
#include "compiler/Transforms/Loops/Kernels.h"
#include "compiler/Transforms/Loops/Lowering.h"
#include "compiler/Transforms/Loops/ParallelPasses.h"
#include "compiler/Transforms/Loops/Passes.h"
#include "compiler/Transforms/Loops/ShortRows.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/Strides.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Iterators.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace texc::loops {

#define GEN_PASS_DEF_LOWERTOLOOPSPASS
#include "compiler/Transforms/Loops/Passes.h.inc"

namespace {

/// Converts each sparse tensor that exists before the loop to the layouts that its body walks, so
/// that the first pass takes no longer than the others.
void convertInAdvance(algebra::RepeatOp loop) {
  OpBuilder builder(loop);
  DenseSet<std::tuple<Value, Attribute, Attribute>> converted;
  for (auto nest : loop.getBody()->getOps<kernel::SparseLoopsOp>())
    for (auto [position, layout] : llvm::enumerate(nest.getLayouts())) {
      const Value tensor = nest.getInputs()[position];
      const Attribute ordering = position == 0 ? nest.getOrderingAttr() : nullptr;
      if (loop.isDefinedOutsideOfLoop(tensor) &&
          converted.insert({tensor, layout, ordering}).second)
        createLevels(builder, nest, position);
    }
}

void lowerKernel(RewriterBase &rewriter, Operation *op, const analysis::ExtentAnalysis &extents,
                 bool isForGpu) {
  rewriter.setInsertionPoint(op);
  NestBuilder builder(rewriter, op, isForGpu);
  llvm::TypeSwitch<Operation *>(op)
      .Case<kernel::FusedOp, kernel::MapOp, kernel::ReduceOp, kernel::SparseLoopsOp>(
          [&](auto kernel) { buildLoops(builder, kernel, extents); })
      .Case<kernel::LoopsOp, kernel::LoopGemmOp>([&](auto kernel) { buildLoops(builder, kernel); });
  const nest::StepOp step = builder.getStep();
  // The builders make what may be needed, such as every index of an entry.
  step->walk<WalkOrder::PostOrder, ReverseIterator>([&](Operation *nested) {
    if (nested != step && isOpTriviallyDead(nested))
      rewriter.eraseOp(nested);
  });
  if (!isa<kernel::SparseLoopsOp>(op) && !isForGpu)
    keepRowsApart(step);
  rewriter.replaceOp(op, step);
}

struct LowerToLoops : impl::LowerToLoopsPassBase<LowerToLoops> {
  void runOnOperation() override {
    IRRewriter rewriter(&getContext());
    if (analysis::getMachine(getOperation()).isGpu()) {
      // Its runtime has the loops over matrix products and over sparse formats.
      lowerToLoops(rewriter, getOperation(),
                   llvm::IsaPred<kernel::FusedOp, kernel::MapOp, kernel::LoopsOp, kernel::ReduceOp>,
                   /*isForGpu=*/true);
      return;
    }
    markParallelLoops(getOperation());
    getOperation()->walk(convertInAdvance);
    lowerToLoops(rewriter, getOperation(), [](Operation *op) { return !analysis::isSpmvCall(op); });
  }
};

} // namespace

bool canLowerToLoops(Operation *op) {
  if (isa<kernel::FusedOp, kernel::MapOp, kernel::LoopsOp, kernel::ReduceOp>(op))
    return llvm::none_of(op->getOperandTypes(), llvm::IsaPred<TensorType>);
  auto gemm = dyn_cast<kernel::LoopGemmOp>(op);
  const auto suits = [&](Value operand) {
    if (!isa<MemRefType>(operand.getType()))
      return !isa<TensorType>(operand.getType());
    return kernel::isContiguous(
        gemm && !kernel::fusesIndices(gemm) ? kernel::getViewedArray(operand) : operand);
  };
  return (gemm || isa<kernel::SparseLoopsOp>(op)) && llvm::all_of(op->getOperands(), suits);
}

bool lowerToLoops(RewriterBase &rewriter, Operation *function,
                  function_ref<bool(Operation *)> wanted, bool isForGpu) {
  SmallVector<Operation *> kernels;
  function->walk([&](Operation *op) {
    if (canLowerToLoops(op) && wanted(op))
      kernels.push_back(op);
  });
  if (kernels.empty())
    return false;
  // The analysis does not know the results of the steps, so a kernel's users go before it.
  const analysis::ExtentAnalysis extents(function);
  for (Operation *op : llvm::reverse(kernels))
    lowerKernel(rewriter, op, extents, isForGpu);
  return true;
}

} // namespace texc::loops
