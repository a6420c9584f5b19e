// Lowers `algebra.repeat` to `scf`, for both of the ways out of texc's dialects.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace texc::conversion {

/// The loops fail where generated C++ throws: see `texc::Until`.
///
/// A loop that still carries tensors ends each pass with a `linalg.copy` into each, so that
/// One-Shot Bufferize can give the variable one buffer.
void populateRepeatPatterns(mlir::RewritePatternSet &patterns);

} // namespace texc::conversion
