// Along which index the loops of a `kernel.fused` fill vector registers, and what they pack.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Planning/Machine.h"
#include "dialects/Kernel/KernelOps.h"

#include <map>

namespace texc::loops {

using algebra::IndexNames;

/// Those of each input, and then of the output.
llvm::SmallVector<IndexNames, 4> getIndexLists(kernel::FusedOp op);

/// The loops over the indices of the output, or over those of a fold.
struct Schedule {
  /// The index that goes in runs, whose elements are the lanes of vectors. If there is none, the
  /// folds within choose their own.
  std::string lanes = {};
  /// A short, faster index, all of whose values a run has for each value of `lanes`; or none.
  std::string within = {};
  /// The other indices, fastest first.
  IndexNames others = {};
  /// Whether the loop over the runs is the outermost, and not the innermost.
  bool runsFirst = false;
  /// Whether the lanes' sums are held in registers, for which a run needs a constant length.
  bool isInRegisters = false;
  /// Whether a step of the body leaves its values for a run in an array.
  bool hasStages = false;
  int64_t runLength = 0;
  /// The elements whose inputs are packed for each run.
  llvm::SmallVector<mlir::Value> packed = {};
  /// Those of them whose next panel is fetched from memory while one is worked on.
  llvm::SmallVector<mlir::Value> fetched = {};
  /// The time of all turns, in additions.
  double cost = 0;
};

class FusedScheduler {
public:
  FusedScheduler(kernel::FusedOp op, const analysis::ExtentAnalysis &analysis);

  /// The cheapest for the loops over `indices` around `term`, which is stored or else folded.
  Schedule choose(const IndexNames &indices, mlir::Value term, bool isStored);
  /// That of a fold around which no loop has lanes.
  const Schedule &choose(kernel::FoldOp fold);

  const IndexNames &getFreeIndices(mlir::Value value) const;
  bool varies(mlir::Value value, const std::string &index) const {
    return llvm::is_contained(getFreeIndices(value), index);
  }
  /// Whether a fold is so short and plain that a compiler unrolls it within a loop over lanes.
  bool isUnrolled(kernel::FoldOp fold) const;
  /// The number of choices of `indices`, at their estimates.
  double count(llvm::ArrayRef<std::string> indices) const;
  /// Whether the array, or the one that it is a part of, is too large for the second cache.
  bool isFar(mlir::Value array) const { return far.contains(array); }
  /// The indices of the loops around the term that is computed most often.
  IndexNames findBusiestLoops(mlir::Value term) const;

private:
  struct Survey;

  /// The values from which `term` is computed, down to elements and folds.
  llvm::SmallVector<mlir::Value> getOwnValues(mlir::Value term) const;
  bool isContiguous(mlir::Value element, const std::string &index) const;
  void survey(mlir::Value term, double turns, const IndexNames &inner, Survey &found);
  Schedule withLanes(const IndexNames &indices, const std::string &lanes, mlir::Value term,
                     bool isStored);
  std::optional<Schedule> withShortRows(const IndexNames &indices, mlir::Value term);
  Schedule withoutLanes(const IndexNames &indices, mlir::Value term);

  kernel::FusedOp op;
  planning::Machine machine;
  llvm::DenseMap<mlir::Value, IndexNames> free;
  llvm::StringMap<analysis::Extent> extents;
  llvm::DenseSet<mlir::Value> far;
  std::map<mlir::Operation *, Schedule> ofFolds;
};

} // namespace texc::loops
