// What counts as small, and the marks by which the passes tell the printer what they have chosen.
#pragma once

#include "compiler/Planning/Machine.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::fixed {

/// Passes.td gives their meanings.
inline constexpr llvm::StringLiteral inlinedAttr = "kernel.inlined";
inline constexpr llvm::StringLiteral groupedAttr = "kernel.grouped";
inline constexpr llvm::StringLiteral headersOnlyAttr = "kernel.headers_only";
inline constexpr llvm::StringLiteral overwrittenAttr = "kernel.overwritten";
inline constexpr llvm::StringLiteral pivotsAttr = "kernel.pivots";
inline constexpr llvm::StringLiteral temporaryAttr = "kernel.temporary";
inline constexpr llvm::StringLiteral zerosAttr = "kernel.zeros";

/// Whether `type` is that of an array of fixed extents, with at least one element and at most
/// `limit`.
bool isSmall(mlir::Type type, int64_t limit);
/// Whether each is that, or is no array.
bool areSmall(mlir::TypeRange types, int64_t limit);

/// Whether a function as written has only small operands, and too little work for a second thread.
bool isAllSmall(mlir::Operation *function, const planning::Machine &machine);

/// Whether `value` is the number of the pass of a grouped loop.
bool isPassOfGroup(mlir::Value value);
/// Whether `view` is a pass's own part in a grouped loop. It is then a contiguous copy.
bool isOfGroup(kernel::ViewOp view);

/// The strides of a memref, if all are fixed.
std::optional<llvm::SmallVector<int64_t>> getFixedStrides(mlir::Value array);

/// Whether texc/fixed.hpp has `op` for the extents of its operands, and also for their strides.
bool hasSmallForm(mlir::Operation *op, int64_t limit);
bool canInline(mlir::Operation *op, int64_t limit);

/// Whether the printed code can hold `array` as a pointer alone: nothing asks it for a
/// `texc::View`.
bool needsNoView(mlir::Value array);

} // namespace texc::fixed
