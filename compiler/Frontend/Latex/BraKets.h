// Matrix elements in Dirac's notation.
#pragma once

#include "compiler/Frontend/Latex/Atoms.h"
#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

/// Writes `\langle pq | \hat v | rs \rangle` as `v_{pqrs}`, and `\langle x | A | y \rangle` of
/// vectors as `\langle x, (A) y \rangle`.
Atoms rewriteBraKets(Row row, const Scope &scope);

} // namespace texc::frontend::latex
