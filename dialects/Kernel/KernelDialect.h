// The kernel dialect, its attributes and its interfaces.
#pragma once

#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Dialect.h"
#include "mlir/IR/OpImplementation.h"

#include <string>
#include <vector>

#include "dialects/Kernel/Dialect.h.inc"
#include "dialects/Kernel/Enums.h.inc"

namespace texc::kernel {

/// Mark the arguments that a bufferized function writes. KernelBase.td gives their meanings.
inline constexpr llvm::StringLiteral outputAttr = "kernel.output";
inline constexpr llvm::StringLiteral updatedAttr = "kernel.updated";
/// On a kernel whose sparse result is an intermediate: the memory that it is expected to hold.
inline constexpr llvm::StringLiteral heldBytesAttr = "kernel.held_bytes";

/// The contents of an AccessAttr.
struct Access {
  Structure structure = Structure::General;
  bool diagonal = false;
  bool transposed = false;
  /// The bandwidths of band storage, before any transposition.
  int64_t lower = 0;
  int64_t upper = 0;

  bool isTriangle() const {
    return structure != Structure::General && structure != Structure::Band;
  }
  bool operator==(const Access &) const = default;
};

llvm::hash_code hash_value(const Access &access);

/// `trans diag lower`, or any part of that. The printer ends each word with a space.
mlir::ParseResult parseAccess(mlir::AsmParser &parser, Access &access);
void printAccess(mlir::AsmPrinter &printer, const Access &access);

/// The contents of a StepAttr.
struct Step {
  std::string formula = {};
  std::string name = {};
  double flops = 0;
  double seconds = 0;
  std::string reason = {};
  std::vector<std::string> derivation = {};
  std::vector<std::string> runnersUp = {};
};

/// Lets One-Shot Bufferize handle every kernel.
void registerBufferization(mlir::DialectRegistry &registry);

} // namespace texc::kernel

#define GET_ATTRDEF_CLASSES
#include "dialects/Kernel/Attrs.h.inc"
#define GET_TYPEDEF_CLASSES
#include "dialects/Kernel/Types.h.inc"

#include "dialects/Kernel/Interfaces.h.inc"
