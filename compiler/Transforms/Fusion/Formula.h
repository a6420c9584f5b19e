// The body of a `kernel.fused` as a formula, for `explain` and for comments.
#pragma once

#include "compiler/Analysis/Names.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::fusion {

/// Such as `D[i,j] = sum[k]((X[i,k] - X[j,k])^2)`.
std::string spellFormula(kernel::FusedOp op, const analysis::UserName &result);

} // namespace texc::fusion
