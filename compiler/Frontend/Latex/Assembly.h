// From a document's comments and equations to one program.
#pragma once

#include "compiler/Frontend/Latex/Notations.h"
#include "compiler/Frontend/Latex/Selection.h"

namespace texc::frontend::latex {

/// Merges the statements of the comments and of the equations, in the order of the text but for
/// definitions, which move to before their first use.
ast::File assemble(const ast::File &comments, llvm::ArrayRef<Equation> equations, Scope &scope,
                   const Notations &notations, Diagnostics &diagnostics);

} // namespace texc::frontend::latex
