// A product in index notation, and the side of it to which a matrix is best applied.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Planning/Sparsity/Product.h"

namespace texc::sparse {

struct SolveNetwork {
  struct Factor {
    mlir::Value value;
    Indices indices;
  };

  /// A way to apply a matrix: it is summed along one of its modes with the product of some factors.
  struct Side {
    /// The position of the matrix, and its mode.
    size_t matrix;
    int mode;
    llvm::SmallVector<size_t> factors;
    /// The indices of their product. The first is the one that is summed.
    Indices indices;
    /// The number of right-hand sides.
    double width;
  };

  /// By index.
  llvm::SmallVector<Extent> extents = {};
  llvm::SmallVector<Factor> factors = {};
  Indices result = {};

  int addIndex(Extent extent);
  Indices addIndices(llvm::ArrayRef<Extent> more);
  llvm::SmallVector<Extent> getExtents(const Indices &indices) const;

  /// The operands of `product`, whose result has `indices` here. Its other indices are added.
  llvm::SmallVector<Factor> open(mlir::Operation *product, const Indices &indices,
                                 const analysis::ExtentAnalysis &analysis);

  /// The side with the fewest right-hand sides, for the factor at `matrix`. There is none if the
  /// product needs its elements.
  std::optional<Side> findSide(size_t matrix) const;
};

} // namespace texc::sparse
