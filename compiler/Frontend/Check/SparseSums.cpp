#include "compiler/Frontend/Check/SparseSums.h"

#include "llvm/ADT/TypeSwitch.h"

#include <fmt/format.h>

using namespace texc::algebra;

namespace texc::frontend {

/// Whether the result of `op` is sparse, given which values are.
static bool staysSparse(mlir::Operation *op, const llvm::DenseSet<mlir::Value> &sparse) {
  const auto isSparse = [&](mlir::Value value) { return sparse.contains(value); };
  const auto isThin = [&](mlir::Value value) {
    auto scale = value.getDefiningOp<ScaleOp>();
    return isSparse(value) || llvm::isa_and_present<IdentityOp, DiagonalMatrixOp>(
                                  (scale ? scale.getInput() : value).getDefiningOp());
  };
  return llvm::TypeSwitch<mlir::Operation *, bool>(op)
      .Case<AssumeOp, ScaleOp, SliceOp, TransposeOp, TriangleOp>(
          [&](auto one) { return isSparse(one.getInput()); })
      .Case<ProductOp, SumOp>([&](auto) {
        return llvm::any_of(op->getOperands(), isSparse) && llvm::all_of(op->getOperands(), isThin);
      })
      .Case([&](ElementwiseOp function) {
        return llvm::any_of(op->getOpOperands(), [&](mlir::OpOperand &use) {
          return isSparse(use.get()) && function.keepsZerosOf(use.getOperandNumber());
        });
      })
      .Default(false);
}

void checkShifts(llvm::ArrayRef<ShiftedSum> sums, const Operands &operands,
                 Diagnostics &diagnostics) {
  llvm::DenseSet<mlir::Value> sparse;
  std::vector<mlir::Value> found;
  for (const Symbol &symbol : operands.getSymbols())
    if (symbol.input && !symbol.operand.sparseFormat.empty() && sparse.insert(symbol.input).second)
      found.push_back(symbol.input);
  while (!found.empty()) {
    const mlir::Value next = found.back();
    found.pop_back();
    for (mlir::Operation *user : next.getUsers())
      if (staysSparse(user, sparse) && sparse.insert(user->getResult(0)).second)
        found.push_back(user->getResult(0));
  }
  // A row or a column is no larger dense than the matrix is sparse.
  const auto wouldFill = [&](const Value &array) {
    return array.shape().rank() > 1 && sparse.contains(array.ir);
  };
  for (const auto &[arrays, scalar] : sums)
    if (llvm::all_of(arrays, wouldFill))
      diagnostics.error(
          scalar,
          fmt::format("{} is sparse, but this scalar is added to every element; write `dense(...)` "
                      "to work on a dense copy{}",
                      quote(arrays.front().range),
                      arrays.front().shape().isSquare() ? ", or multiply by `I` for the diagonal"
                                                        : ""));
}

} // namespace texc::frontend
