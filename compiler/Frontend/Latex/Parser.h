// From the atoms of a right side to its structure.
#pragma once

#include "compiler/Frontend/Latex/Formula.h"
#include "compiler/Frontend/Latex/Notations.h"

namespace texc::frontend::latex {

/// What the left side says of the right.
struct Target {
  Names indices;
  /// Whether it is known to be a scalar or an element.
  bool isScalar;
};

/// Throws a `Refusal` for what it does not understand.
Formula parseFormula(Row row, const Target &target, Scope &scope, const Notations &notations);

} // namespace texc::frontend::latex
