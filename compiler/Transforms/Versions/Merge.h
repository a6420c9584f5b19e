// Joins several plans of one function. All are bufferized, and have the same arguments.
#pragma once

#include "compiler/Transforms/Versions/Cost.h"

namespace texc::versions {

/// Whether a plan has tests, and so needs a fallback.
bool isGuarded(mlir::func::FuncOp function);

/// The workspace that a guard needs for the old values of the arguments that `function` updates.
int64_t getBackupBytes(mlir::func::FuncOp function);

/// Puts the body of `function` in a guard, whose fallback is the body of `safe`. That starts from
/// the same inputs: those that the function updates are saved first.
void addFallback(mlir::func::FuncOp function, mlir::func::FuncOp safe);

/// The same with a fallback that only fails, with `message`.
void addRefusal(mlir::func::FuncOp function, llvm::StringRef message);

struct Version {
  mlir::func::FuncOp function;
  Polynomial work;
  /// The sizes that it was planned for, in words.
  std::string purpose;
};

/// Moves the bodies of all into a branch in the first.
void branchOnSizes(llvm::ArrayRef<Version> versions);

} // namespace texc::versions
