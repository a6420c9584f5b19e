#include "compiler/Analysis/Machine.h"
#include "compiler/Transforms/Buffers/Passes.h"
#include "compiler/Transforms/Fixed/Passes.h"
#include "compiler/Transforms/Fixed/Small.h"
#include "dialects/Kernel/Strides.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace texc::fixed {

#define GEN_PASS_DEF_STAGEOPERANDSPASS
#include "compiler/Transforms/Fixed/Passes.h.inc"

namespace {

void copyByMap(OpBuilder &builder, Location location, const kernel::Operand &from,
               const kernel::Operand &to, const kernel::Step &step = {}) {
  OperationState state(location, kernel::MapOp::getOperationName());
  kernel::buildKernel(state, from, to, step);
  Block &body = state.addRegion()->emplaceBlock();
  const Type element = getElementTypeOrSelf(from.value);
  body.addArguments({element, element}, {location, location});
  OpBuilder inside(builder.getContext());
  inside.setInsertionPointToEnd(&body);
  kernel::YieldOp::create(inside, location, body.getArgument(0));
  builder.create(state);
}

void stage(Operation *op, uint64_t &blocks) {
  OpBuilder builder(op);
  if (auto copy = dyn_cast<kernel::CopyOp>(op)) {
    const SmallVector<kernel::Operand> operands = kernel::getAccessedOperands(op);
    copyByMap(builder, op->getLoc(), operands[0], operands[1],
              copy.getStepAttr() ? copy.getStepAttr().getValue() : kernel::Step());
    return op->erase();
  }
  for (OpOperand &operand : op->getOpOperands()) {
    const Value part = operand.get();
    const auto type = dyn_cast<MemRefType>(part.getType());
    if (!type || getFixedStrides(part))
      continue;
    builder.setInsertionPoint(op);
    const Value copy = kernel::WorkspaceOp::create(
        builder, op->getLoc(), kernel::getColumnMajorType(type.getShape(), type.getElementType()),
        blocks++, type.getNumElements() * analysis::getScalarBytes(type), ValueRange());
    copyByMap(builder, op->getLoc(), {part}, {copy});
    operand.set(copy);
    builder.setInsertionPointAfter(op);
    if (hasEffect<MemoryEffects::Write>(op, copy))
      copyByMap(builder, op->getLoc(), {copy}, {part});
  }
}

void replaceByLoops(kernel::PermuteOp op) {
  const kernel::IndexedArray output =
      kernel::getIndexedArrays(op.getOutputs(), op.getOutputIndices()).front();
  SmallVector<StringRef> order;
  for (auto [index, extent] :
       llvm::zip_equal(output.indices, cast<ShapedType>(output.value.getType()).getShape()))
    if (extent != 1)
      order.insert(order.begin(), index);
  OpBuilder builder(op);
  kernel::LoopsOp::create(builder, op.getLoc(), TypeRange(), op.getAlpha(), op.getInputs(),
                          op.getBeta(), op.getOutputs(), op.getInputIndices(),
                          op.getOutputIndices(), builder.getStrArrayAttr(order), UnitAttr(),
                          op.getStepAttr());
  op.erase();
}

void transposeAccess(OpOperand &use) {
  Operation *op = use.getOwner();
  auto accesses = llvm::to_vector(cast<kernel::CallInterface>(op).getAccesses());
  accesses[use.getOperandNumber()] = kernel::AccessAttr::get(
      op->getContext(),
      kernel::getAccessedOperands(op)[use.getOperandNumber()].transposed().access);
  op->setAttr("accesses", ArrayAttr::get(op->getContext(), accesses));
}

/// In F*(S*F'), stores S*F' by rows. Both products can then take their vectors as they lie.
void storeByRows(kernel::SymmOp symm, int64_t limit) {
  const SmallVector<kernel::Operand> operands = kernel::getAccessedOperands(symm);
  auto temporary = operands.back().value.getDefiningOp<kernel::WorkspaceOp>();
  const auto isRightFactor = [&](OpOperand &use) {
    return use.getOwner() == symm
               ? use.getOperandNumber() + 1 == operands.size()
               : isa<kernel::GemmtOp>(use.getOwner()) && use.getOperandNumber() == 2 &&
                     canInline(use.getOwner(), limit);
  };
  if (!temporary || temporary.getType().getRank() != 2 || !operands[2].access.transposed ||
      operands.back().access != kernel::Access() ||
      !llvm::all_of(temporary->getUses(), isRightFactor))
    return;
  const MemRefType type = temporary.getType();
  temporary.getResult().setType(
      kernel::getColumnMajorType({type.getDimSize(1), type.getDimSize(0)}, type.getElementType()));
  llvm::for_each(temporary->getUses(), transposeAccess);
}

struct StageOperands : impl::StageOperandsPassBase<StageOperands> {
  void runOnOperation() override {
    const int64_t limit = analysis::getMachine(getOperation()).inlineElements;
    uint64_t blocks = 0;
    SmallVector<Operation *> calls;
    getOperation().walk([&](Operation *op) {
      if (auto temporary = dyn_cast<kernel::WorkspaceOp>(op))
        blocks = std::max(blocks, temporary.getBlock() + 1);
      else if (isa<kernel::CallInterface>(op) && hasSmallForm(op, limit) && !canInline(op, limit))
        calls.push_back(op);
      else if (auto permute = dyn_cast<kernel::PermuteOp>(op);
               permute && permute->getNumResults() == 0 &&
               isSmall(permute.getOutputs().front().getType(), limit))
        replaceByLoops(permute);
    });
    for (Operation *call : calls)
      stage(call, blocks);
    getOperation().walk([&](kernel::SymmOp symm) {
      if (canInline(symm, limit))
        storeByRows(symm, limit);
    });
    getOperation().walk([&](kernel::ViewOp view) {
      if (isSmall(view.getType(), limit) && algebra::getLoopAround(view->getBlock()) &&
          buffers::findOverwriter(view.getResult()))
        view->setAttr(overwrittenAttr, UnitAttr::get(&getContext()));
    });
  }
};

} // namespace
} // namespace texc::fixed
