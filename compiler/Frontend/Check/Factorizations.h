// The factorizations that yield several values.
#pragma once

#include "compiler/Frontend/Check/TensorFunctions.h"

namespace texc::frontend {

/// How many values `qr`, `eigh` or `svd` has; 0 for any other function.
size_t countFactors(llvm::StringRef function);

/// All of them; none after an error. Their signs are settled, so that they depend on no library.
std::vector<Value> factorize(MatrixAlgebra &algebra, const Call &call);

/// The largest singular value.
Value spectralNorm(MatrixAlgebra &algebra, Value matrix, SMRange range);

} // namespace texc::frontend
