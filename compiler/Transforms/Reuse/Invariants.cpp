// Moves what does not change across the boundary of a loop, before planning and after it.
#include "compiler/Analysis/Expressions.h"
#include "compiler/Analysis/Factors.h"
#include "compiler/Analysis/Names.h"
#include "compiler/Transforms/Contraction/Permutations.h"
#include "compiler/Transforms/Reuse/InvariantNames.h"
#include "compiler/Transforms/Reuse/Passes.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelDialect.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Interfaces/DestinationStyleOpInterface.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::reuse {

#define GEN_PASS_DEF_MOVEINVARIANTSPASS
#define GEN_PASS_DEF_HOISTKERNELSPASS
#include "compiler/Transforms/Reuse/Passes.h.inc"

namespace {

/// The ops of the body, in order, that `mayMove` and whose operands are the same in every pass.
///
/// Always safe: ops are moved or copied whole, and compute what they did.
SetVector<Operation *> findInvariants(RepeatOp loop, function_ref<bool(Operation *)> mayMove) {
  SetVector<Operation *> invariants;
  if (loop.estimateCount() == 0)
    return invariants;
  for (Operation &op : loop.getBody()->without_terminator()) {
    const auto isInvariant = [&](Value value) {
      return loop.isDefinedOutsideOfLoop(value) || invariants.contains(value.getDefiningOp()) ||
             op.isAncestor(value.getParentBlock()->getParentOp());
    };
    const auto check = [&](Operation *nested) {
      return !isa<ShowOp, UntilOp>(nested) && llvm::all_of(nested->getOperands(), isInvariant)
                 ? WalkResult::advance()
                 : WalkResult::interrupt();
    };
    if (mayMove(&op) && !op.walk(check).wasInterrupted())
      invariants.insert(&op);
  }
  return invariants;
}

/// Whether the planners can read the result of `op` without forming it.
bool isFreeToRead(Operation *op) {
  if (auto einsum = dyn_cast<EinsumOp>(op))
    return contraction::isPermutation(einsum);
  if (isa<AssumeOp>(op))
    return true;
  return isa<TransposeOp, ScaleOp, IdentityOp, ZeroOp, DiagonalMatrixOp, BandMatrixOp>(op) &&
         isa<ShapedType>(op->getResult(0).getType());
}

bool isMatrixInverse(Operation *op) {
  return isa<InverseOp>(op) && isa<ShapedType>(op->getResult(0).getType());
}

/// Whether `op` is X'*X or X'*W*X, and is only inverted, perhaps in a sum. QR may serve instead.
bool isNormalMatrix(Operation *op) {
  if (!isa<ProductOp>(op) || analysis::lookThroughViews(op->getOperands().front()) !=
                                 analysis::lookThroughViews(op->getOperands().back()))
    return false;
  do
    op = op->hasOneUse() ? *op->user_begin() : nullptr;
  while (isa_and_present<SumOp, ScaleOp, AssumeOp>(op));
  return op && isMatrixInverse(op);
}

bool outgrowsOperands(Operation *op, const analysis::ExtentAnalysis &extents) {
  double operands = 0;
  for (const Value operand : op->getOperands())
    operands += extents.estimateElements(operand);
  return isa<ProductOp, EinsumOp>(op) && extents.estimateElements(op->getResult(0)) > operands;
}

/// In a function with sparse operands: the products that may be far larger than their factors, such
/// as A*A' and e*mu', and the sums that hold them, unless something needs their elements.
DenseSet<Operation *> findOperators(func::FuncOp function) {
  DenseSet<Operation *> operators;
  if (!sparse::hasSparseOperands(function))
    return operators;
  const sparse::SparsityAnalysis analysis(function);
  const auto isOperator = [&](Value term) {
    return operators.contains(analysis::lookThroughViews(term).getDefiningOp());
  };
  function.walk([&](Operation *op) {
    if (!isa<SumOp, ProductOp, EinsumOp>(op))
      return;
    const bool fillsIn = analysis::contracts(op) && analysis.isSparse(op->getResult(0));
    const bool isLarge = fillsIn || outgrowsOperands(op, analysis.extents) ||
                         (isa<SumOp>(op) && llvm::any_of(op->getOperands(), isOperator));
    if (isLarge && !analysis::isFormedAnyway(op))
      operators.insert(op);
  });
  return operators;
}

/// Gives the body its own copy of each outer op that costs nothing to read, and of `operators`. An
/// inverse that only the loop needs comes too, since a factorization may serve instead.
void copyViewsInto(RepeatOp loop, DenseSet<Operation *> &operators) {
  SmallVector<Operation *> readers;
  for (Operation &op : loop.getBody()->without_terminator())
    if (!isa<RepeatOp>(op))
      readers.push_back(&op);
  DenseMap<Value, Value> copies;
  const auto isOnlyForLoop = [&](Operation *op) {
    return llvm::all_of(op->getUsers(),
                        [&](Operation *user) { return loop->isProperAncestor(user); });
  };
  const std::function<void(Operation *)> copyOperands = [&](Operation *reader) {
    for (OpOperand &operand : reader->getOpOperands()) {
      const Value value = operand.get();
      Operation *source = value.getDefiningOp();
      if (!source || !loop.isDefinedOutsideOfLoop(value) ||
          !(isFreeToRead(source) || operators.contains(source) ||
            (isMatrixInverse(source) && isOnlyForLoop(source))))
        continue;
      const bool isNew = !copies.contains(value);
      if (isNew)
        copies[value] = OpBuilder(reader).clone(*source)->getResult(0);
      Operation *copy = copies[value].getDefiningOp();
      if (operators.contains(source))
        operators.insert(copy);
      operand.set(copy->getResult(0));
      if (source->use_empty()) {
        copies.erase(value);
        operators.erase(source);
        source->erase();
      }
      if (isNew)
        copyOperands(copy);
    }
  };
  llvm::for_each(readers, copyOperands);
}

/// The steps inside a loop and those outside are planned apart, so they need names to agree on.
void nameInvariants(func::FuncOp function, ArrayRef<RepeatOp> loops) {
  SetVector<Value> invariants;
  for (RepeatOp loop : loops)
    for (Operation &reader : loop.getBody()->without_terminator())
      for (const Value value : reader.getOperands())
        if (Operation *source = value.getDefiningOp();
            source && loop.isDefinedOutsideOfLoop(value) && analysis::isLinearAlgebra(source) &&
            !analysis::getUserName(value))
          invariants.insert(value);
  giveNames(function, invariants.getArrayRef());
}

struct MoveInvariants : impl::MoveInvariantsPassBase<MoveInvariants> {
  void runOnOperation() override {
    const SmallVector<RepeatOp> loops = findLoops(getOperation());
    if (loops.empty())
      return;
    const analysis::ExtentAnalysis extents(getOperation());
    const auto mayMove = [&](Operation *op) {
      return !isMatrixInverse(op) && !isNormalMatrix(op) && !outgrowsOperands(op, extents);
    };
    for (RepeatOp loop : loops)
      for (Operation *op : findInvariants(loop, mayMove))
        op->moveBefore(loop);
    DenseSet<Operation *> operators = findOperators(getOperation());
    for (RepeatOp loop : llvm::reverse(loops))
      copyViewsInto(loop, operators);
    nameInvariants(getOperation(), loops);
  }
};

/// Whether `op` only moves data, to where a kernel that stays in the loop overwrites it.
bool isOverwrittenCopy(Operation *op, const SetVector<Operation *> &leaving) {
  auto kernel = dyn_cast<kernel::KernelOpInterface>(op);
  if (!kernel || !kernel.getStepAttr() || kernel.getStepAttr().getValue().flops > 0 ||
      !op->hasOneUse())
    return false;
  OpOperand &use = *op->use_begin();
  auto writer = dyn_cast<DestinationStyleOpInterface>(use.getOwner());
  return writer && !leaving.contains(writer) && writer.isDpsInit(&use);
}

struct HoistKernels : impl::HoistKernelsPassBase<HoistKernels> {
  void runOnOperation() override {
    for (RepeatOp loop : findLoops(getOperation())) {
      const SetVector<Operation *> invariants =
          findInvariants(loop, [](Operation *) { return true; });
      for (Operation *op : invariants)
        if (!isOverwrittenCopy(op, invariants))
          op->moveBefore(loop);
    }
    spellOutNames(getOperation());
  }
};

} // namespace
} // namespace texc::reuse
