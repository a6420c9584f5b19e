// One step of a tensor computation, in index notation.
#pragma once

#include "compiler/Planning/Extent.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/SmallVector.h"

#include <string>
#include <vector>

namespace texc::planning {

/// An index is a position in a table of extents.
using Index = unsigned;
/// The indices of a tensor, the one with stride 1 first.
using IndexList = llvm::SmallVector<Index, 8>;

/// The members of `list` that `other` has too, in the order of `list`.
IndexList common(llvm::ArrayRef<Index> list, llvm::ArrayRef<Index> other);
/// The members of `list` that `other` lacks, in the order of `list`.
IndexList without(llvm::ArrayRef<Index> list, llvm::ArrayRef<Index> other);
/// The members of all `lists`, once each, in the order of their first appearance.
IndexList joined(llvm::ArrayRef<llvm::ArrayRef<Index>> lists);

/// The product of the extents of `indices`.
double volume(llvm::ArrayRef<Index> indices, llvm::ArrayRef<Extent> extents);

/// output = product of the inputs, summed over the indices that the output lacks.
struct Contraction {
  llvm::ArrayRef<Extent> extents;
  llvm::SmallVector<IndexList, 2> inputs;
  IndexList output;
  /// The output's old value is added in.
  bool accumulates = false;

  double volume(llvm::ArrayRef<Index> indices) const { return planning::volume(indices, extents); }
  /// The distance between neighbours along `index` in a tensor; 0 if the tensor lacks it.
  double stride(llvm::ArrayRef<Index> tensor, Index index) const;

  /// The output's indices, then the summed ones.
  IndexList indices() const;
  IndexList summed() const { return without(indices(), output); }
  /// The number of elements in all operands.
  double elements() const;
  double flops() const;

  /// Whether there are two inputs, and every index is in two or three operands, once in each.
  bool isGeneralizedProduct() const;

  /// Equal for contractions that differ only in the names of indices: `ab+=ac,cb a=9 b=4 c~100`.
  std::string key() const;
};

/// What `Contraction::key` calls the index at `position` in `Contraction::indices`.
std::string canonicalName(unsigned position);

/// The indices of a generalized product C = A B, by role. Each list is in the order of the first
/// operand that its comment names.
struct IndexRoles {
  explicit IndexRoles(const Contraction &contraction);

  IndexList m;     ///< in C and A
  IndexList n;     ///< in C and B
  IndexList k;     ///< in A and B
  IndexList batch; ///< in C, A and B
};

} // namespace texc::planning
