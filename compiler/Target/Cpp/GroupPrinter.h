// A loop whose passes run side by side, as texc/fixed/batch.hpp has it.
#pragma once

#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::cpp {

void printGroupedLoop(Printer &printer, algebra::RepeatOp loop,
                      llvm::function_ref<void()> printBody);

/// Declares the copy of a pass's own part.
void loadPartOfGroup(Printer &printer, kernel::ViewOp view);
/// Ends a block by writing back the copies that it has changed.
void storePartsOfGroup(Printer &printer, mlir::Block &block);

} // namespace texc::cpp
