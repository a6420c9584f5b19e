// Loops whose passes run side by side, one in each lane of a vector.
#pragma once

#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::fixed {

/// Marks `loop` if its passes can run so, and returns whether it has.
bool groupPasses(algebra::RepeatOp loop, int64_t limit);

/// Whether the ops that follow `view` write to it.
bool isWrittenInBlock(kernel::ViewOp view);

} // namespace texc::fixed
