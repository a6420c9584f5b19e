#include "compiler/Transforms/LinearAlgebra/KnownFactors.h"

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "llvm/ADT/SetVector.h"

using namespace mlir;

namespace texc::la {

FactorizationFinder::FactorizationFinder(analysis::ExpressionReader &reader,
                                         ArrayRef<Operation *> ops)
    : reader(reader), block(ops.front()->getBlock()) {
  SmallVector<Value> values(reader.getOperands());
  for (Operation *op : ops)
    values.push_back(op->getResult(0));
  for (const Value value : values)
    if (const Expr matrix = reader.getPool().ungroup(reader.get(value));
        !matrix->isScalar() && !matrix->isVector())
      search(value, matrix);
}

/// Outside the block, the same matrix goes by other values.
void FactorizationFinder::search(Value value, Expr matrix) {
  if (!searched.insert(value).second)
    return;
  const auto follow = [&](Operation *op, Value other) {
    if (isa<algebra::AssumeOp, algebra::TransposeOp>(op) && op->getBlock() != block)
      search(other, isa<algebra::TransposeOp>(op) ? reader.getPool().transpose(matrix) : matrix);
  };
  if (Operation *source = value.getDefiningOp(); source && source->getNumOperands() == 1)
    follow(source, source->getOperand(0));
  for (OpOperand &use : value.getUses()) {
    Operation *user = use.getOwner();
    if (isa<kernel::EigOp, kernel::StackedQrOp, kernel::SvdOp>(user) && use.getOperandNumber() == 0)
      add(user, matrix);
    else if (user->getNumResults() == 1)
      follow(user, user->getResult(0));
  }
}

void FactorizationFinder::add(Operation *op, Expr matrix) {
  Operation *around = op->getBlock()->findAncestorOpInBlock(block->front());
  const bool isAtHand = op->getBlock() == block || (around && op->isBeforeInBlock(around));
  const bool isQr = isa<kernel::StackedQrOp>(op);
  if (!isAtHand || kernel::getAccessedOperands(op).front().access.transposed ||
      (isQr && cast<ShapedType>(op->getOperand(1).getType()).getDimSize(0) != 0))
    return;
  Pool &pool = reader.getPool();
  const Expr left = reader.get(op->getResult(0));
  const Expr second = reader.get(op->getResult(1));
  const Expr right = isQr                       ? pool.identity(second->shape)
                     : op->getNumResults() == 3 ? reader.get(op->getResult(2))
                                                : left;
  if (isQr)
    pool.assume(second, {.lower = 0});
  using Known = KnownFactors::Kind;
  factors.push_back({isQr            ? Known::Qr
                     : right == left ? Known::Eigen
                                     : Known::Svd,
                     matrix, left, isQr ? second : pool.diagonalMatrix(second), right});
  kernels.push_back(op);
}

/// What a factorization depends on is no reader of it, but may come later than one.
void FactorizationFinder::moveBeforeReaders() const {
  for (Operation *factorization : kernels) {
    if (factorization->getBlock() != block)
      continue;
    Operation *first = factorization;
    for (Operation *user : factorization->getUsers())
      if (user->getBlock() == block && user->isBeforeInBlock(first))
        first = user;
    llvm::SetVector<Operation *> late;
    if (first != factorization)
      late.insert(factorization);
    for (size_t next = 0; next < late.size(); ++next)
      late[next]->walk([&](Operation *op) {
        for (const Value operand : op->getOperands())
          if (Operation *source = operand.getDefiningOp();
              source && source->getBlock() == block && first->isBeforeInBlock(source))
            late.insert(source);
      });
    SmallVector<Operation *> ordered = late.takeVector();
    llvm::sort(ordered, std::mem_fn(&Operation::isBeforeInBlock));
    for (Operation *op : ordered)
      op->moveBefore(first);
  }
}

} // namespace texc::la
