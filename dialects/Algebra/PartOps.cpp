// Slices, updates and blocks.
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::algebra {

LogicalResult verifyPart(Operation *op, Type whole, Type part, ValueRange offsets, ValueRange sizes,
                         ArrayRef<int64_t> steps) {
  const size_t rank = cast<ShapedType>(whole).getRank();
  if (offsets.size() != rank || steps.size() != rank ||
      llvm::any_of(steps, [](int64_t step) { return step < 0; }))
    return op->emitOpError("needs an offset and a step of 0 or more for each dimension");
  if (std::ssize(steps) - llvm::count(steps, 0) != cast<ShapedType>(part).getRank() ||
      getElementTypeOrSelf(whole) != getElementTypeOrSelf(part))
    return op->emitOpError("needs a part of the same elements, with a dimension for each step");
  if (sizes.size() != cast<ShapedType>(part).getNumDynamicDims())
    return op->emitOpError("needs a size for each dynamic extent of the part");
  return success();
}

LogicalResult SliceOp::verify() {
  return verifyPart(*this, getInput().getType(), getType(), getOffsets(), getSizes(), getSteps());
}

LogicalResult UpdateOp::verify() {
  return verifyPart(*this, getType(), getPart().getType(), getOffsets(), getSizes(), getSteps());
}

static int64_t addExtents(int64_t left, int64_t right) {
  return ShapedType::isDynamic(left) || ShapedType::isDynamic(right) ? ShapedType::kDynamic
                                                                     : left + right;
}

LogicalResult BlocksOp::verify() {
  if (getBlocks().empty() || getBlocks().size() % getColumns() != 0)
    return emitOpError("needs whole rows of blocks");
  const auto shapeOf = [&](size_t row, size_t column) {
    return getMatrixShape(getBlock(row, column).getType());
  };
  MatrixShape total{0, 0};
  for (const size_t row : llvm::seq(getRows())) {
    total.rows = addExtents(total.rows, shapeOf(row, 0).rows);
    for (const size_t column : llvm::seq<size_t>(getColumns()))
      if (shapeOf(row, column) != MatrixShape{shapeOf(row, 0).rows, shapeOf(0, column).columns} ||
          getElementTypeOrSelf(getBlock(row, column)) != getType().getElementType())
        return emitOpError() << "block " << row << ", " << column << " does not fit";
  }
  for (const size_t column : llvm::seq<size_t>(getColumns()))
    total.columns = addExtents(total.columns, shapeOf(0, column).columns);
  // Dynamic extents may add up to a fixed one, as k and 10 - k do.
  const auto agree = [](int64_t sum, int64_t extent) {
    return ShapedType::isDynamic(sum) || sum == extent;
  };
  const MatrixShape shape = getMatrixShape(getType());
  if (!agree(total.rows, shape.rows) || !agree(total.columns, shape.columns) ||
      getSizes().size() != getType().getNumDynamicDims())
    return emitOpError(
        "needs a result as large as its blocks, with a size for each dynamic extent");
  return success();
}

} // namespace texc::algebra
