// Whether an output has the properties that the program asserts.
#pragma once

#include "compiler/Driver/Checking/Dense.h"
#include "compiler/Driver/Support/Library.h"

namespace texc::driver {

/// As `findVisibleViolation`, for all properties, definiteness and rank included, which take a
/// factorization.
std::optional<std::string> findFalseAssertion(const Operand &output,
                                              const literal::Dense<double> &value, double noise);

} // namespace texc::driver
