// The pass for factorizations that are values. Passes.td describes it.
#pragma once

#include "mlir/Pass/Pass.h"

namespace texc::factorizations {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Factorizations/Passes.h.inc"

} // namespace texc::factorizations
