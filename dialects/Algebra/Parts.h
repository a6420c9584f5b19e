// The positions that an op on a part of an array selects, in either dialect.
#pragma once

#include "mlir/IR/Builders.h"
#include "mlir/IR/BuiltinTypes.h"

namespace texc::algebra {

/// Along one dimension of the whole. With a step of 0 the count is 1, and the part lacks the
/// dimension.
struct PartSpan {
  mlir::Value offset;
  mlir::OpFoldResult count;
  int64_t step;
};

/// Of an op with offsets, steps and sizes, whose part has the type `part`.
template <class Op>
llvm::SmallVector<PartSpan> getSpans(Op op, mlir::Type part) {
  mlir::Builder builder(op.getContext());
  auto size = op.getSizes().begin();
  const int64_t *extent = llvm::cast<mlir::ShapedType>(part).getShape().begin();
  llvm::SmallVector<PartSpan> spans;
  for (auto [offset, step] : llvm::zip_equal(op.getOffsets(), op.getSteps())) {
    const int64_t count = step == 0 ? 1 : *extent++;
    spans.push_back({offset,
                     mlir::ShapedType::isDynamic(count) ? mlir::OpFoldResult(*size++)
                                                        : builder.getIndexAttr(count),
                     step});
  }
  return spans;
}

} // namespace texc::algebra
