#include "dialects/Algebra/ElementTypes.h"

#include "mlir/IR/TypeUtilities.h"
#include "llvm/Support/FormatVariadic.h"

using namespace mlir;

namespace texc::algebra {

const ElementInfo *findElementInfo(Type type) {
  static constexpr ElementInfo f32{Element::F32, "f32",    "float", true, 4,
                                   0x1p-23,      0x1p-126, 0x1p80};
  static constexpr ElementInfo f64{Element::F64, "f64",     "double", false, 8,
                                   0x1p-52,      0x1p-1022, 0x1p600};
  const Type element = getElementTypeOrSelf(type);
  if (element.isF32())
    return &f32;
  if (element.isF64())
    return &f64;
  return nullptr;
}

const ElementInfo &getElementInfo(Type type) {
  if (const ElementInfo *info = findElementInfo(type))
    return *info;
  llvm::reportFatalInternalError(llvm::formatv("texc has no elements of the type {0}", type));
}

} // namespace texc::algebra
