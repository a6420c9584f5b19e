#include "compiler/Transforms/Canonicalize/TensorBuilder.h"

#include "compiler/Analysis/Locations.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/IR/Matchers.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::canonicalize {

/// As the matrix ops would shape a result.
static Extents getMatrixExtents(Extent rows, Extent columns) {
  return columns.isOne() ? Extents{rows} : Extents{rows, columns};
}

TensorBuilder::TensorBuilder(PatternRewriter &rewriter, Shapes &shapes, Operation *replaced)
    : rewriter(rewriter), shapes(shapes), replaced(replaced),
      location(analysis::dropName(replaced->getLoc())),
      element(getElementTypeOrSelf(replaced->getResult(0))) {}

Type TensorBuilder::getType(ArrayRef<Extent> extents) const {
  return extents.empty() ? element : analysis::ExtentAnalysis::getType(extents, element);
}

Value TensorBuilder::number(double value) {
  return arith::ConstantOp::create(rewriter, location, rewriter.getFloatAttr(element, value));
}

Value TensorBuilder::scale(Value factor, Value value) {
  if (matchPattern(factor, m_OneFloat()))
    return value;
  return create<ScaleOp>(shapes.getExtents(value), factor, value);
}

Value TensorBuilder::sum(ArrayRef<Value> terms) {
  if (terms.size() == 1)
    return terms.front();
  return create<SumOp>(shapes.getExtents(terms.front()), ValueRange(terms));
}

Value TensorBuilder::transpose(Value matrix) {
  if (auto inner = matrix.getDefiningOp<TransposeOp>())
    return inner.getInput();
  return create<TransposeOp>(getMatrixExtents(shapes.getColumns(matrix), shapes.getRows(matrix)),
                             matrix);
}

Value TensorBuilder::product(ArrayRef<Value> factors) {
  if (factors.size() == 1)
    return factors.front();
  const SmallVector<Value> matrices = llvm::map_to_vector(factors, [&](Value factor) {
    return factor.getType() == element ? convert(factor, {Extent(), Extent()}) : factor;
  });
  const Extent rows = shapes.getRows(factors.front());
  const Extent columns = shapes.getColumns(factors.back());
  return create<ProductOp>(rows.isOne() && columns.isOne() ? Extents()
                                                           : getMatrixExtents(rows, columns),
                           ValueRange(matrices));
}

Value TensorBuilder::reshape(Value tensor, ArrayRef<Extent> extents) {
  return create<ReshapeOp>(extents, tensor, shapes.createSizes(rewriter, location, extents));
}

Value TensorBuilder::convert(Value matrix, ArrayRef<Extent> extents) {
  if (matrix.getType() == getType(extents))
    return matrix;
  if (matrix.getType() == element)
    return convert(scale(matrix, create<IdentityOp>({Extent(), Extent()}, ValueRange())), extents);
  // An unfolding stays one, for the patterns that come to its users.
  if (auto unfolding = matrix.getDefiningOp<ReshapeOp>(); unfolding && !extents.empty())
    return reshape(unfolding.getInput(), extents);
  return create<ProductOp>(extents, ValueRange(matrix));
}

void TensorBuilder::replaceWith(Value value) {
  value = convert(value, shapes.getExtents(replaced->getResult(0)));
  if (Operation *op = value.getDefiningOp(); op && op->use_empty())
    op->setLoc(replaced->getLoc());
  rewriter.replaceOp(replaced, value);
}

} // namespace texc::canonicalize
