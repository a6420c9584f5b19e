// Finds the ways to compute an expression.
//
// Each rule says which of the three kinds of docs/accuracy.md it is: always safe, guarded or never.
#pragma once

#include "compiler/Planning/LinearAlgebra/Pool.h"
#include "compiler/Planning/LinearAlgebra/Way.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

namespace texc::la {

/// The terms of a longer sum are not regrouped in every combination.
inline constexpr std::size_t longestPermutedSum = 6;

class Rules {
public:
  Rules(Pool &pool, const Options &options, llvm::ArrayRef<Expr> roots);

  /// At least one way, in terms of simpler expressions.
  Ways essentialWays(Expr expr);
  /// Further ways, which a search tries while its budget lasts.
  Ways optionalWays(Expr expr);

private:
  // Rules.cpp
  bool isWritten(Expr expr) { return written.contains(pool.representative(expr)); }
  void addRewrite(Ways &ways, Expr from, Expr to, const char *rule,
                  llvm::ArrayRef<Expr> tests = {}) const;
  Ways contractionRewrites(Expr expr);
  void addMatrixRewrites(Ways &ways, Expr expr);
  Way costed(Way way, double elements, double efficiency = 1) const;

  // DirectWays.cpp
  Way directWay(Expr expr);
  Way addition(Expr result, llvm::ArrayRef<Expr> terms);
  Way symmetricProduct(Expr left, Expr right, const char *rule);
  void addReductions(Ways &ways, Expr expr);

  // ChainRules.cpp
  void addProducts(Ways &ways, Expr result, Expr left, Expr right);
  void addSplits(Ways &ways, Expr chain);
  void addDistributions(Ways &ways, Expr chain);
  void addMiddleFactorizations(Ways &ways, Expr chain);
  bool isOperator(Expr sum);
  /// `apply` gives `product` with a part of `sum` in the place of the whole.
  void distribute(Ways &ways, Expr product, Expr sum, llvm::function_ref<Expr(Expr)> apply);

  // NetworkRules.cpp
  Ways networkWays(Expr expr);
  Way contraction(Expr expr);
  Way orderWithinMemory(Expr expr, const Network &network);
  void addSplit(Ways &ways, Expr expr, const llvm::BitVector &subset);
  void addSplitsUpTo(Ways &ways, Expr expr, double iterations);
  void addOtherSplits(Ways &ways, Expr expr);
  void addNetworkDistributions(Ways &ways, Expr expr);
  void addFlattening(Ways &ways, Expr expr);

  // NetworkFactoring.cpp
  void addNetworkFactorings(Ways &ways, Expr sum);

  // InverseRules.cpp
  /// The inverse in `expr`'s chain to deal with first, if any needs a factorization.
  Expr unresolvedInverse(Expr expr) const;
  Way resolve(Expr chain, Expr inverse);
  void addOtherResolutions(Ways &ways, Expr chain, Expr inverse);
  void addFullRankInverse(Ways &ways, Expr chain, Expr pseudoinverse);
  Way factorLogdet(Expr logdet);
  Way factorDetSign(Expr sign);

  // UpdateRules.cpp
  void addWoodburyForms(Ways &ways, Expr chain, Expr inverse);
  void addSharedEigenvectors(Ways &ways, Expr chain, Expr inverse);
  void addDeterminantLemma(Ways &ways, Expr function);

  // SumRules.cpp
  void addFactorings(Ways &ways, Expr sum);
  void addSymmetricFactorings(Ways &ways, Expr sum);
  Exprs findKindredSums(Expr sum);
  void addCommonSums(Ways &ways, Expr sum);

  Pool &pool;
  Options options;
  /// The program's own expressions, as opposed to those that rules made. Only these sums are
  /// multiplied out, or factoring and multiplying out would feed each other without end.
  llvm::SetVector<Expr> written;
  /// The positions of the sums among the first `indexed` of those, by each term without its
  /// coefficient.
  llvm::DenseMap<Expr, llvm::SmallVector<std::size_t>> sumsByTerm;
  std::size_t indexed = 0;
};

/// Whether the kernels for matrices do better with `factor` than a contraction would.
bool hasStructure(Expr factor);

/// Whether the product of `factors` is in essence an inverse.
bool isInverse(llvm::ArrayRef<Expr> factors);

/// C with `square` = C' C, or null if `square` is not known to have one. Unless it `isInverted`,
/// here or by the program, it may be singular, and pivoted Cholesky is used.
Expr squareRoot(Pool &pool, Expr square, bool isInverted = false);

/// `chain` by QR, if `inverse` is that of the normal equations of a least-squares problem,
/// perhaps weighted or regularised; otherwise null.
Expr solveByQr(Pool &pool, Expr chain, Expr inverse);

/// Q (a I + W) Q' for a I + Q W Q' with an orthogonal Q, or null.
Expr conjugateForm(Pool &pool, Expr sum);

} // namespace texc::la
