// The factorizations that a program asks for as values.
#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;

namespace texc::algebra {

/// Checks the shapes against the op's index map, and that the input is not known to be wide.
static LogicalResult verifyFactorization(IndexedOpInterface op) {
  const IndexMap map = op.getIndexMap();
  const auto input = cast<ShapedType>(op->getOperand(0).getType());
  const ArrayRef<int64_t> extents = input.getShape();
  if (map.countIndices() == 1 && extents[0] != extents[1])
    return op->emitOpError() << "needs a square matrix, not " << input;
  if (input.hasStaticShape() && extents[0] < extents[1])
    return op->emitOpError() << "needs at least as many rows as columns, not " << input;
  for (auto [result, indices] : llvm::zip_equal(op->getResults(), map.results)) {
    const Type expected = RankedTensorType::get(
        llvm::map_to_vector(indices, [&](unsigned index) { return extents[index]; }),
        input.getElementType());
    if (result.getType() != expected)
      return op->emitOpError() << "yields " << expected << ", not " << result.getType();
  }
  return success();
}

LogicalResult CholOp::verify() { return verifyFactorization(*this); }
LogicalResult QrOp::verify() { return verifyFactorization(*this); }
LogicalResult EighOp::verify() { return verifyFactorization(*this); }
LogicalResult SvdOp::verify() { return verifyFactorization(*this); }

/// `all` has the properties of each result.
static PropertiesAttr select(Operation *op, unsigned position, ArrayRef<Property> all) {
  return PropertiesAttr::get(op->getContext(), all[position], std::nullopt, std::nullopt);
}

PropertiesAttr CholOp::getResultProperties(unsigned position) {
  return select(*this, position, {Property::LowerTriangular | Property::NonSingular});
}

PropertiesAttr QrOp::getResultProperties(unsigned position) {
  return select(*this, position, {Property::OrthogonalColumns, Property::UpperTriangular});
}

PropertiesAttr EighOp::getResultProperties(unsigned position) {
  return select(*this, position, {Property::None, Property::Orthogonal});
}

PropertiesAttr SvdOp::getResultProperties(unsigned position) {
  return select(*this, position,
                {Property::OrthogonalColumns, Property::None, Property::Orthogonal});
}

} // namespace texc::algebra
