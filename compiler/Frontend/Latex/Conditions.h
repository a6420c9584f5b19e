// The clauses beside an equation that limit when it holds.
#pragma once

#include "compiler/Frontend/Latex/Selection.h"

namespace texc::frontend::latex {

/// Gives each condition on indices to the equations on its line, or else to the one before it, and
/// returns the other clauses. Reports equations that are cases of one another.
std::vector<Equation> gatherConditions(std::vector<Equation> equations, const Scope &scope,
                                       Diagnostics &diagnostics);

} // namespace texc::frontend::latex
