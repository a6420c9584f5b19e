#include "compiler/Transforms/Sparse/Operators.h"
#include "compiler/Transforms/Sparse/Passes.h"
#include "compiler/Transforms/Sparse/PrepareSolves.h"
#include "compiler/Transforms/Sparse/SolveWriter.h"
#include "compiler/Transforms/Sparse/Subject.h"
#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

#define GEN_PASS_DEF_PLACESOLVESPASS
#include "compiler/Transforms/Sparse/Passes.h.inc"

namespace {

LogicalResult checkFormed(InverseOp inverse, const analysis::ExtentAnalysis &extents) {
  constexpr double mostElements = 1e9;
  if (extents.estimateElements(inverse) <= mostElements)
    return success();
  const std::string matrix = spellSubject(inverse.getInput());
  const int64_t order = extents.getExtents(inverse).front().estimate;
  return emitError(inverse.getLoc())
         << matrix << " is sparse, but this needs all " << order << " x " << order
         << " elements of its inverse; multiply that by a vector or a thin matrix, or write "
            "dense(inv("
         << matrix << ")) to form it";
}

LogicalResult placeSolves(func::FuncOp function, const SparsityAnalysis &analysis) {
  SmallVector<Operation *> ops;
  function.walk([&](Operation *op) { ops.push_back(op); });
  if (llvm::none_of(ops, [&](Operation *op) { return needsFactors(op, analysis); }))
    return success();

  SolveWriter writer(function, analysis);
  const auto isOperator = [&](Value value) { return writer.isOperator(value); };
  SmallVector<std::pair<Value, Value>> replacements;
  for (Operation *op : ops) {
    if (llvm::any_of(op->getResults(), isOperator))
      continue;
    if (needsFactors(op, analysis) ||
        (isProduct(op) && llvm::any_of(op->getOperands(), isOperator)))
      replacements.emplace_back(op->getResult(0), writer.write(op));
    else
      for (OpOperand &operand : op->getOpOperands())
        if (isOperator(operand.get()))
          operand.set(writer.write(operand.get().getDefiningOp()));
    for (const InverseOp inverse : writer.takeFormed())
      if (!isa<DenseOp>(op) && failed(checkFormed(inverse, analysis.extents)))
        return failure();
  }
  for (auto [old, replacement] : llvm::reverse(replacements))
    old.replaceAllUsesWith(replacement);
  eraseUnread(function);
  return success();
}

struct PlaceSolves : impl::PlaceSolvesPassBase<PlaceSolves> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    const auto stopAtInverse = [](Operation *op) {
      return isa<InverseOp, LogdetOp, DetSignOp>(op) && isa<ShapedType>(op->getOperand(0).getType())
                 ? WalkResult::interrupt()
                 : WalkResult::advance();
    };
    if (!hasSparseOperands(function) || !function.walk(stopAtInverse).wasInterrupted())
      return;
    prepareSolves(function);
    if (failed(placeSolves(function, SparsityAnalysis(function))))
      signalPassFailure();
  }
};

} // namespace
} // namespace texc::sparse
