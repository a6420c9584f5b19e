// Writes a stage, and those that it takes in, as one `kernel.fused`.
#pragma once

#include "compiler/Planning/Machine.h"
#include "compiler/Transforms/Fusion/IndexedKernel.h"

#include "llvm/ADT/MapVector.h"

namespace texc::fusion {

/// A kernel whose result can be computed an element at a time.
struct Stage : IndexedKernel {
  explicit Stage(IndexedKernel kernel);

  /// The time of one element, as a multiple of that of an addition.
  double getCost() const;

  /// The operands whose elements it reads, which may include the destination.
  llvm::SmallVector<IndexedOperand, 3> reads;
  /// Whether its readers compute it.
  bool isInlined = false;
};

/// By their results.
using Stages = llvm::MapVector<mlir::Value, Stage>;

/// Returns the new kernel's result. The kernel stands before `root`.
mlir::Value createFused(const Stage &root, const Stages &stages,
                        const analysis::ExtentAnalysis &extents, const planning::Machine &machine);

} // namespace texc::fusion
