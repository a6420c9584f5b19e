// The description of the target, as the IR carries it from pass to pass.
#pragma once

#include "compiler/Planning/Machine.h"

#include "mlir/IR/Operation.h"
#include "mlir/IR/TypeUtilities.h"

#include <optional>

namespace texc::analysis {

/// On a function or a module: the fields of `planning::Machine` that differ from its defaults, as
/// in `{threads = 8, vector_bytes = 64, kernels = ["gemm", "copy"]}`.
inline constexpr llvm::StringLiteral targetAttr = "texc.target";

/// What the options of a pass may change in the description. 0 changes nothing.
struct MachineOptions {
  int threads = 0;
  int vectorBytes = 0;
  std::int64_t memoryLimit = 0;
};

/// The description that is nearest around `op`. It warns of each field that it cannot read.
planning::Machine getMachine(mlir::Operation *op, const MachineOptions &options = {});
void setMachine(mlir::Operation *op, const planning::Machine &machine);

/// Sets a field that is a number, from a text such as `l2_bytes=1048576`. False if there is no such
/// field, or the number does not suit it.
bool setField(planning::Machine &machine, llvm::StringRef assignment);

/// The size of a scalar of `type`, or of one of its elements.
int getScalarBytes(mlir::Type type);

/// `machine` at work on the scalars of `type`.
inline planning::Machine forScalars(planning::Machine machine, mlir::Type type) {
  machine.scalarBytes = getScalarBytes(type);
  return machine;
}

/// Such as "kernel.gemm", and "gemm".
llvm::StringRef getOperationName(planning::Kernel kernel);
llvm::StringRef getMnemonic(planning::Kernel kernel);
std::optional<planning::Kernel> findKernel(llvm::StringRef mnemonic);

} // namespace texc::analysis
