// How an error at run time refers to a sparse matrix.
#pragma once

#include "mlir/IR/Value.h"

#include <string>

namespace texc::sparse {

/// The user's name for `matrix`, or else its formula, such as `A + s*I`.
std::string spellSubject(mlir::Value matrix);

/// `A_part` if `subject` is the name A, and otherwise `part`.
std::string nameAfter(llvm::StringRef subject, llvm::StringRef part);

} // namespace texc::sparse
