// The passes for small arrays of fixed sizes. Passes.td describes them.
#pragma once

#include "mlir/Pass/Pass.h"

namespace texc::fixed {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Fixed/Passes.h.inc"

} // namespace texc::fixed
