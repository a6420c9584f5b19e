// Symbols that stand for a part of an array: `x_i` for a row of `X`, `x_{k+1}`, `A_{1:k,:}`.
#pragma once

#include "compiler/Frontend/Latex/Positions.h"

namespace texc::frontend::latex {

/// One way to read such a symbol.
struct SliceReading {
  std::string array;
  Axis axis;
  /// From `makeSlice`.
  ast::Expression slice;
  /// Whether it is a row of a matrix that is to be a column vector.
  bool isTransposed;
};

struct Slices {
  /// With its accents and labels.
  std::string symbol;
  std::vector<SliceReading> readings;
  /// The end of the upper script, which `readOperations` accepts.
  Atoms operations;
  /// Whether a comment says that the symbol has parts.
  bool isDeclared;
  /// Whether its subscripts are only numbers and sizes, as labels often are.
  bool isNumbered;
};

/// `bound` has the indices of the left side and of the enclosing sums.
std::optional<Slices> findSlices(const Atom &atom, const Scope &scope, const Names &bound);

} // namespace texc::frontend::latex
