// Identities, ones and zeros.
#pragma once

#include "compiler/Frontend/Latex/Formula.h"

namespace texc::frontend::latex {

/// `I` in any font, `\vec I`, `\hat I` or `\mathrm{Id}`, unless that is an operand.
bool mayBeIdentity(const Atom &atom, const Scope &scope);

/// `I`, `I_n` or `I_{m \times n}`
Formula readIdentity(Atom atom, Scope &scope);

/// Ones, or zeros that have their sizes below them. Nothing for another atom.
std::optional<Formula> readConstant(const Atom &atom, Scope &scope);

} // namespace texc::frontend::latex
