// What is known of how a memref lies in memory.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Value.h"

namespace texc::kernel {

class LoopGemmOp;

/// On a function: its memref arguments have no gaps. A type cannot say so of a dynamic stride.
inline constexpr llvm::StringLiteral contiguousAttr = "kernel.contiguous";

/// The type of a contiguous array whose first index runs fastest.
mlir::MemRefType getColumnMajorType(llvm::ArrayRef<int64_t> shape, mlir::Type element);

/// Whether `array` is known to be such an array, and to start where its buffer does.
bool isColumnMajor(mlir::Value array);

/// The same, but it may be a view that starts anywhere.
bool isContiguous(mlir::Value array);

/// Whether `op` takes several indices for one, and so needs contiguous operands.
bool fusesIndices(LoopGemmOp op);

} // namespace texc::kernel
