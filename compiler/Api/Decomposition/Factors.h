// The factors of a model: those to start from, and their final order.
#pragma once

#include "compiler/Api/Operands/Signature.h"

namespace texc::api {

/// Uniformly in [0, 1), from a stream that depends on `seed` and `name` and not on the layout.
void fillRandomly(Array &array, std::uint64_t seed, const std::string &name);

/// Makes each column of `factor` orthogonal to those before it, unless it depends on them.
void orthogonalize(Array &factor);

/// Puts the components of a CP model in the order of their weights, largest first.
void sortComponents(std::size_t order, Arguments &arguments);

} // namespace texc::api
