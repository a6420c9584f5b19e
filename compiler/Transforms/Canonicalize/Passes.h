// The pass that takes formulas as written to the forms that the planners expect. Passes.td
// describes it.
#pragma once

#include "mlir/Pass/Pass.h"

namespace mlir::func {
class FuncOp;
} // namespace mlir::func

namespace texc::canonicalize {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Canonicalize/Passes.h.inc"

} // namespace texc::canonicalize
