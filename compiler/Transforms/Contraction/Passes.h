// The passes that take einsums to kernels. Passes.td describes them.
#pragma once

#include "compiler/Planning/Kernels/Contraction/Advisor.h"

#include "mlir/Pass/Pass.h"

namespace texc::contraction {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Contraction/Passes.h.inc"

/// A lowering in which `advisor` may overrule the cost model.
std::unique_ptr<mlir::Pass> createLowerContractionsPass(LowerContractionsPassOptions options,
                                                        planning::Advisor advisor);

} // namespace texc::contraction
