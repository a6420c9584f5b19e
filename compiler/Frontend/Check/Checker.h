// From an AST to a function in the algebra dialect.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Diagnostics.h"
#include "compiler/Frontend/Program.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/OwningOpRef.h"

namespace texc::frontend {

struct Checked {
  Program program;
  /// Null if there are errors.
  mlir::OwningOpRef<mlir::ModuleOp> module;
};

/// Resolves names, infers and checks shapes, makes every summation explicit, and states each
/// formula as it is written. `options` must name the function.
Checked check(const ast::File &file, const Options &options, Diagnostics &diagnostics,
              mlir::MLIRContext &context);

} // namespace texc::frontend
