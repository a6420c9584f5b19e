// Writes the part of a plan that reads sparse operands, as one einsum for each nest.
#pragma once

#include "compiler/Transforms/LinearAlgebra/AlgebraWriter.h"
#include "compiler/Transforms/Sparse/Slice.h"

namespace texc::sparse {

/// Replaces `roots`, which are among the results of `program` and in their order, but erases no op.
/// Each stays as sparse or dense as `analysis` says it is. What is dense is
/// left as it was written, or else unordered.
void writeNests(la::Program &program, const la::Plan &plan,
                llvm::ArrayRef<la::Program::Result> roots, const Slice &slice,
                const SparsityAnalysis &analysis);

} // namespace texc::sparse
