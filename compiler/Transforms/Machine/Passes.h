// The passes that describe the target, and hold a plan to it. Passes.td describes them.
#pragma once

#include "mlir/Pass/Pass.h"

namespace texc::machine {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Machine/Passes.h.inc"

} // namespace texc::machine
