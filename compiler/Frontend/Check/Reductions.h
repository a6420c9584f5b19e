// Sums, maxima and the like, over some dimensions of a value or over all.
#pragma once

#include "compiler/Frontend/Check/MatrixAlgebra.h"

namespace texc::frontend {

/// `function` is one of `ast::reductionNames`. The result has the dimensions that are `kept`, which
/// ascend.
Value reduce(MatrixAlgebra &algebra, llvm::StringRef function, Value array,
             llvm::ArrayRef<int64_t> kept, SMRange range);

/// The element that changes nothing in such a reduction, other than a mean.
double getNeutralElement(llvm::StringRef function);

/// `value` where its magnitude is finite, and with `mustBePositive` not 0, and elsewhere
/// `otherwise`.
Value replaceExtremes(MatrixAlgebra &algebra, Value value, bool mustBePositive, double otherwise);

} // namespace texc::frontend
