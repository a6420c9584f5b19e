// What the printers of loop nests share.
#pragma once

#include "compiler/Target/Cpp/Printer.h"
#include "dialects/Nest/NestOps.h"

namespace texc::cpp {

/// Takes a name for `value`: the one that it has in the IR, or else `fallback`.
std::string takeName(Printer &printer, mlir::Value value, llvm::StringRef fallback);
/// The same, and binds `value` to it.
std::string bindName(Printer &printer, mlir::Value value, llvm::StringRef fallback);
/// Binds two values to the ends of a new `texc::Range`, and returns its declaration.
std::string bindRange(Printer &printer, mlir::Value begin, mlir::Value end);

/// The count of a loop as an argument, and then its work if the op before it gives that.
std::string spellCount(const Printer &printer, mlir::Operation *loop, mlir::Value count);

/// The ops of a block, but for its terminator.
void printStatements(Printer &printer, mlir::Block &block);

/// `head { ... }`, which returns what `body` yields. `head` runs in the lambda's scope of names,
/// and binds the block's arguments.
std::string spellLambda(Printer &printer, mlir::Block &body,
                        llvm::function_ref<std::string()> head);

/// Whether the printers can take `op`, which is part of a `nest.step`: they take only simple forms
/// of upstream's loops and views.
bool isPrintableInNest(mlir::Operation *op);

} // namespace texc::cpp
