// How a program's operands appear as the arguments and results of its function.
#pragma once

#include "compiler/Frontend/Check/Operands.h"

namespace texc::frontend {

/// Returns the outputs among `symbols`.
void addResults(IrBuilder &builder, llvm::ArrayRef<const Symbol *> symbols);

/// Replaces the placeholders with arguments: `runtimeSizes`, and then the inputs among `symbols`.
/// No other placeholder may be in use.
void addArguments(IrBuilder &builder, llvm::ArrayRef<Extent> runtimeSizes,
                  llvm::ArrayRef<const Symbol *> symbols);

} // namespace texc::frontend
