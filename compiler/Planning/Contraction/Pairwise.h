// Breaks a program's products into contractions of two tensors.
#pragma once

#include "compiler/Planning/Contraction/Program.h"

namespace texc::planning {

/// The same results with the fewest flops that could be found: products are ordered, common factors
/// are pulled out of sums, and equal intermediates are computed once. No two terms of `program` may
/// sum over the same index.
///
/// Sharing and factoring are given up if the intermediates would take more than `memory` elements,
/// or if they could be far costlier at other values of a guessed extent. A product that has no
/// order within that is left whole.
TensorProgram makePairwise(const TensorProgram &program, double memory);

/// The flops of evaluating each term as it stands.
double countFlops(const TensorProgram &program);

} // namespace texc::planning
