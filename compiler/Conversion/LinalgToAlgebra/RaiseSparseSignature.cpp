#include "compiler/Conversion/Passes.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/SparseTensor/IR/SparseTensor.h"
#include "mlir/Interfaces/ShapedOpInterfaces.h"

using namespace mlir;
using namespace mlir::sparse_tensor;

namespace texc::conversion {

#define GEN_PASS_DEF_RAISESPARSESIGNATUREPASS
#include "compiler/Conversion/Passes.h.inc"

namespace {

StringRef getFormat(SparseTensorEncodingAttr encoding) {
  const ArrayRef<LevelType> levels = encoding.getLvlTypes();
  if (!encoding.isPermutation())
    return "auto";
  if (levels.size() == 2 && isDenseLT(levels[0]) && isCompressedLT(levels[1]))
    return encoding.isIdentity() ? "csr" : "csc";
  if (llvm::all_of(levels, isCompressedLT))
    return "csf";
  if (isCompressedLT(levels[0]) && llvm::all_of(levels.drop_front(), isSingletonLT))
    return "coo";
  return "auto";
}

algebra::StorageAttr convertEncoding(Type type) {
  return algebra::getSparseStorage(type.getContext(), getFormat(getSparseTensorEncoding(type)));
}

/// Gives `argument` a storage and a cast, in place of the ops through which raising let it enter.
LogicalResult raiseArgument(BlockArgument argument) {
  RankedTensorType plain = cast<RankedTensorType>(argument.getType()).dropEncoding();
  for (Operation *user : llvm::to_vector(argument.getUsers())) {
    if (isa<ShapedDimOpInterface>(user))
      continue;
    if (!isa<ConvertOp>(user) || user->getResult(0).getType() != plain ||
        !llvm::all_of(user->getUsers(), llvm::IsaPred<algebra::SparseOp>))
      return user->emitOpError("needs a sparse argument's encoding");
    for (Operation *sparse : llvm::to_vector(user->getUsers())) {
      sparse->replaceAllUsesWith(ValueRange(argument));
      sparse->erase();
    }
    user->erase();
  }
  argument.setType(plain.cloneWithEncoding(convertEncoding(argument.getType())));
  auto builder = OpBuilder::atBlockBegin(argument.getOwner());
  const Value value = algebra::castStorage(builder, argument, /*storage=*/nullptr);
  argument.replaceAllUsesExcept(value, value.getDefiningOp());
  return success();
}

LogicalResult raiseResult(OpOperand &result) {
  auto convert = result.get().getDefiningOp<ConvertOp>();
  auto sparse = convert ? convert.getSource().getDefiningOp<algebra::SparseOp>() : nullptr;
  if (!sparse)
    return emitError(result.get().getLoc(), "a sparse result must come from a raised op");
  OpBuilder builder(result.getOwner());
  result.set(algebra::castStorage(builder, sparse.getInput(), convertEncoding(convert.getType())));
  if (convert->use_empty())
    convert.erase();
  if (sparse->use_empty())
    sparse.erase();
  return success();
}

struct RaiseSparseSignature : impl::RaiseSparseSignaturePassBase<RaiseSparseSignature> {
  void runOnOperation() override {
    func::FuncOp function = getOperation();
    if (!function.getBody().hasOneBlock())
      return;
    Builder builder(function);
    Operation *terminator = function.front().getTerminator();
    for (OpOperand &result : terminator->getOpOperands())
      if (getSparseTensorEncoding(result.get().getType()) && failed(raiseResult(result)))
        return signalPassFailure();
    for (const BlockArgument argument : function.getArguments())
      if (getSparseTensorEncoding(argument.getType()) && failed(raiseArgument(argument)))
        return signalPassFailure();
    function.setType(builder.getFunctionType(function.front().getArgumentTypes(),
                                             terminator->getOperandTypes()));
  }
};

} // namespace
} // namespace texc::conversion
