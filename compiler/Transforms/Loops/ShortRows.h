// Loops over many short rows.
#pragma once

#include "dialects/Nest/NestOps.h"

namespace texc::loops {

/// Puts a `nest.by_rows` in each long loop of `step` whose turns run along short rows of matrices,
/// or are small products.
void keepRowsApart(nest::StepOp step);

} // namespace texc::loops
