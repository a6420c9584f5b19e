// Reads einsums as the planner's expressions.
#pragma once

#include "compiler/Analysis/Rounding.h"
#include "compiler/Planning/Network/Iterations.h"
#include "dialects/Algebra/AlgebraOps.h"

namespace texc::analysis {

class EinsumReader {
public:
  /// A nest of loops over sparse operands cannot divide, and so `keepsReciprocals` as factors.
  EinsumReader(la::Pool &pool, RoundingRules &rounding, bool keepsReciprocals)
      : pool(pool), rounding(rounding), keepsReciprocals(keepsReciprocals) {}

  /// `extents` has those of each input, and then those of the result.
  la::Expr read(algebra::EinsumOp einsum, la::Exprs inputs,
                llvm::ArrayRef<llvm::SmallVector<Extent>> extents, const la::Guesses &guesses);

private:
  /// Nested einsums as one product, and the iterations that they take as they are written.
  struct Nest {
    la::Expr product;
    la::Iterations written;
  };

  void divideElements(la::Network &network);
  la::Expr contract(algebra::EinsumOp einsum, const la::Network &network);
  la::Expr contractIfSafe(algebra::EinsumOp einsum, const la::Network &network,
                          const la::Guesses &guesses);

  la::Pool &pool;
  RoundingRules &rounding;
  bool keepsReciprocals;
  /// By the expression that an einsum was read as. Kept only where an extent is a guess.
  llvm::DenseMap<la::Expr, Nest> nests;
};

} // namespace texc::analysis
