#include "compiler/Analysis/HlsFunction.h"
#include "compiler/Transforms/Hls/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

using namespace mlir;

namespace texc::hls {

#define GEN_PASS_DEF_CHECKHLSPASS
#include "compiler/Transforms/Hls/Passes.h.inc"

namespace {

using analysis::refuseForHls;

LogicalResult checkOps(func::FuncOp function) {
  using namespace algebra;
  for (Operation &op : function.getOps()) {
    const bool isReciprocal = isa<InverseOp>(op) && isa<FloatType>(op.getResult(0).getType());
    if (!isReciprocal && !isStorageCast(&op) && !op.hasTrait<OpTrait::ConstantLike>() &&
        !isa<ProductOp, EinsumOp, ScaleOp, SumOp, TransposeOp, AssumeOp, func::ReturnOp>(op))
      return refuseForHls(op.getLoc(), "it has no '" + op.getName().stripDialect() + "'");
  }
  return success();
}

LogicalResult checkOperands(func::FuncOp function) {
  BlockArgument matrix;
  for (const BlockArgument argument : function.getArguments()) {
    const auto type = dyn_cast<RankedTensorType>(argument.getType());
    if (!type)
      continue;
    if (type.getRank() < 2 && algebra::isStoredSparse(type))
      return refuseForHls(argument.getLoc(), "this vector is sparse");
    if (type.getRank() < 2)
      continue;
    if (type.getRank() > 2)
      return refuseForHls(argument.getLoc(), "this operand has more than two indices");
    if (matrix)
      return refuseForHls(argument.getLoc(), "this is a second matrix");
    matrix = argument;
  }
  if (!matrix)
    return refuseForHls(function.getLoc(), "this program has no matrix");
  if (!algebra::isStoredSparse(matrix.getType()))
    return refuseForHls(matrix.getLoc(), "this matrix is dense, so declare it <Sparse>");
  return success();
}

struct CheckHls : impl::CheckHlsPassBase<CheckHls> {
  void runOnOperation() override {
    markAllAnalysesPreserved();
    if (!getOperation().isExternal() &&
        (failed(checkOps(getOperation())) || failed(checkOperands(getOperation()))))
      signalPassFailure();
  }
};

} // namespace
} // namespace texc::hls
