// The sizes that a document names only as the limits of its sums.
#pragma once

#include "compiler/Frontend/Check/Arguments.h"
#include "compiler/Frontend/Latex/Document.h"
#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

/// Each name in an upper limit of a sum or a product, and the `n` of `I_n`. It has an array and a
/// mode if the limits say that the index runs over all of that, as in `\sum_{i=1}^n x_i`.
std::vector<NamedExtent> findSumLimits(llvm::ArrayRef<Passage> passages, const Scope &scope);

} // namespace texc::frontend::latex
