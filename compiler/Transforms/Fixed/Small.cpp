#include "compiler/Transforms/Fixed/Small.h"

#include "dialects/Kernel/Strides.h"
#include "dialects/Nest/NestOps.h"

#include "mlir/Dialect/MemRef/IR/MemRef.h"

using namespace mlir;

namespace texc::fixed {

bool isSmall(Type type, int64_t limit) {
  const auto shaped = dyn_cast<ShapedType>(type);
  if (!shaped || !shaped.hasStaticShape() || isa<kernel::SparseType>(type) ||
      algebra::isStoredSparse(type))
    return false;
  double elements = 1;
  for (const int64_t extent : shaped.getShape())
    elements *= static_cast<double>(extent);
  return elements >= 1 && elements <= static_cast<double>(limit);
}

bool areSmall(TypeRange types, int64_t limit) {
  return llvm::all_of(types,
                      [&](Type type) { return !isa<ShapedType>(type) || isSmall(type, limit); });
}

bool isAllSmall(Operation *function, const planning::Machine &machine) {
  // An intermediate as written, such as all differences of pairs, is seldom formed.
  constexpr int64_t intermediateShare = 32;
  const int64_t limit = machine.inlineElements;
  Block &body = function->getRegion(0).front();
  const WalkResult walk = body.walk([&](Operation *op) -> WalkResult {
    return success(areSmall(op->getResultTypes(), intermediateShare * limit));
  });
  return limit > 0 && !walk.wasInterrupted() && areSmall(body.getArgumentTypes(), limit) &&
         areSmall(body.getTerminator()->getOperandTypes(), limit);
}

bool isPassOfGroup(Value value) {
  return isa<BlockArgument>(value) && value.getParentBlock()->getParentOp()->hasAttr(groupedAttr);
}

bool isOfGroup(kernel::ViewOp view) { return llvm::any_of(view.getOffsets(), isPassOfGroup); }

std::optional<SmallVector<int64_t>> getFixedStrides(Value array) {
  auto type = cast<MemRefType>(array.getType());
  auto view = array.getDefiningOp<kernel::ViewOp>();
  if (view && isOfGroup(view))
    type = kernel::getColumnMajorType(type.getShape(), type.getElementType());
  SmallVector<int64_t> strides;
  int64_t offset = 0;
  if (failed(type.getStridesAndOffset(strides, offset)))
    return std::nullopt;
  if (const auto source =
          view && !isOfGroup(view) ? getFixedStrides(view.getViewSource()) : std::nullopt) {
    strides.clear();
    for (auto [step, stride] : llvm::zip_equal(view.getSteps(), *source))
      if (step > 0)
        strides.push_back(step * stride);
  }
  return ShapedType::isStaticShape(strides) ? std::optional(strides) : std::nullopt;
}

bool hasSmallForm(Operation *op, int64_t limit) {
  if (!isa<kernel::CallInterface, kernel::ColumnNormsOp>(op) ||
      isa<kernel::SqrtmOp, kernel::RedoRowsOp, kernel::LeadingEigenvectorsOp>(op))
    return false;
  // A kernel works on a banded matrix as on a whole one.
  if (isa<kernel::CallInterface>(op))
    for (const kernel::Operand &operand : kernel::getAccessedOperands(op))
      if (operand.access.structure == kernel::Structure::Band && !operand.access.diagonal &&
          !isSmall(MemRefType::get({operand.getShape().rows, operand.getShape().rows},
                                   getElementTypeOrSelf(operand.value)),
                   limit))
        return false;
  const bool takesTensors = isa<kernel::NormOp, kernel::ReshapeOp, kernel::ColumnNormsOp>(op);
  return llvm::all_of(op->getOperands(), [&](Value operand) {
    const auto type = dyn_cast<ShapedType>(operand.getType());
    // A plain QR factorization has no second matrix.
    if (isa<kernel::StackedQrOp>(op) && operand == op->getOperand(1) && isa<MemRefType>(type) &&
        operand != op->getOperand(0) && type.hasStaticShape() && type.getDimSize(0) == 0)
      return true;
    return !type || (isa<MemRefType>(type) && isSmall(type, limit) && type.getRank() > 0 &&
                     (type.getRank() <= 2 || (takesTensors && kernel::isContiguous(operand))));
  });
}

bool canInline(Operation *op, int64_t limit) {
  return hasSmallForm(op, limit) && llvm::all_of(op->getOperands(), [&](Value operand) {
           return !isa<MemRefType>(operand.getType()) ||
                  (isa<kernel::ColumnNormsOp>(op) ? kernel::isContiguous(operand)
                                                  : getFixedStrides(operand).has_value());
         });
}

bool needsNoView(Value array) {
  return cast<MemRefType>(array.getType()).hasStaticShape() && getFixedStrides(array) &&
         llvm::all_of(array.getUsers(), [](Operation *user) {
           if (isa<kernel::ViewOp, memref::ReinterpretCastOp, memref::SubViewOp>(user))
             return needsNoView(user->getResult(0));
           return user->hasAttr(inlinedAttr) ||
                  isa<memref::LoadOp, memref::StoreOp, memref::DimOp,
                      memref::ExtractStridedMetadataOp, nest::StepOp, nest::AddOp>(user);
         });
}

} // namespace texc::fixed
