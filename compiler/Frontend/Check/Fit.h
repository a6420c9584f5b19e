// `fit(X, model)`, with the products in the model kept as their factors.
#pragma once

#include "compiler/Frontend/Check/MatrixAlgebra.h"

namespace texc::frontend {

/// 1 - |tensor - model| / |tensor|, for values whose shapes conform.
Value makeFit(MatrixAlgebra &algebra, Value tensor, Value model, SMRange range);

} // namespace texc::frontend
