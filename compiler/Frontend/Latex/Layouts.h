// Lets shapes and extents settle whether `x_i` is a row, a column or an element.
#pragma once

#include "compiler/Frontend/Latex/Formula.h"
#include "compiler/Frontend/Latex/IndexRanges.h"

namespace texc::frontend::latex {

struct Sides {
  /// With the target, and any indices of the left side.
  ast::Assignment assignment;
  /// The left side, if that is a part of the target.
  std::optional<Formula> part;
  /// Otherwise its shape, if that is known.
  std::optional<Shape> shape;
  Formula right;
  /// What the conditions beside the equation say of its indices.
  std::vector<IndexRange> conditions;
};

/// The assignment in its one reading, with its extents settled. Throws a `Refusal` if it has
/// several, or none.
ast::Assignment chooseLayout(const Sides &sides, Scope &scope);

} // namespace texc::frontend::latex
