// Lets shapes settle what a formula means.
#pragma once

#include "compiler/Frontend/Latex/Formula.h"

namespace texc::frontend::latex {

/// The one reading of `formula` whose shapes fit, and that has the shape of the `target`, which is
/// the left side of `assignment`. Throws a `Refusal` that shows the readings if several do, or
/// none.
ast::Expression chooseReading(const Formula &formula, const ast::Assignment &assignment,
                              const std::optional<Shape> &target, Scope &scope);

} // namespace texc::frontend::latex
