// How an error at run time refers to a sparse matrix.
#pragma once

#include "mlir/IR/Value.h"

#include <string>

namespace texc::sparse {

/// The user's name for `matrix`, or else its formula, such as `A + s*I`.
std::string spellSubject(mlir::Value matrix);

} // namespace texc::sparse
