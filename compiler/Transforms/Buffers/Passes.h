// The passes that decide where values are stored. Passes.td describes them.
#pragma once

#include "mlir/Pass/Pass.h"

namespace mlir {
class RewriterBase;
} // namespace mlir

namespace texc::buffers {

#define GEN_PASS_DECL
#define GEN_PASS_REGISTRATION
#include "compiler/Transforms/Buffers/Passes.h.inc"

/// The first op to use any of `views`, which are one part of an array in one block, if that op sets
/// all of the part without reading it; or else null.
mlir::Operation *findOverwriter(mlir::ValueRange views);

/// Whether a function has none of texc's ops and attributes. The passes leave it as it is.
bool isForeign(mlir::Operation *function);

/// Replaces a `kernel.extract` or `kernel.insert` on buffers with a view and a copy.
void copyThroughView(mlir::RewriterBase &rewriter, mlir::Operation *op);

/// The size of the workspace blocks on the usual path through a function's body, or through one
/// version of it, at the extents that it was planned for.
int64_t getWorkspaceBytes(mlir::Region &body);

} // namespace texc::buffers
