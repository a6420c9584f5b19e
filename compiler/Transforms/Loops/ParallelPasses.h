// Finds the loops of a program whose passes threads can share, such as those of a batch.
#pragma once

#include "dialects/Algebra/AlgebraOps.h"

namespace texc::loops {

/// Whether each pass writes only its own parts of arrays, and needs nothing of another.
bool hasIndependentPasses(algebra::RepeatOp loop);

/// Marks them `parallel`, in a bufferized function. Each thread has its own workspace for the
/// temporaries of a pass, so none is marked under a memory limit.
void markParallelLoops(mlir::Operation *function);

} // namespace texc::loops
