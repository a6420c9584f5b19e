// The passes for slices and block matrices. Passes.td describes them.
#pragma once

#include "mlir/Pass/Pass.h"

namespace mlir::func {
class FuncOp;
} // namespace mlir::func

namespace texc::parts {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Parts/Passes.h.inc"

} // namespace texc::parts
