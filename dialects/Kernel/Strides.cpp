#include "dialects/Kernel/Strides.h"

#include "dialects/Kernel/KernelOps.h"

#include "llvm/Support/CheckedArithmetic.h"

using namespace mlir;

namespace texc::kernel {

MemRefType getColumnMajorType(ArrayRef<int64_t> shape, Type element) {
  if (shape.size() < 2)
    return MemRefType::get(shape, element);
  SmallVector<int64_t> strides{1};
  for (const int64_t extent : shape.drop_back())
    strides.push_back(
        ShapedType::isDynamic(extent) || ShapedType::isDynamic(strides.back())
            ? ShapedType::kDynamic
            : llvm::checkedMul(strides.back(), extent).value_or(ShapedType::kDynamic));
  return MemRefType::get(shape, element, StridedLayoutAttr::get(element.getContext(), 0, strides));
}

bool isColumnMajor(Value array) {
  const auto type = cast<MemRefType>(array.getType());
  if (type != getColumnMajorType(type.getShape(), type.getElementType()))
    return false;
  if (type.getRank() < 2 || ShapedType::isStaticShape(type.getShape().drop_back()))
    return true;
  const auto argument = dyn_cast<BlockArgument>(array);
  return argument ? argument.getOwner()->isEntryBlock() &&
                        argument.getOwner()->getParentOp()->hasAttr(contiguousAttr)
                  : isa<WorkspaceOp>(array.getDefiningOp());
}

bool isContiguous(Value array) {
  auto view = array.getDefiningOp<ViewOp>();
  return view ? view.getContiguous() && isContiguous(view.getViewSource()) : isColumnMajor(array);
}

bool fusesIndices(LoopGemmOp op) {
  return op.getM().size() > 1 || op.getN().size() > 1 || op.getK().size() > 1;
}

} // namespace texc::kernel
