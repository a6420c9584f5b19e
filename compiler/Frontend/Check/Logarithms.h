// Logarithms of determinants, which overflow long before their logarithms do.
#pragma once

#include "compiler/Frontend/Check/Evaluator.h"

namespace texc::frontend {

/// Leaves only the sign of each determinant that is a factor of `argument`, under any powers and
/// roots. Returns the logarithm of what it took out, or nothing if there was no determinant.
std::optional<Value> takeOutDeterminants(ast::Expression &argument, const Context &context);

} // namespace texc::frontend
