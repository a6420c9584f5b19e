// The passes that describe the target, and hold a plan to it. Passes.td describes them.
#pragma once

#include "compiler/Planning/Kernels.h"

#include "mlir/Pass/Pass.h"

namespace texc::machine {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Machine/Passes.h.inc"

/// With a target's own messages, unless `explain` is null.
std::unique_ptr<mlir::Pass> createCheckKernelsPass(planning::ExplainLack explain);

} // namespace texc::machine
