// From a LaTeX document to the AST of the plain syntax.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Diagnostics.h"
#include "compiler/Frontend/Options.h"

namespace mlir {
class MLIRContext;
} // namespace mlir

namespace texc::frontend {

/// Parses the main file of `diagnostics`, which has `text`. Yields nothing after an error that
/// leaves no program to check. `options` may change sizes, and so what the shapes settle.
std::optional<ast::File> parseLatex(llvm::StringRef text, const Options &options,
                                    Diagnostics &diagnostics, mlir::MLIRContext &context);

} // namespace texc::frontend
