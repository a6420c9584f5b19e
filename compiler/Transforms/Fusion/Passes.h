// The passes that keep large intermediates out of main memory. Passes.td describes them.
#pragma once

#include "mlir/Pass/Pass.h"

namespace mlir::func {
class FuncOp;
} // namespace mlir::func

namespace texc::fusion {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Fusion/Passes.h.inc"

} // namespace texc::fusion
