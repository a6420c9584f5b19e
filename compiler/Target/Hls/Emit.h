// Prints a scheduled SpMV as a project for an HLS tool.
#pragma once

#include "compiler/Target/Target.h"

namespace texc::hls {

/// Prints a `func.func` that `texc-schedule-spmv` has finished with. Reports a diagnostic and
/// returns nothing if it is no such function, or `data` does not suit the kernel.
std::optional<ProjectFiles> emit(mlir::Operation *function, const ProjectData &data,
                                 const pipelines::Options &options);

} // namespace texc::hls
