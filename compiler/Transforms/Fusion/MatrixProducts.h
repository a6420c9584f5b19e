// Changes to matrix products that let them work in blocks with their readers.
#pragma once

#include "compiler/Planning/Machine.h"

#include "mlir/IR/Operation.h"

namespace texc::fusion {

/// Computes both triangles of a thin `A*A'` that is too large for the cache and is only passed on
/// to maps and products. Kernels on one triangle can be neither fused nor tiled.
void widenGramMatrices(mlir::Operation *function, const planning::Machine &machine);

/// Has a product leave its result transposed, if its one reader is a `kernel.fused` whose other
/// matrices lie that way.
void alignProducts(mlir::Operation *function);

/// Replaces a `kernel.gett` of two matrices, on memrefs, by a GEMM. That starts sooner, and GETT's
/// gain is on operands that are not in the cache.
void preferGemm(mlir::Operation *op);

} // namespace texc::fusion
