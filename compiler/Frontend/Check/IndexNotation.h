// From an assignment in index notation to its value: the summation rule.
#pragma once

#include "compiler/Frontend/Check/Evaluator.h"
#include "compiler/Frontend/Check/IndexUses.h"

namespace texc::frontend {

/// The right side, with one dimension for each index of the left side. Infers the shapes of the
/// undeclared tensors that it reads. A `target` stands in for the shape of the operand that is
/// assigned.
Value evaluateWithIndices(const ast::Assignment &assignment, const Context &context,
                          const Shape *target = nullptr);
/// A `sum[...]` that leaves no index, and so is a scalar in either notation.
Value evaluateWholeSum(const ast::Expression &summation, const Context &context);

} // namespace texc::frontend
