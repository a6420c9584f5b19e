// Where long chains of ops are cut, so that nothing recurses as deep as a function is long.
#pragma once

#include "compiler/Analysis/Extents.h"

#include "llvm/ADT/DenseSet.h"

namespace texc::analysis {

/// The values that a planner computes as they stand, and never looks into. No chain of algebra ops
/// runs for more than a few hundred without one, and no product gathers more than a few thousand
/// factors. A shorter one has none. Only the ops within `root` count. A snapshot, like `extents`.
///
/// Always safe: a cut only keeps rewrites from reaching across it.
llvm::DenseSet<mlir::Value> findCuts(mlir::Operation *root, const ExtentAnalysis &extents);

} // namespace texc::analysis
