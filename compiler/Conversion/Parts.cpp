#include "compiler/Conversion/Parts.h"

#include "dialects/Algebra/Parts.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Arith/Utils/Utils.h"
#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/MemRef/IR/MemRef.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"

using namespace mlir;
using arith::CmpIPredicate;

namespace texc::conversion {
namespace {

/// For each dimension of the whole array, as upstream's slices have them.
struct Region {
  SmallVector<OpFoldResult> offsets, sizes, steps;
};

Value toValue(ImplicitLocOpBuilder &b, OpFoldResult number) {
  return getValueOrCreateConstantIndexOp(b, b.getLoc(), number);
}

void assertWithin(ImplicitLocOpBuilder &b, StringRef label, Value first, Value count, int64_t step,
                  Value extent) {
  const auto index = [&](int64_t number) { return toValue(b, b.getIndexAttr(number)); };
  const auto compare = [&](CmpIPredicate predicate, Value left, Value right) -> Value {
    return arith::CmpIOp::create(b, predicate, left, right);
  };
  const Value zero = index(0);
  const Value further = arith::SubIOp::create(b, count, index(1));
  const Value last =
      arith::AddIOp::create(b, first, arith::MulIOp::create(b, further, index(step)));
  // Without a sign, what is negative is too large.
  Value holds = compare(CmpIPredicate::ult, first, extent);
  holds = arith::AndIOp::create(b, holds, compare(CmpIPredicate::ult, further, extent));
  holds = arith::AndIOp::create(b, holds, compare(CmpIPredicate::ult, last, extent));
  cf::AssertOp::create(b, arith::OrIOp::create(b, holds, compare(CmpIPredicate::eq, count, zero)),
                       ("texc: " + label + " is out of range").str());
}

template <class Op>
Region locate(ImplicitLocOpBuilder &b, Op op, ArrayRef<OpFoldResult> extents, ShapedType part) {
  Region region;
  for (const auto &[span, extent] : llvm::zip_equal(algebra::getSpans(op, part), extents)) {
    const auto &[offset, count, step] = span;
    region.offsets.push_back(offset);
    region.sizes.push_back(count);
    region.steps.push_back(b.getIndexAttr(std::max<int64_t>(step, 1)));
    assertWithin(b, op.getLabel(), offset, toValue(b, region.sizes.back()), step,
                 toValue(b, extent));
  }
  return region;
}

LogicalResult lowerCount(algebra::CountOp op, PatternRewriter &rewriter) {
  ImplicitLocOpBuilder b(op.getLoc(), rewriter);
  const Value value = op.getValue();
  const Value limit = arith::ConstantOp::create(b, b.getFloatAttr(value.getType(), 0x1p53));
  const Value isSmall =
      arith::CmpFOp::create(b, arith::CmpFPredicate::OLT, math::AbsFOp::create(b, value), limit);
  const Value isWhole =
      arith::CmpFOp::create(b, arith::CmpFPredicate::OEQ, math::FloorOp::create(b, value), value);
  cf::AssertOp::create(b, arith::AndIOp::create(b, isSmall, isWhole),
                       ("texc: " + op.getLabel() + " must be a whole number").str());
  rewriter.replaceOpWithNewOp<arith::IndexCastOp>(
      op, op.getType(), arith::FPToSIOp::create(b, b.getI64Type(), value));
  return success();
}

LogicalResult lowerRequire(algebra::RequireOp op, PatternRewriter &rewriter) {
  const Value holds = arith::CmpIOp::create(rewriter, op.getLoc(), CmpIPredicate::sle,
                                            op.getSmaller(), op.getLarger());
  rewriter.replaceOpWithNewOp<cf::AssertOp>(op, holds, ("texc: " + op.getMessage()).str());
  return success();
}

} // namespace

Value lowerPart(ImplicitLocOpBuilder &b, algebra::SliceOp op) {
  const auto [offsets, sizes, steps] =
      locate(b, op, tensor::getMixedSizes(b, b.getLoc(), op.getInput()), op.getType());
  return tensor::ExtractSliceOp::create(b, cast<RankedTensorType>(op.getType()), op.getInput(),
                                        offsets, sizes, steps);
}

Value lowerPart(ImplicitLocOpBuilder &b, algebra::UpdateOp op) {
  const auto [offsets, sizes, steps] =
      locate(b, op, tensor::getMixedSizes(b, b.getLoc(), op.getInput()), op.getPart().getType());
  return tensor::InsertSliceOp::create(b, op.getPart(), op.getInput(), offsets, sizes, steps);
}

Value lowerPart(ImplicitLocOpBuilder &b, kernel::ViewOp op) {
  auto source = memref::ExtractStridedMetadataOp::create(b, op.getViewSource());
  const Region region = locate(b, op, source.getConstifiedMixedSizes(), op.getType());
  const SmallVector<int64_t> known = op.getType().getStridesAndOffset().first;
  Value offset = source.getOffset();
  SmallVector<OpFoldResult> sizes;
  SmallVector<OpFoldResult> strides;
  for (auto [dimension, step, stride] : llvm::enumerate(op.getSteps(), source.getStrides())) {
    offset = arith::AddIOp::create(b, offset,
                                   arith::MulIOp::create(b, op.getOffsets()[dimension], stride));
    if (step == 0)
      continue;
    sizes.push_back(region.sizes[dimension]);
    if (const int64_t fixed = known[strides.size()]; ShapedType::isStatic(fixed))
      strides.push_back(b.getIndexAttr(fixed));
    else
      strides.push_back(
          arith::MulIOp::create(b, stride, toValue(b, region.steps[dimension])).getResult());
  }
  return memref::ReinterpretCastOp::create(b, op.getType(), source.getBaseBuffer(),
                                           OpFoldResult(offset), sizes, strides);
}

void populateSizeCheckPatterns(RewritePatternSet &patterns) {
  patterns.add(lowerCount);
  patterns.add(lowerRequire);
}

} // namespace texc::conversion
