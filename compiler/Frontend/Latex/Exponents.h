// Tells an exponent that is a formula from the indices, labels and operations of a superscript.
#pragma once

#include "compiler/Frontend/Latex/Scripts.h"

namespace texc::frontend::latex {

/// A symbol whose one superscript is an exponent.
struct Raised {
  /// With its subscripts.
  Atom base;
  Atoms exponent;
  /// Whether a `\circ` stood before the exponent.
  bool isOfElements;
  /// Whether the base is an `e` that is not declared.
  bool isExponential = false;
};

/// Of a name, if that has no other reading. `bound` has the indices that are in force.
std::optional<Raised> findExponentOfName(const Atom &name, const Scope &scope, const Names &bound);

/// Of a number, a fraction, a root or a closing bracket.
std::optional<Raised> findExponent(const Atom &atom, const Scope &scope, const Names &bound);

} // namespace texc::frontend::latex
