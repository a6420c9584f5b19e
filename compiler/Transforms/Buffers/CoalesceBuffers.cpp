#include "compiler/Transforms/Buffers/Copies.h"
#include "compiler/Transforms/Buffers/Lifetime.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "llvm/ADT/MapVector.h"

using namespace mlir;

namespace texc::buffers {

#define GEN_PASS_DEF_COALESCEBUFFERSPASS
#include "compiler/Transforms/Buffers/Passes.h.inc"

namespace {

/// Whether `op` makes its second operand equal to its first.
bool isCopy(Operation *op) {
  if (isa<memref::CopyOp>(op))
    return true;
  if (!isa<kernel::CopyOp>(op))
    return false;
  const SmallVector<kernel::Operand> operands = kernel::getAccessedOperands(op);
  return operands[0].access == operands[1].access &&
         operands[0].access.structure == kernel::Structure::General && !operands[0].access.diagonal;
}

/// Whether `op` would still be right if `source` and its destination were one buffer.
bool mayWorkInPlace(Operation *op, Value source) {
  if (!isCopy(op) && !isa<kernel::MapOp>(op))
    return false;
  if (source.getType() != op->getOperands().back().getType())
    return false;
  return isCopy(op) || llvm::all_of(op->getOpOperands(), [&](OpOperand &operand) {
           return operand.get() != source || kernel::isAlignedWithDestination(operand);
         });
}

/// For a temporary that has taken over others, the first of all their allocations.
using EarliestAllocations = llvm::MapVector<Value, Operation *>;

/// A copy or a map, and one of its inputs.
class Transfer {
public:
  Transfer(Operation *op, Value source, Lifetimes &lifetimes, EarliestAllocations &earliest)
      : op(op), source(source), target(op->getOperands().back()), lifetimes(lifetimes),
        earliest(earliest) {}

  /// Makes the source and the target one buffer, if that changes no result.
  bool coalesce() {
    if (source == target || !isLocal(source) || !mayWorkInPlace(op, source) ||
        !lifetimes.isTracked(source) || !lifetimes.isTracked(target) || !discardsTarget() ||
        !agreeAfterwards())
      return false;

    Block *block = op->getBlock();
    Operation *first =
        block->findAncestorOpInBlock(**lifetimes.getUsers(source, lifetimes.during(block)).begin());
    // A map had better read a part where it lies.
    if (isa<kernel::ExtractOp>(first) && !isCopy(op) &&
        !lifetimes.isWritten(source, lifetimes.between(first, op)))
      return false;
    if (first != op && !isFreeFrom(first))
      return tradePlaces(first);
    if (Operation *allocation = getAllocation(source);
        isLocal(target) && allocation->isBeforeInBlock(getAllocation(target)))
      earliest[target] = allocation;
    lifetimes.replaceAllUses(source, target);
    return true;
  }

private:
  /// Whether `buffer` is a temporary that does not outlive one pass through the transfer's block.
  bool isLocal(Value buffer) const {
    return buffer.getDefiningOp<memref::AllocOp>() && buffer.getParentBlock() == op->getBlock();
  }

  Operation *getAllocation(Value local) const {
    Operation *earlier = earliest.lookup(local);
    return earlier ? earlier : local.getDefiningOp();
  }

  /// Whether nothing of what the target holds before the transfer matters to it or after it.
  bool discardsTarget() const {
    if (llvm::is_contained(op->getOperands().drop_back(), target))
      return false;
    if (isCopy(op) || kernel::overwritesDestination(op))
      return true;
    return !lifetimes.isUsed(target, lifetimes.before(op)) && !holdsInput(target);
  }

  bool holdsInput(Value buffer) const {
    const auto argument = dyn_cast<BlockArgument>(buffer);
    return argument && argument.getOwner() == op->getBlock()
               ? !cast<func::FuncOp>(op->getParentOp())
                      .getArgAttr(argument.getArgNumber(), kernel::outputAttr)
               : !isLocal(buffer);
  }

  /// Whether every later reader of the source would find the same in the target.
  bool agreeAfterwards() const {
    const Interval later = lifetimes.after(op);
    return !lifetimes.isUsed(source, later) || (isCopy(op) && !lifetimes.isWritten(source, later) &&
                                                !lifetimes.isWritten(target, later));
  }

  /// Whether the target can hold the source from `first`, which starts the source's life, on.
  bool isFreeFrom(Operation *first) const {
    if (lifetimes.isUsed(target, lifetimes.during(first)) &&
        (first->getOperands().back() != source || !mayWorkInPlace(first, target)))
      return false;
    return !lifetimes.isUsed(target, lifetimes.between(first, op));
  }

  /// After `first` has copied the target to the source, either can play the other's part.
  bool tradePlaces(Operation *first) {
    const Interval meanwhile = lifetimes.between(first, op);
    if (!isa<memref::CopyOp>(first) || first->getOperand(0) != target ||
        lifetimes.isWritten(target, meanwhile))
      return false;
    SmallVector<OpOperand *> oldReads;
    for (Operation *reader : lifetimes.getUsers(target, meanwhile))
      for (OpOperand &operand : reader->getOpOperands())
        if (operand.get() == target)
          oldReads.push_back(&operand);
    for (OpOperand &use : llvm::make_early_inc_range(source.getUses()))
      if (use.getOwner() != first)
        lifetimes.set(use, target);
    for (OpOperand *use : oldReads)
      lifetimes.set(*use, source);
    return true;
  }

  Operation *op;
  Value source;
  Value target;
  Lifetimes &lifetimes;
  EarliestAllocations &earliest;
};

void coalesceBlock(Block &block, Lifetimes &lifetimes) {
  EarliestAllocations earliest;
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block))) {
    if (isCopy(&op) || isa<kernel::MapOp>(op))
      for (const Value source : op.getOperands().drop_back())
        if (Transfer(&op, source, lifetimes, earliest).coalesce())
          break;
    if (isCopy(&op) && op.getOperand(0) == op.getOperand(1))
      lifetimes.erase(&op);
  }
  // Only the earliest allocation comes before all the uses. Moving them there at each transfer
  // would take quadratic time along a chain.
  for (const auto &[buffer, allocation] : earliest)
    lifetimes.replaceAllUses(buffer, allocation->getResult(0));
  for (Operation &op : llvm::make_early_inc_range(llvm::reverse(block)))
    if (isa<memref::AllocOp, memref::DimOp>(op) && op.use_empty())
      lifetimes.erase(&op);
}

struct CoalesceBuffers : impl::CoalesceBuffersPassBase<CoalesceBuffers> {
  void runOnOperation() override {
    if (!getOperation().getBody().hasOneBlock() || isForeign(getOperation()))
      return;
    Lifetimes lifetimes(getOperation());
    for (algebra::RepeatOp loop : algebra::findLoops(getOperation()))
      coalesceBlock(*loop.getBody(), lifetimes);
    coalesceBlock(getOperation().front(), lifetimes);
    lowerCopies(getOperation(), lifetimes);
  }
};

} // namespace
} // namespace texc::buffers
