// What the indices of an equation run over.
#pragma once

#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

/// Makes each delta an element of an identity. Throws a `Refusal` unless every index runs over all
/// of each operand that has it, by the limits of its sum and by its `Index` declaration.
void settleExtents(ast::Assignment &assignment, Scope &scope);

} // namespace texc::frontend::latex
