// The condition of a loop in upstream's ops.
#pragma once

#include "mlir/IR/PatternMatch.h"

namespace texc::conversion {

/// Lowers `algebra.until` to comparisons, and to an assertion that no NaN decides them.
void populateConditionPatterns(mlir::RewritePatternSet &patterns);

} // namespace texc::conversion
