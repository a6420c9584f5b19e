// From `\sum`, repeated indices, deltas and permutation operators to the plain summation rule.
#pragma once

#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

/// Returns statements without any of `marks` that compute `assignment`, which is the last of them.
/// A sum becomes `sum[...]` unless the plain rule puts it in the same place.
std::vector<ast::Assignment> lowerSums(ast::Assignment assignment, Scope &scope);

} // namespace texc::frontend::latex
