// Prints a `repeat` as a `for`.
#pragma once

#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Algebra/AlgebraOps.h"

namespace texc::cpp {

/// The loop carries only scalars. `printBody` prints the statements of one pass.
void printLoop(Printer &printer, algebra::RepeatOp loop, llvm::function_ref<void()> printBody);

/// Whether `printLoop` prints `op`: a loop, or the `until` that ends it.
bool isPartOfLoop(mlir::Operation *op);

} // namespace texc::cpp
