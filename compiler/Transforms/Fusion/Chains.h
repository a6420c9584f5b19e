// Which kernels can run together on one block of an index after another.
#pragma once

#include "compiler/Transforms/Fusion/IndexedKernel.h"

namespace texc::fusion {

/// A kernel of a chain, and its own number for the index that the chain shares.
struct Link : IndexedKernel {
  unsigned index = 0;

  /// The dimension that has the index.
  std::optional<unsigned> findDimension(const IndexedOperand &operand) const;
  /// Whether each block gives a term of the result, and not a part.
  bool sums() const { return !output.has(index); }
};

struct Chain {
  /// In the order of the program. Every beginning of them is a chain too.
  llvm::SmallVector<Link, 4> links;
  /// The ops between them that have to move before the first. The others can follow the last.
  llvm::SmallVector<mlir::Operation *> earlier;
};

/// The longest chain that starts with `first`. It may be empty.
Chain findChain(const Link &first, const analysis::ExtentAnalysis &extents);

/// Whether `array` is a temporary of which `links` need only a block at a time, and others nothing.
bool isPrivate(mlir::Value array, llvm::ArrayRef<Link> links);

} // namespace texc::fusion
