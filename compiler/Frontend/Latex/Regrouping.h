// Which atoms of a row make one name.
#pragma once

#include "compiler/Frontend/Latex/Atoms.h"
#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

/// Makes one atom of each name: of `RSS`, `\Delta x` and `x(k+1)` if those are declared, and
/// several of `\mathrm{AB}` if that is not. On a left side, what can be one name is one.
Atoms regroupNames(Row row, const Scope &scope, bool isLeftSide = false);

} // namespace texc::frontend::latex
