// Always safe: the substitutions are those of the plan, with the diagonal applied once or twice.
#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Fixed/Passes.h"
#include "compiler/Transforms/Fixed/Small.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;

namespace texc::fixed {

#define GEN_PASS_DEF_FUSESOLVESPASS
#include "compiler/Transforms/Fixed/Passes.h.inc"

namespace {

using kernel::Access;

constexpr Access lower{.structure = kernel::Structure::Lower};
/// As texc/fixed/tiny.hpp has it.
constexpr int64_t largestTinyOrder = 4;

bool isSubstitution(Operation *op) { return isa_and_present<kernel::TrsmOp, kernel::TrsvOp>(op); }

/// Whether `second` solves with the transpose of the lower triangle that `first` has solved with.
bool completesSolve(Operation *first, Operation *second) {
  if (!isSubstitution(first) || !isSubstitution(second))
    return false;
  const SmallVector<kernel::Operand> forward = kernel::getAccessedOperands(first);
  const SmallVector<kernel::Operand> backward = kernel::getAccessedOperands(second);
  return matchPattern(forward[0].value, m_OneFloat()) && forward[1].access == lower &&
         forward[1].value == backward[1].value && backward[1].transposed().access == lower &&
         forward[2].value == backward[2].value && forward[2].access == backward[2].access &&
         first->getName() == second->getName();
}

void fuse(Operation *first, Operation *second) {
  const SmallVector<kernel::Operand> operands = kernel::getAccessedOperands(first);
  const kernel::StepAttr step = cast<kernel::KernelOpInterface>(second).getStepAttr();
  kernel::Operand right = operands[2];
  if (isa<kernel::TrsvOp>(first) && right.getShape().columns != 1)
    right = right.transposed();
  OpBuilder builder(second);
  kernel::CholeskySolveOp::create(builder, second->getLoc(),
                                  ArrayRef<kernel::Operand>{{second->getOperand(0)}, operands[1]},
                                  ArrayRef(right), step ? step.getValue() : kernel::Step());
  first->erase();
  second->erase();
}

Operation *findPreviousStep(Operation *op) {
  do
    op = op->getPrevNode();
  while (op && isMemoryEffectFree(op));
  return op;
}

bool canReadPivots(Operation *op, Value factor) {
  const bool isSolve = isSubstitution(op) || isa<kernel::CholeskySolveOp>(op);
  if (!isSolve && !isa<kernel::ExpectConditionedOp, kernel::LogProductOp>(op))
    return false;
  const kernel::Operand read = kernel::getAccessedOperands(op)[isSolve ? 1 : 0];
  return read.value == factor &&
         (isa<kernel::LogProductOp>(op) ? read.access.diagonal : read.access == lower);
}

bool writes(Operation *root, Value array) {
  return root
      ->walk([&](Operation *op) -> WalkResult {
        return success(llvm::none_of(op->getOperands(), [&](Value operand) {
          return kernel::getViewedArray(operand) == array &&
                 hasEffect<MemoryEffects::Write>(op, operand);
        }));
      })
      .wasInterrupted();
}

void handOnPivots(kernel::CholeskyOp cholesky, int64_t limit) {
  const kernel::Operand factor = kernel::getAccessedOperands(cholesky).front();
  if (factor.access != Access() || factor.getShape().rows > largestTinyOrder ||
      !canInline(cholesky, limit))
    return;
  const UnitAttr mark = UnitAttr::get(cholesky.getContext());
  for (Operation *op = cholesky->getNextNode();
       op && !writes(op, kernel::getViewedArray(factor.value)); op = op->getNextNode())
    if (canReadPivots(op, factor.value) && canInline(op, limit)) {
      op->setAttr(pivotsAttr, mark);
      cholesky->setAttr(pivotsAttr, mark);
    }
}

struct FuseSolves : impl::FuseSolvesPassBase<FuseSolves> {
  void runOnOperation() override {
    const int64_t limit = analysis::getMachine(getOperation()).inlineElements;
    getOperation().walk([&](Operation *op) {
      if (isSubstitution(op) && canInline(op, limit) && completesSolve(findPreviousStep(op), op))
        fuse(findPreviousStep(op), op);
    });
    getOperation().walk([&](kernel::CholeskyOp op) { handOnPivots(op, limit); });
  }
};

} // namespace
} // namespace texc::fixed
