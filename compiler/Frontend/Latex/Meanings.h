// What each kind of formula may mean, given the shapes of its operands.
#pragma once

#include "compiler/Frontend/Latex/Formula.h"

namespace texc::frontend::latex {

struct Meaning {
  ast::Expression expression;
  /// Why it is not allowed, even if the plain syntax would take it.
  std::string objection{};
};

/// The candidates for `formula`, which is no `Either`, `Identity` or `Ones`. Their shapes may not
/// fit.
std::vector<Meaning> findMeanings(const Formula &formula, std::vector<ast::Expression> operands,
                                  llvm::ArrayRef<Shape> shapes, Scope &scope);

} // namespace texc::frontend::latex
