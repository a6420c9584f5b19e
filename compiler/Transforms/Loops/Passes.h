// The passes that take bufferized kernels to loops. Passes.td describes them.
#pragma once

#include "mlir/Pass/Pass.h"

namespace mlir {
class ModuleOp;
namespace func {
class FuncOp;
} // namespace func
} // namespace mlir

namespace texc::loops {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Loops/Passes.h.inc"

} // namespace texc::loops
