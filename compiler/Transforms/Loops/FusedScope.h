// What is known at one place in the loops of a `kernel.fused`.
#pragma once

#include "compiler/Transforms/Loops/NestBuilder.h"

#include "llvm/ADT/StringMap.h"

namespace texc::loops {

/// Each loop gets a copy.
struct FusedScope {
  /// An index that has had no loop is 0.
  llvm::SmallVector<mlir::Value> getSubscripts(NestBuilder &b,
                                               llvm::ArrayRef<std::string> indices) const {
    return llvm::map_to_vector(indices, [&](llvm::StringRef index) {
      return counters.contains(index) ? counters.at(index) : b.index(0);
    });
  }

  /// What stands here for `value`: itself if it comes from outside `op`, and otherwise the copy
  /// that `make` gives the first time.
  mlir::Value findOrMake(kernel::FusedOp op, mlir::Value value,
                         llvm::function_ref<mlir::Value()> make) {
    if (value.getParentBlock() != op.getBody())
      return value;
    if (const mlir::Value known = scalars.lookup(value))
      return known;
    const mlir::Value copy = make();
    return scalars[value] = copy;
  }

  llvm::StringMap<mlir::Value> counters;
  /// The copies of the values of the kernel's body.
  llvm::DenseMap<mlir::Value, mlir::Value> scalars;
};

} // namespace texc::loops
