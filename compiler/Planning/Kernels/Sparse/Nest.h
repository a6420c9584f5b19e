// The loops that evaluate a product over given layouts.
#pragma once

#include "compiler/Planning/Sparsity/Product.h"

namespace texc::sparse {

/// An array that a statement reads or writes.
struct Array {
  enum class Kind { Factor, Temporary, Result };
  Kind kind;
  int number = 0;

  bool operator==(const Array &) const = default;
};

/// `target += product of operands`, for all values of the dense indices.
struct Statement {
  Array target;
  llvm::SmallVector<Array> operands;
  /// The dense indices of the target, outermost first, and those that are summed.
  Indices kept;
  Indices summed;
  /// These run first. Each sets a temporary operand to a sum that the loops over the other dense
  /// indices would otherwise recompute.
  std::vector<Statement> partials = {};
};

/// Looks up an index that is already known in a level of a factor.
struct Probe {
  int factor;
  int level;
  /// The enclosing loop visits the index in ascending order under a fixed parent, so that the
  /// search can go on from where it last ended.
  bool resumes;
  /// The level has a position for every index, so there is no search and nothing is skipped.
  bool isDirect;
};

/// A loop over a group of levels of one factor. Its body runs the members in their order.
struct Loop {
  int factor;
  LevelGroup levels;
  /// The indices that are known inside this loop.
  IndexSet known;
  /// The levels whose index repeats an earlier one, as in A[i,i].
  Modes repeats = {};
  llvm::SmallVector<Probe> probes = {};
  /// Sets a temporary to a product that the inner loops would otherwise recompute.
  std::optional<Statement> hoisted = {};
  /// A temporary that is cleared for the inner loops to add to.
  std::optional<int> accumulator = {};
  /// Runs after the inner loops.
  std::optional<Statement> statement = {};
};

/// How the nest writes its result.
enum class Output {
  /// Dense, and no two iterations of the outermost loop share an element.
  Owned,
  /// Dense or scalar, and each thread adds to a copy, unless HiCOO's schedule keeps them apart.
  Shared,
  /// Sparse, with the entries of the outer levels of the first factor.
  Pattern,
  /// A sparse matrix that is accumulated row by row.
  Rows,
  /// Sparse, with entries that are collected, then sorted if need be.
  Entries
};

/// A fused and factored nest. Each factor is multiplied in the outermost loop that fixes its
/// element. Loops inside the one that fixes the result's element sum into small temporaries, and
/// factors outside it are multiplied together before the next loop starts.
struct Nest {
  /// Outermost first. Dense indices are looped over within each statement.
  std::vector<Loop> loops;
  /// The dense indices of each temporary; the first runs fastest.
  std::vector<Indices> temporaries;
  /// For each factor and for the result, the loop that fixes its element.
  llvm::SmallVector<int> depths;
  int resultDepth = 0;
  Output output = Output::Owned;
  /// For a sparse result.
  Layout resultLayout;

  const IndexSet &getSparseIndices() const { return loops.back().known; }
  /// Whether some iterations of the loops down to `depth` are skipped.
  bool skips(int depth) const;
};

/// The layout of each sparse factor, and the order in which they are walked. The first is walked
/// whole. The others are trees, and are walked only where their indices are still unknown.
struct Walk {
  struct Operand {
    int factor;
    Layout layout;
  };
  std::vector<Operand> operands;

  const Layout &getLayout(int factor) const;
};

Nest buildNest(const Product &product, const Walk &walk, bool sparseResult);

/// The earliest factor that is the same as `factor`. Only that one is in a walk.
int getOriginal(const Product &product, int factor);

} // namespace texc::sparse
