// What slices and block matrices inherit from the matrices that they are made of.
#pragma once

#include "compiler/Analysis/Expressions.h"

namespace texc::analysis {

/// Whether `slice` takes the same rows as columns.
bool isPrincipal(algebra::SliceOp slice, const ExtentAnalysis &extents);

/// `reader` has read the ops before it.
la::Facts inferFacts(algebra::SliceOp slice, ExpressionReader &reader);
la::Facts inferFacts(algebra::BlocksOp blocks, ExpressionReader &reader);

} // namespace texc::analysis
