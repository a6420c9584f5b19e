// The cells of the environments that are set in rows and columns.
#pragma once

#include "compiler/Frontend/Latex/Atoms.h"

namespace texc::frontend::latex {

using Cells = std::vector<std::vector<Row>>;

/// Whether it is an `array`, a `bmatrix` or one of their kin.
bool isMatrix(const Atom &atom);

/// Without empty rows, and without the spaces around each cell.
Cells splitCells(const Atom &environment);

} // namespace texc::frontend::latex
