#include "compiler/Analysis/Extents.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Algebra/Parts.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Utils/StaticValueUtils.h"

using namespace mlir;
using texc::algebra::RepeatOp;

namespace texc::buffers {

#define GEN_PASS_DEF_DROPFILLSPASS
#include "compiler/Transforms/Buffers/Passes.h.inc"

/// The first op of `block` after `start` that uses one of `values`, or holds one that does.
static Operation *findFirstUser(ValueRange values, Block *block, Operation *start = nullptr) {
  Operation *first = nullptr;
  for (const Value value : values)
    for (Operation *user : value.getUsers())
      if (Operation *op = block->findAncestorOpInBlock(*user);
          op && (!start || start->isBeforeInBlock(op)) && (!first || op->isBeforeInBlock(first)))
        first = op;
  return first;
}

Operation *findOverwriter(ValueRange views) {
  Operation *first = findFirstUser(views, views.front().getDefiningOp()->getBlock());
  if (!first || llvm::count_if(first->getOperands(), [&](Value operand) {
                  return llvm::is_contained(views, operand);
                }) != 1)
    return nullptr;
  if (auto store = dyn_cast<memref::StoreOp>(first))
    return store.getMemRefType().hasStaticShape() && store.getMemRefType().getNumElements() == 1
               ? first
               : nullptr;
  const bool overwrites = kernel::overwritesDestination(first) ||
                          (isa<kernel::GatherRowsOp, kernel::ScatterRowsOp>(first) &&
                           !kernel::getAccessedOperands(first).back().access.diagonal);
  return overwrites && llvm::is_contained(views, first->getOperands().back()) ? first : nullptr;
}

namespace {

/// The dimension in which `view` is the position of the pass, if it is whole in all the others and
/// there is a pass for each position.
std::optional<size_t> findOwnDimension(kernel::ViewOp view, RepeatOp loop,
                                       const analysis::ExtentAnalysis &extents) {
  const SmallVector<analysis::Extent> whole = extents.getExtents(view.getViewSource());
  std::optional<size_t> own;
  for (const auto &[dimension, span] : llvm::enumerate(algebra::getSpans(view, view.getType()))) {
    const std::optional<int64_t> fixed = getConstantIntValue(span.count);
    const analysis::Extent count =
        fixed ? analysis::Extent{*fixed} : extents.getSize(cast<Value>(span.count));
    if (!own && span.offset == loop.getPass() && fixed == 1 &&
        extents.getSize(loop.getCount()) == whole[dimension])
      own = dimension;
    else if (!isZeroInteger(span.offset) || span.step > 1 || count != whole[dimension])
      return std::nullopt;
  }
  return own;
}

/// Through such a view the loop, or an op before it, could read the array.
bool hasEarlierView(Value array, RepeatOp loop) {
  return llvm::any_of(array.getUsers(), [&](Operation *user) {
    Operation *around = user->getBlock()->findAncestorOpInBlock(*loop);
    return isa<ViewLikeOpInterface>(user) && around && user->isBeforeInBlock(around);
  });
}

bool isRewritten(Value array, RepeatOp loop, const analysis::ExtentAnalysis &extents) {
  SmallVector<Value> parts;
  std::optional<size_t> common;
  for (Operation *user : array.getUsers()) {
    if (!loop->isAncestor(user))
      continue;
    auto view = dyn_cast<kernel::ViewOp>(user);
    const auto own =
        view && view->getParentOp() == loop ? findOwnDimension(view, loop, extents) : std::nullopt;
    if (!own || own != common.value_or(*own))
      return false;
    common = own;
    parts.push_back(view);
  }
  return !loop.getUntil() && !parts.empty() && findOverwriter(parts);
}

struct DropFills : impl::DropFillsPassBase<DropFills> {
  void runOnOperation() override {
    std::optional<analysis::ExtentAnalysis> extents;
    SmallVector<Operation *> fills;
    getOperation().walk([&](kernel::MapOp map) {
      const Value array = map.getOutputs().front();
      if (!map.getInputs().empty() || !isa<MemRefType>(array.getType()) ||
          kernel::getViewedArray(array) != array)
        return;
      auto loop = dyn_cast_if_present<RepeatOp>(findFirstUser(array, map->getBlock(), map));
      if (loop && !hasEarlierView(array, loop) &&
          isRewritten(array, loop, extents ? *extents : extents.emplace(getOperation())))
        fills.push_back(map);
    });
    for (Operation *fill : fills)
      fill->erase();
  }
};

} // namespace
} // namespace texc::buffers
