// From a source file to a function in the algebra dialect.
#pragma once

#include "compiler/Diagnostics/Diagnostic.h"
#include "compiler/Frontend/Options.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"
#include "llvm/Support/SourceMgr.h"

namespace texc::frontend {

/// Translates the main buffer of `sources` to a module of one `func.func`, and loads the dialects
/// that it needs. Returns null if there are errors. They, and any warnings, go in `messages`.
/// `files` gets the names of the files that were read.
mlir::OwningOpRef<mlir::ModuleOp> translate(const llvm::SourceMgr &sources,
                                            mlir::MLIRContext &context, const Options &options,
                                            std::vector<Diagnostic> &messages,
                                            std::vector<std::string> *files = nullptr);

/// A program in plain syntax as LaTeX, from its spelling alone, so that its operands need no
/// shapes. Errors of syntax go in `messages`. It is empty after one, and for LaTeX, which cannot be
/// read without the shapes.
std::string sketch(const llvm::MemoryBuffer &buffer, std::vector<Diagnostic> &messages);

enum class Syntax { Plain, Latex };

/// The program that `translate` has accepted with these options, written out in full.
std::string reprint(const llvm::SourceMgr &sources, const Options &options, Syntax syntax);

} // namespace texc::frontend
