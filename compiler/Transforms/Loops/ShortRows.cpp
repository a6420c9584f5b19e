#include "compiler/Transforms/Loops/ShortRows.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/SCF/IR/SCF.h"

using namespace mlir;

namespace texc::loops {

/// Compilers shuffle shorter rows into vectors without gathering, and do not unroll longer ones.
static constexpr int64_t shortestRow = 9;
static constexpr int64_t longestRow = 48;

/// Null unless `op` is a loop, a sum or a maximum.
static Value getEnd(Operation *op) {
  if (isa<nest::SumOp, nest::MaximumOp>(op))
    return op->getOperand(0);
  return isa<scf::ForOp, scf::ParallelOp>(op) ? op->getOperand(1) : Value();
}

/// Whether `op` is a short, innermost loop whose counter is the first subscript of a matrix.
static bool runsAlongShortRow(Operation &op) {
  const int64_t length = getEnd(&op) ? getConstantIntValue(getEnd(&op)).value_or(0) : 0;
  if (length < shortestRow || length > longestRow)
    return false;
  if (llvm::any_of(op.getRegion(0).getOps(), [](Operation &inner) { return getEnd(&inner); }))
    return false;
  const Value counter = op.getRegion(0).getArgument(0);
  const auto isFirst = [&](ValueRange at) { return at.size() == 2 && at.front() == counter; };
  return llvm::any_of(counter.getUsers(), [&](Operation *user) {
    auto load = dyn_cast<memref::LoadOp>(user);
    auto store = dyn_cast<memref::StoreOp>(user);
    return load ? isFirst(load.getIndices()) : store && isFirst(store.getIndices());
  });
}

/// A compiler cannot know that a row's stores leave alone what is the same for the whole row, and
/// would not vectorise the unrolled row for that.
static void hoistLoads(scf::ForOp row) {
  DenseSet<Value> written;
  for (Operation &op : row.getOps())
    if (!isa<memref::LoadOp>(op))
      written.insert_range(op.getOperands());
  for (auto load : llvm::make_early_inc_range(row.getOps<memref::LoadOp>()))
    if (!written.contains(load.getMemRef()) &&
        llvm::all_of(load->getOperands(), [&](Value at) { return row.isDefinedOutsideOfLoop(at); }))
      load->moveBefore(row);
}

/// Whether `op` is short loops around a vector of sums, as a small product in a batch is.
static bool isSmallProduct(Operation &op) {
  bool hasSums = false;
  bool isShort = true;
  op.walk([&](Operation *inner) {
    if (auto local = dyn_cast<nest::LocalOp>(inner))
      hasSums |= local.getType().getRank() > 0;
    if (const Value end = getEnd(inner))
      isShort &= getConstantIntValue(end).value_or(longestRow + 1) <= longestRow;
  });
  return getEnd(&op) && hasSums && isShort;
}

void keepRowsApart(nest::StepOp step) {
  step->walk([](Operation *loop) {
    if (!isa<scf::ForOp, scf::ParallelOp>(loop) ||
        getConstantIntValue(getEnd(loop)).value_or(longestRow + 1) <= longestRow)
      return;
    Block &body = loop->getRegion(0).front();
    if (llvm::any_of(body, runsAlongShortRow) || llvm::any_of(body, isSmallProduct)) {
      for (scf::ForOp row : body.getOps<scf::ForOp>())
        if (runsAlongShortRow(*row))
          hoistLoads(row);
      auto builder = OpBuilder::atBlockBegin(&body);
      nest::ByRowsOp::create(builder, loop->getLoc());
    }
  });
}

} // namespace texc::loops
