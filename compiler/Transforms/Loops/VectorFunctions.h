// Splits an elementwise loop at the functions that the runtime has in vector instructions.
#pragma once

#include "compiler/Transforms/Loops/NestBuilder.h"

namespace texc::loops {

/// `loop` is an innermost `scf.for` or `scf.parallel` of independent turns, each of which ends in
/// one store. It becomes a loop over runs that stay in the cache. In each, a function's arguments
/// go to a local array, on which `nest.apply` works.
void vectoriseFunctions(NestBuilder &b, mlir::Operation *loop);

} // namespace texc::loops
