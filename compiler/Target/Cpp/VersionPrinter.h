// Prints the ops that hold several plans: a guard as `try` and `catch`, a branch on sizes as `if`.
#pragma once

#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::cpp {

/// `printPlan` prints the statements of one plan.
void printVersions(Printer &printer, kernel::GuardOp guard,
                   llvm::function_ref<void(mlir::Block &)> printPlan);
void printVersions(Printer &printer, kernel::BySizeOp branch,
                   llvm::function_ref<void(mlir::Block &)> printPlan);

} // namespace texc::cpp
