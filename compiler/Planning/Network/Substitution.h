// Finds and replaces runs of factors in a product.
#pragma once

#include "compiler/Planning/Network/Pool.h"

namespace texc::la {

struct Substitution {
  Exprs pattern;
  Expr replacement;
};

/// Whether `pattern` or its transpose is part of `chain`.
bool occurs(Pool &pool, Expr chain, llvm::ArrayRef<Expr> pattern);

/// At each place in `chain`, applies the first substitution that fits, as given or transposed.
Expr substitute(Pool &pool, Expr chain, llvm::ArrayRef<Substitution> given);

} // namespace texc::la
