// Systems whose matrix is a grid of blocks. The right side is split like the matrix's rows.
#pragma once

#include "compiler/Transforms/Parts/Grid.h"

namespace texc::parts {

/// Whether the blocks on the diagonal are square, and all those on one side of it are zero.
bool isBlockTriangular(const Grid &grid);

/// Always safe: it is substitution, whose steps are solves with the blocks on the diagonal.
Grid substitute(GridBuilder &b, const Grid &triangular, Grid right);

/// For 2 x 2 blocks, of which the first is SPD.
///
/// Guarded: the first block may be far worse conditioned than the whole matrix. After one step of
/// refinement, each equation's residual must be a few roundings of its terms, which no
/// factorization of the whole matrix would improve on.
Grid solveBySchurComplement(GridBuilder &b, const Grid &matrix, const Grid &right,
                            llvm::StringRef subject);

} // namespace texc::parts
