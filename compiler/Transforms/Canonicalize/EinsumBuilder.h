// Gathers factors into one einsum.
#pragma once

#include "compiler/Transforms/Canonicalize/TensorBuilder.h"

namespace texc::canonicalize {

/// Indices by number.
using Subscripts = llvm::SmallVector<size_t, 4>;

Subscripts concatenate(Subscripts first, const Subscripts &second);

/// A factor that is itself a permutation, or a product that is larger than each of its factors, is
/// replaced by those.
class EinsumBuilder {
public:
  struct Factor {
    mlir::Value value;
    Subscripts subscripts;
  };

  /// Without `opensSums`, a product that sums over an index stays one factor.
  explicit EinsumBuilder(TensorBuilder &builder, bool opensSums = false)
      : builder(builder), opensSums(opensSums) {}

  Subscripts addIndices(llvm::ArrayRef<Extent> more);
  /// `subscripts` has an index for each extent of `tensor`.
  void multiply(mlir::Value tensor, const Subscripts &subscripts);
  /// Sums over the indices that `result` lacks.
  mlir::Value finish(const Subscripts &result);

  llvm::ArrayRef<Factor> getFactors() const { return factors; }
  llvm::ArrayRef<Extent> getExtents() const { return extents; }

private:
  bool shouldOpen(mlir::Value tensor) const;
  void open(algebra::ScaleOp scale, const Subscripts &subscripts);
  void open(algebra::EinsumOp einsum, const Subscripts &subscripts);
  void takeGramMatrices(const Subscripts &result);

  TensorBuilder &builder;
  bool opensSums;
  /// How many more ops may be opened. It bounds the time and the depth of the recursion.
  unsigned budget = 128;
  /// By index.
  Extents extents;
  std::vector<Factor> factors;
};

} // namespace texc::canonicalize
