#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"
#include "mlir/Dialect/Tensor/IR/Tensor.h"
#include "mlir/IR/DialectImplementation.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"

#include "dialects/Algebra/Dialect.cpp.inc"
#include "dialects/Algebra/Enums.cpp.inc"
#include "dialects/Algebra/Interfaces.cpp.inc"
#define GET_ATTRDEF_CLASSES
#include "dialects/Algebra/Attrs.cpp.inc"

using namespace mlir;

namespace texc::algebra {

void AlgebraDialect::initialize() {
  addAttributes<
#define GET_ATTRDEF_LIST
#include "dialects/Algebra/Attrs.cpp.inc"
      >();
  addOperations<
#define GET_OP_LIST
#include "dialects/Algebra/Ops.cpp.inc"
      >();
}

static LogicalResult verifySignatureAttribute(Operation *op, NamedAttribute attribute) {
  const StringRef name = attribute.getName();
  const Attribute value = attribute.getValue();
  const auto require = [&](bool holds, StringRef what) -> LogicalResult {
    if (holds)
      return success();
    return op->emitError() << name << " must be " << what;
  };
  if (name == nameAttr || name == descriptionAttr)
    return require(isa<StringAttr>(value), "a string");
  if (name == reversedAttr || name == inferredAttr)
    return require(isa<UnitAttr>(value), "a unit attribute");
  if (name == estimateAttr || name == nonzerosAttr)
    return require(isa<IntegerAttr>(value) && !cast<IntegerAttr>(value).getValue().isNegative(),
                   "a non-negative integer");
  if (name == fibersAttr)
    return require(isa<DenseI64ArrayAttr>(value), "an array of 64-bit integers");
  if (name == definiteModesAttr)
    return require(isa<DenseI64ArrayAttr>(value) && cast<DenseI64ArrayAttr>(value).size() == 2,
                   "an array of two 64-bit integers");
  if (name == extentsAttr)
    return require(isa<ArrayAttr>(value) &&
                       llvm::all_of(cast<ArrayAttr>(value), llvm::IsaPred<StringAttr>),
                   "an array of strings");
  return op->emitError() << "unknown attribute " << name;
}

LogicalResult AlgebraDialect::verifyRegionArgAttribute(Operation *op, unsigned, unsigned,
                                                       NamedAttribute attribute) {
  return verifySignatureAttribute(op, attribute);
}

LogicalResult AlgebraDialect::verifyRegionResultAttribute(Operation *op, unsigned, unsigned,
                                                          NamedAttribute attribute) {
  return verifySignatureAttribute(op, attribute);
}

LogicalResult PropertiesAttr::verify(function_ref<InFlightDiagnostic()> emitError, Property,
                                     std::optional<int64_t> lower, std::optional<int64_t> upper) {
  if (lower.value_or(0) < 0 || upper.value_or(0) < 0)
    return emitError() << "a bandwidth cannot be negative";
  return success();
}

MatrixShape getMatrixShape(Type type) {
  const auto shaped = dyn_cast<ShapedType>(type);
  const int64_t rank = shaped ? shaped.getRank() : 0;
  return {rank > 0 ? shaped.getDimSize(0) : 1, rank > 1 ? shaped.getDimSize(1) : 1};
}

RankedTensorType getMatrixType(MatrixShape shape, Type element) {
  if (shape.columns == 1)
    return RankedTensorType::get({shape.rows}, element);
  return RankedTensorType::get({shape.rows, shape.columns}, element);
}

} // namespace texc::algebra
