// What the indices of an equation run over.
#pragma once

#include "compiler/Frontend/Latex/IndexRanges.h"

namespace texc::frontend::latex {

/// Makes each delta an element of an identity, and gives each index the part of each operand that
/// its limits say. Returns how many indices that affects. Throws a `Refusal` if the extents do not
/// agree, or one of the `conditions` beside the equation leaves a part of its left side out.
size_t settleExtents(ast::Assignment &assignment, llvm::ArrayRef<IndexRange> conditions,
                     Scope &scope);

} // namespace texc::frontend::latex
