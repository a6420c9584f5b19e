// The ops of a block that the search has to see in order to plan its nests.
#pragma once

#include "compiler/Analysis/Properties.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"

namespace texc::sparse {

struct Slice {
  /// The sums and products that read a sparse value, directly or through one another.
  llvm::DenseSet<mlir::Operation *> reading;
  /// Those of their results that other ops need, and that are therefore computed as they stand.
  llvm::DenseSet<mlir::Value> cuts;
  /// Those ops and the dense algebra that feeds them, in the order of the block.
  llvm::SmallVector<mlir::Operation *> ops;
};

/// For the ops whose elements have the type `element`.
Slice findSlice(mlir::Block &block, mlir::Type element, const SparsityAnalysis &analysis,
                const analysis::PropertyAnalysis &properties);

} // namespace texc::sparse
