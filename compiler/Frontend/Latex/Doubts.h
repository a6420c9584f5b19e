// Equations in index notation that a reader of the page could take in two ways.
#pragma once

#include "compiler/Frontend/Latex/IndexRanges.h"

namespace texc::frontend::latex {

/// `x_i = x_{i-1} + 1` and `x_i = \sum_{j<i} x_j` may read the old values, or the new ones.
void refuseSweep(const ast::Assignment &assignment);

/// Where `n` is a size, `x_n y_n` may be the product of the last elements, or an inner product.
void refuseSizeAsIndex(const ast::Assignment &assignment, llvm::ArrayRef<IndexRange> conditions,
                       const Scope &scope);

} // namespace texc::frontend::latex
