// Plans a function as often as it takes to be right for all data, and quick at all sizes.
#pragma once

#include "compiler/Pipelines/Options.h"

#include "mlir/Pass/PassManager.h"

namespace texc::pipelines {

/// Whether a plan may take the rewrites that need tests, and so a fallback.
enum class Guards : std::uint8_t { None, Allowed };

/// The passes that make one plan of a `func.func`. Pipelines.cpp has them.
void addPlanningPasses(mlir::OpPassManager &functions, const Options &options, Guards guards);

/// `texc-plan-versions`, on a module. It runs those passes on each function, and again on copies:
/// for a fallback if the plan has tests, and for other run-time sizes if they call for another
/// plan.
std::unique_ptr<mlir::Pass> createPlanVersionsPass(const Options &options);

} // namespace texc::pipelines
