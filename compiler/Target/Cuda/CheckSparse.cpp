#include "compiler/Target/Cuda/CheckSparse.h"

#include "compiler/Analysis/Names.h"
#include "compiler/Target/Cuda/Residence.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Pass/Pass.h"

using namespace mlir;

namespace texc::cuda {
namespace {

bool isSparse(Value value) { return isa<kernel::SparseType>(value.getType()); }

/// Whether a sparse input has an index that the first lacks, and so would have to be walked too.
bool joinsSparseInputs(kernel::SparseLoopsOp op) {
  const auto inputs = kernel::getIndexedArrays(op.getInputs(), op.getInputIndices());
  const auto isNew = [&](const std::string &index) {
    return !llvm::is_contained(inputs.front().indices, index);
  };
  return llvm::any_of(inputs, [&](const kernel::IndexedArray &input) {
    return isSparse(input.value) && llvm::any_of(input.indices, isNew);
  });
}

/// Whether the pattern of the result depends on more than the first input's. A quotient's two have
/// the same.
bool narrowsPattern(kernel::SparseLoopsOp op) {
  const auto first = algebra::getIndexNames(op.getInputIndices()[0]);
  const bool takesDiagonal =
      llvm::any_of(first, [&](const std::string &index) { return llvm::count(first, index) > 1; });
  return takesDiagonal || (op.getLayouts().size() > 1 && !op.getDivisor());
}

/// Empty if the GPU can do `op`.
StringRef findLack(Operation *op) {
  auto nest = dyn_cast<kernel::SparseLoopsOp>(op);
  if (nest && joinsSparseInputs(nest))
    return "cannot multiply two sparse operands that have different indices";
  if (nest && llvm::any_of(op->getResults(), isSparse) && narrowsPattern(nest))
    return "cannot keep, as a sparse value, a diagonal or the common entries of two sparse "
           "operands";
  if (isa<kernel::ColumnNormsOp>(op) && isSparse(op->getOperand(0)))
    return "has no column norms of a sparse operand";
  return "";
}

Location findAssignment(BlockArgument output) {
  for (Operation *user : output.getUsers())
    if (auto store = dyn_cast<kernel::SparseStoreOp>(user); store && store.getArgument() == output)
      return store.getValue().getLoc();
  return output.getLoc();
}

LogicalResult checkOutputs(func::FuncOp function) {
  for (const BlockArgument argument : function.getArguments())
    if (isSparse(argument) && isWritten(argument))
      return emitError(findAssignment(argument))
             << "--target=cuda has no sparse outputs, and "
             << analysis::getUserName(argument).value_or(analysis::UserName{"this"}).text
             << " would be one; declare it as a dense operand";
  return success();
}

WalkResult checkStep(Operation *op) {
  const StringRef lack = findLack(op);
  if (lack.empty())
    return WalkResult::advance();
  InFlightDiagnostic error = emitError(op->getLoc()) << "--target=cuda " << lack;
  if (const kernel::StepAttr step = cast<kernel::KernelOpInterface>(op).getStepAttr())
    error << ", as in " << step.getFormula();
  error << "; dense(...) around an operand makes it dense";
  return WalkResult::interrupt();
}

struct CheckSparse : PassWrapper<CheckSparse, OperationPass<func::FuncOp>> {
  MLIR_DEFINE_EXPLICIT_INTERNAL_INLINE_TYPE_ID(CheckSparse)

  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (failed(checkOutputs(getOperation())) || getOperation().walk(checkStep).wasInterrupted())
      signalPassFailure();
  }
};

} // namespace

std::unique_ptr<Pass> createCheckSparsePass() { return std::make_unique<CheckSparse>(); }

} // namespace texc::cuda
