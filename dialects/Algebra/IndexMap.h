// An op's operands and results in index notation.
#pragma once

#include "mlir/IR/Operation.h"

#include <optional>
#include <string>

namespace texc::algebra {

/// Gives an index, numbered from 0, to each dimension of each operand and result. Dimensions with
/// the same index have the same extent. A scalar has no index, and an operand of type `index` has
/// the one whose extent it is.
///
/// | op                | operands      | result |
/// | ----------------- | ------------- | ------ |
/// | `product A, B, x` | 01, 12, 2     | 0      |
/// | `trace A`         | 00            |        |
/// | `diagonal_matrix` | 0             | 00     |
/// | `inverse A`       | 00            | 00     |
struct IndexMap {
  using Indices = llvm::SmallVector<unsigned, 4>;

  llvm::SmallVector<Indices, 3> operands;
  llvm::SmallVector<Indices, 1> results;
  /// By index, if the op names them.
  llvm::SmallVector<std::string, 0> names = {};

  /// One more than the largest index. A smaller one may be unused.
  unsigned countIndices() const;
};

/// Whether the result of `op` is the product of its tensors and scalars, summed over the indices
/// that the result lacks. An index that only the result has is a broadcast, and one that it repeats
/// makes it zero off that diagonal. Where the matrix ops read a vector as a column, the index that
/// is left over has the extent 1.
bool isProduct(mlir::Operation *op);

/// The index map of `op`, if it `isProduct`.
std::optional<IndexMap> getProductMap(mlir::Operation *op);

} // namespace texc::algebra
