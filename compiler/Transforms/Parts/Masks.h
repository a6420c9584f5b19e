// Choices of elements by their positions.
#pragma once

#include "compiler/Transforms/Parts/Grid.h"

namespace texc::parts {

/// Builds tensors of one shape, whose dimensions have names.
class MaskBuilder {
public:
  MaskBuilder(GridBuilder &b, algebra::IndexNames indices, Partition shape)
      : b(b), indices(std::move(indices)), shape(std::move(shape)) {}

  /// `tensor`, which has the indices `own`, repeated along the others.
  mlir::Value spread(mlir::Value tensor, const algebra::IndexNames &own);
  /// `values` where `left` and `right` meet the `comparison`, and 0 elsewhere. `right` may be a
  /// scalar.
  mlir::Value keep(mlir::Value values, llvm::StringRef comparison, mlir::Value left,
                   mlir::Value right);
  mlir::Value subtract(mlir::Value left, mlir::Value right);
  /// left[i] - right[j], for the last two indices.
  mlir::Value subtractAll(mlir::Value left, mlir::Value right);

private:
  GridBuilder &b;
  algebra::IndexNames indices;
  Partition shape;
};

} // namespace texc::parts
