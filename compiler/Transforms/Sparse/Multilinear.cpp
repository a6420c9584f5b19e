#include "compiler/Transforms/Sparse/Multilinear.h"

#include "dialects/Algebra/AlgebraOps.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::sparse {

// A result that repeats an index is not among the sparse planner's products.
bool isMultilinear(Operation *op) { return isProduct(op) && !isa<DiagonalMatrixOp>(op); }

std::optional<Multilinear> readMultilinear(Operation *op, const analysis::ExtentAnalysis &extents) {
  if (!isMultilinear(op) || op->getNumOperands() > maxFactors)
    return std::nullopt;
  Multilinear read;
  const IndexMap map = *getProductMap(op);
  read.names.assign(map.names.begin(), map.names.end());
  if (read.names.size() > maxIndices)
    return std::nullopt;
  const auto measure = [&](Value value, const IndexMap::Indices &list) {
    Indices indices;
    for (auto [index, extent] : llvm::zip_equal(list, extents.getExtents(value))) {
      read.product.extents.resize(std::max<size_t>(read.product.extents.size(), index + 1));
      read.product.extents[index] = extent;
      indices.push_back(static_cast<int>(index));
    }
    return indices;
  };
  for (auto [operand, list] : llvm::zip_equal(op->getOperands(), map.operands)) {
    if (operand.getType().isIndex())
      continue;
    if (!isa<ShapedType>(operand.getType())) {
      read.scalars.push_back(operand);
      continue;
    }
    const auto tensor = static_cast<int>(llvm::find(read.tensors, operand) - read.tensors.begin());
    read.tensors.push_back(operand);
    read.product.factors.push_back({.indices = measure(operand, list), .tensor = tensor});
  }
  read.product.result = measure(op->getResult(0), map.results.front());
  return read;
}

LogicalResult refuseLongProduct(Location location) {
  return emitError(location) << "a product with a sparse factor may have at most " << maxFactors
                             << " factors and " << maxIndices << " indices";
}

Indices getModes(Value value) {
  const auto type = dyn_cast<ShapedType>(value.getType());
  return llvm::to_vector<6>(llvm::seq(type ? static_cast<int>(type.getRank()) : 0));
}

} // namespace texc::sparse
