// The outputs of a document whose comments name none, and whose inputs a call supplies.
#pragma once

#include "compiler/Frontend/Latex/Selection.h"

namespace texc::frontend::latex {

/// Whether a compiled equation or a statement in a comment assigns an output.
bool hasOutput(llvm::ArrayRef<Equation> equations, const ast::File &comments, const Scope &scope);

/// Makes an output of each left side that is one name. The letters of its scripts are indices if
/// the right side has them as such, and else a part of the name.
void announceLeftSides(llvm::ArrayRef<Equation> equations, Scope &scope);

} // namespace texc::frontend::latex
