#include "dialects/Algebra/Storage.h"

#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;

namespace texc::algebra {

LogicalResult StorageAttr::verify(function_ref<InFlightDiagnostic()> emitError, bool rowMajor,
                                  StringAttr sparse) {
  if (rowMajor == static_cast<bool>(sparse))
    return emitError() << "a storage is either row-major or sparse";
  return success();
}

StorageAttr getStorage(Type type) {
  const auto tensor = dyn_cast<RankedTensorType>(type);
  return tensor ? dyn_cast_if_present<StorageAttr>(tensor.getEncoding()) : StorageAttr();
}

bool isRowMajor(Type type) { return getStorage(type) && getStorage(type).getRowMajor(); }
bool isStoredSparse(Type type) { return getStorage(type) && getStorage(type).getSparse(); }

StorageAttr getRowMajorStorage(MLIRContext *context) {
  return StorageAttr::get(context, /*row_major=*/true, /*sparse=*/nullptr);
}

StorageAttr getSparseStorage(MLIRContext *context, StringRef format) {
  return StorageAttr::get(context, /*row_major=*/false, StringAttr::get(context, format));
}

bool isStorageCast(Operation *op) {
  auto cast = dyn_cast_if_present<tensor::CastOp>(op);
  if (!cast)
    return false;
  const auto from = dyn_cast<RankedTensorType>(cast.getSource().getType());
  const auto to = dyn_cast<RankedTensorType>(cast.getType());
  return from && to && from.getShape() == to.getShape() && (getStorage(from) || getStorage(to));
}

Value lookThroughStorageCast(Value value) {
  Operation *source = value.getDefiningOp();
  return isStorageCast(source) ? source->getOperand(0) : value;
}

Value castStorage(OpBuilder &builder, Value value, StorageAttr storage) {
  if (getStorage(value.getType()) == storage)
    return value;
  return tensor::CastOp::create(builder, value.getLoc(),
                                cast<RankedTensorType>(value.getType()).cloneWithEncoding(storage),
                                value);
}

LogicalResult verifyPlainTypes(Operation *op) {
  if (llvm::any_of(op->getOperandTypes(), getStorage) ||
      llvm::any_of(op->getResultTypes(), getStorage))
    return op->emitOpError("takes no type with a storage; convert it with tensor.cast");
  return success();
}

} // namespace texc::algebra
