#include "compiler/Transforms/Parts/Masks.h"

using namespace mlir;
using namespace texc::algebra;

namespace texc::parts {

Value MaskBuilder::spread(Value tensor, const IndexNames &own) {
  if (own == indices)
    return tensor;
  Partition repeated;
  for (auto [index, extent] : llvm::zip_equal(indices, shape))
    if (!llvm::is_contained(own, index))
      repeated.push_back(extent);
  return EinsumOp::create(b, b.getTensorType(shape), ValueRange(tensor), ArrayRef<IndexNames>(own),
                          indices, b.getSizes(repeated));
}

Value MaskBuilder::keep(Value values, StringRef comparison, Value left, Value right) {
  const Value isKept = ElementwiseOp::create(b, *findFunction(comparison, &Function::infix),
                                             ValueRange{left, right});
  return ElementwiseOp::create(b, Function::Where, ValueRange{isKept, values, b.number(0)});
}

Value MaskBuilder::subtract(Value left, Value right) {
  return SumOp::create(b,
                       ValueRange{left, ScaleOp::create(b, right.getType(), b.number(-1), right)});
}

Value MaskBuilder::subtractAll(Value left, Value right) {
  const Value rows = spread(left, {indices.end()[-2]});
  return subtract(rows, spread(right, {indices.back()}));
}

} // namespace texc::parts
