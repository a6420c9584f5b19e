#include "compiler/Transforms/Fixed/Stack.h"

#include "compiler/Transforms/Fixed/Small.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace texc::fixed {

static constexpr uint64_t mostBytes = 256 << 10;
/// Loops may form an array that is larger than those of the inlined kernels.
static constexpr int64_t loopShare = 8;
/// A C++ compiler may keep so few elements in registers, if they have an array to themselves.
static constexpr int64_t mostInRegisters = 64;

static bool isInGroup(Operation *op) {
  while (op && !op->hasAttr(groupedAttr))
    op = op->getParentOp();
  return op != nullptr;
}

void moveToStack(Operation *function, int64_t limit) {
  uint64_t bytes = 0;
  // The lives in a block of workspace do not overlap, so they can share an array too.
  DenseMap<std::tuple<Block *, uint64_t, Type>, Value> shared;
  function->walk([&](kernel::WorkspaceOp temporary) {
    const MemRefType type = temporary.getType();
    const bool isForced = isInGroup(temporary);
    const bool fits = isSmall(type, loopShare * limit) ||
                      (temporary->hasOneUse() && temporary->user_begin()->hasAttr(inlinedAttr));
    if (!isForced && (!fits || type.getRank() == 0 || !needsNoView(temporary)))
      return;
    Value &array = shared[{temporary->getBlock(), temporary.getBlock(), type}];
    if (!array || (type.getNumElements() <= mostInRegisters && bytes < mostBytes / 4)) {
      if (!isForced && bytes + temporary.getBytes() > mostBytes)
        return;
      bytes += temporary.getBytes();
      OpBuilder builder(temporary);
      array = memref::AllocaOp::create(builder, temporary.getLoc(), type);
      array.getDefiningOp()->setDiscardableAttrs(temporary->getDiscardableAttrDictionary());
      array.getDefiningOp()->setAttr(temporaryAttr, builder.getUnitAttr());
    }
    temporary.replaceAllUsesWith(array);
    temporary.erase();
  });
}

} // namespace texc::fixed
