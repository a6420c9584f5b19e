// Writes expressions back as algebra ops.
#pragma once

#include "compiler/Planning/Search/Plan.h"
#include "compiler/Transforms/LinearAlgebra/Program.h"

namespace texc::la {

enum class Products : std::uint8_t { Variadic, Binary };

/// Replaces the program's ops with its expressions as they are, or as a plan without rewrites
/// computes them.
void writeAlgebra(Program &program, const Plan *plan = nullptr,
                  Products products = Products::Variadic);

} // namespace texc::la
