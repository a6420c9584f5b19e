// The storage of a function's operands, and the casts between it and the values that ops take.
#pragma once

#include "dialects/Algebra/AlgebraDialect.h"

#include "mlir/IR/Builders.h"

namespace texc::algebra {

/// Null unless `type` is a tensor with such an encoding.
StorageAttr getStorage(mlir::Type type);
bool isRowMajor(mlir::Type type);
bool isStoredSparse(mlir::Type type);

StorageAttr getRowMajorStorage(mlir::MLIRContext *context);
StorageAttr getSparseStorage(mlir::MLIRContext *context, llvm::StringRef format);

/// Whether `op` is a cast to or from a type with a storage. It may be null.
bool isStorageCast(mlir::Operation *op);

/// The operand of the storage cast that gives `value`, or else `value`.
mlir::Value lookThroughStorageCast(mlir::Value value);

/// `value` with `storage`, or with none if that is null. No op is made if it has that already.
mlir::Value castStorage(mlir::OpBuilder &builder, mlir::Value value, StorageAttr storage);

/// Checks that no operand or result of `op` has a storage.
llvm::LogicalResult verifyPlainTypes(mlir::Operation *op);

} // namespace texc::algebra
