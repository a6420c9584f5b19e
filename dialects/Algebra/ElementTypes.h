// The table of element types.
#pragma once

#include "mlir/IR/Types.h"

namespace texc::algebra {

/// For the code that has a case of its own for each.
enum class Element : std::uint8_t { F32, F64 };

struct ElementInfo {
  Element kind;
  /// In the IR, in `--dtype` and at the end of the runtime's C functions.
  llvm::StringRef name;
  llvm::StringRef cpp;
  /// Its real numbers are `float`s.
  bool isSingle;
  int bytes;
  double epsilon;
  /// The smallest normal number.
  double least;
  /// A power of two that brings any square that has overflowed or underflowed back into range, when
  /// the number is divided or multiplied by it first.
  double rescaling;
};

/// For a scalar type or the elements of a shaped one; null if the dialect has no such elements.
const ElementInfo *findElementInfo(mlir::Type type);

/// The same for a type that has been verified. Any other is a fatal error, never a default.
const ElementInfo &getElementInfo(mlir::Type type);

} // namespace texc::algebra
