#include "dialects/Nest/NestOps.h"

#include "dialects/Algebra/Scalars/Functions.h"

#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/TypeSwitch.h"

using namespace mlir;

namespace texc::nest {

static LogicalResult verifyBody(Operation *op, ArrayRef<Type> arguments) {
  Block &body = op->getRegion(0).front();
  if (!llvm::equal(body.getArgumentTypes(), arguments))
    return op->emitOpError("needs a body whose arguments are (") << arguments << ")";
  if (!isa<YieldOp>(body.back()) ||
      !llvm::equal(body.back().getOperandTypes(), op->getResultTypes()))
    return op->emitOpError("needs a body that ends in a nest.yield of its results");
  return success();
}

static LogicalResult verifyLevel(Operation *op, Value levels, uint64_t level) {
  const size_t count = getLayout(levels).getSparse().size();
  if (level >= count)
    return op->emitOpError("needs a level below ") << count;
  if (level == 0 && isa<OffsetsOp>(op))
    return op->emitOpError("needs a level that has another above it");
  return success();
}

static Type getBatchType(Value hicoo) {
  MLIRContext *context = hicoo.getContext();
  return LevelsType::get(context, kernel::LayoutAttr::get(context, kernel::SparseFormat::Coo,
                                                          getLayout(hicoo).getSparse(), {}));
}

} // namespace texc::nest

#include "dialects/Nest/Dialect.cpp.inc"
#include "dialects/Nest/Enums.cpp.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/Nest/Types.cpp.inc"
#define GET_OP_CLASSES
#include "dialects/Nest/Ops.cpp.inc"

namespace texc::nest {

void NestDialect::initialize() {
  addTypes<
#define GET_TYPEDEF_LIST
#include "dialects/Nest/Types.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "dialects/Nest/Ops.cpp.inc"
      >();
}

LogicalResult LocalOp::verify() {
  const MemRefType type = getType();
  if (!type.getLayout().isIdentity())
    return emitOpError("needs the identity layout");
  if (!getWidth())
    return type.hasStaticShape() ? success() : emitOpError("needs a static shape or a width");
  const auto width = dyn_cast<BlockArgument>(getWidth());
  if (!width || !isa<StripsOp>(width.getOwner()->getParentOp()) || width.getArgNumber() != 1 ||
      type.getRank() != 1 || type.hasStaticShape())
    return emitOpError("with a width must be a vector of the width of a strip");
  return success();
}

LogicalResult ApplyOp::verify() {
  const algebra::Function *function = algebra::findFunction(getFunction());
  if (!function || !function->isVectorised)
    return emitOpError("needs a function that the runtime has in vector instructions");
  if (function->arity != (getOthers() ? 2 : 1))
    return emitOpError("needs an array for each argument");
  return success();
}

LogicalResult AddOp::verify() {
  if (std::cmp_not_equal(getSubscripts().size(), getArray().getType().getRank()))
    return emitOpError("needs one subscript for each dimension");
  return success();
}

LogicalResult EmptyOp::verify() {
  if (std::cmp_not_equal(getSizes().size(), ShapedType(getType()).getNumDynamicDims()))
    return emitOpError("needs one size for each dynamic extent");
  if (!llvm::equal((*this)->getBlock()->back().getOperands(), (*this)->getResults()))
    return emitOpError("must be what its step yields");
  return success();
}

StringRef getName(Value value) {
  const auto named = dyn_cast<NameLoc>(value.getLoc());
  return named ? named.getName().getValue() : "";
}

void setName(Value value, const Twine &name) {
  value.setLoc(NameLoc::get(StringAttr::get(value.getContext(), name), value.getLoc()));
}

kernel::LayoutAttr getLayout(Value levels) {
  return cast<LevelsType>(levels.getType()).getLayout();
}

} // namespace texc::nest
