// What the indices of an equation run over.
#pragma once

#include "compiler/Frontend/Latex/IndexRanges.h"

namespace texc::frontend::latex {

struct Settlement {
  /// How many of the indices run over a part of an operand only.
  size_t views = 0;
  Origins origins;
};

/// Makes each delta an element of an identity, and gives each index the part of each operand that
/// its limits say. Throws a `Refusal` if the extents do not
/// agree, or one of the `conditions` beside the equation leaves a part of its left side out.
Settlement settleExtents(ast::Assignment &assignment, llvm::ArrayRef<IndexRange> conditions,
                         Scope &scope);

} // namespace texc::frontend::latex
