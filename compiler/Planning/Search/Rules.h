// Finds the ways to compute an expression.
//
// Each rule says which of the three kinds of docs/accuracy.md it is: always safe, guarded or never.
#pragma once

#include "compiler/Planning/Kernels/Sparse/Choice.h"
#include "compiler/Planning/Network/Pool.h"
#include "compiler/Planning/Search/Alternative.h"

#include "llvm/ADT/BitVector.h"
#include "llvm/ADT/SetVector.h"

namespace texc::la {

/// The terms of a longer sum are not regrouped in every combination.
inline constexpr std::size_t longestPermutedSum = 6;

class Rules {
public:
  Rules(Pool &pool, const Options &options, llvm::ArrayRef<Expr> roots);

  /// At least one alternative, in terms of simpler expressions.
  Alternatives essentialAlternatives(Expr expr);
  /// Further alternatives, which a search tries while its budget lasts.
  Alternatives optionalAlternatives(Expr expr);

private:
  // Rules.cpp
  bool isWritten(Expr expr) { return written.contains(pool.representative(expr)); }
  void addRewrite(Alternatives &alternatives, Expr from, Expr to, const char *rule,
                  llvm::ArrayRef<Expr> tests = {}) const;
  Alternatives contractionRewrites(Expr expr);
  void addMatrixRewrites(Alternatives &alternatives, Expr expr);
  Alternative costed(Alternative alternative, double elements, double efficiency = 1) const;

  // DirectRules.cpp
  Alternative direct(Expr expr);
  Alternative addition(Expr result, llvm::ArrayRef<Expr> terms);
  Alternative symmetricProduct(Expr left, Expr right, const char *rule);
  void addReductions(Alternatives &alternatives, Expr expr);

  // ChainRules.cpp
  void addProducts(Alternatives &alternatives, Expr result, Expr left, Expr right);
  void addSplits(Alternatives &alternatives, Expr chain);
  void addDistributions(Alternatives &alternatives, Expr chain);
  void addMiddleFactorizations(Alternatives &alternatives, Expr chain);
  /// Whether a sum or a bracket may be applied to an operand without being formed.
  bool isOperator(Expr sum);
  /// What an operator is applied to.
  Expr formOnce(Expr operand);
  /// `apply` gives `product` with a part of `sum` in the place of the whole.
  void distribute(Alternatives &alternatives, Expr product, Expr sum,
                  llvm::function_ref<Expr(Expr)> apply);

  // NetworkRules.cpp
  Alternatives networkAlternatives(Expr expr);
  Expr applyToUnfolding(Expr expr, const Indexed &matrix, const Indexed &tensor);
  Alternative contraction(Expr expr);
  Alternative orderWithinMemory(Expr expr, const Network &network);
  void addSplit(Alternatives &alternatives, Expr expr, const llvm::BitVector &subset);
  void addSplitsUpTo(Alternatives &alternatives, Expr expr, double iterations);
  void addOtherSplits(Alternatives &alternatives, Expr expr);
  void addNetworkDistributions(Alternatives &alternatives, Expr expr);
  void addFlattening(Alternatives &alternatives, Expr expr);

  // NetworkFactoring.cpp
  void addNetworkFactorings(Alternatives &alternatives, Expr sum);

  // SparseRules.cpp
  Alternatives sparseAlternatives(Expr expr);
  Alternatives sparseRewrites(Expr expr);
  double countStoredTerms(Expr sum);
  bool isSparseOperator(Expr product, const Network &applied);
  void addSparseDistribution(Alternatives &alternatives, Expr expr, std::size_t position);
  void addSampling(Alternatives &alternatives, Expr expr);

  // NestRules.cpp
  void addSteps(Alternatives &alternatives, Expr expr);
  void addStep(Alternatives &alternatives, Expr expr, const Network &step, bool fitsInMemory);
  bool fitsInMemory(Expr intermediate);
  sparse::Candidate chooseNest(Expr result, const Network &step);
  std::optional<sparse::Layout> findLayout(Expr expr);

  // InverseRules.cpp
  /// The inverse in `expr`'s chain to deal with first, if any needs a factorization.
  Expr unresolvedInverse(Expr expr) const;
  Alternative resolve(Expr chain, Expr inverse);
  void addOtherResolutions(Alternatives &alternatives, Expr chain, Expr inverse);
  void addFullRankInverse(Alternatives &alternatives, Expr chain, Expr pseudoinverse);
  Alternative factorLogdet(Expr logdet);
  Alternative factorDetSign(Expr sign);
  void addFactoredDeterminant(Alternatives &alternatives, Expr det);

  // KnownFactorRules.cpp
  /// The pseudoinverse of `matrix` from factors that the program asks for, or null.
  Expr findKnownPseudoinverse(Expr matrix);
  void addKnownInverse(Alternatives &alternatives, Expr chain, Expr inverse);
  void addKnownDeterminant(Alternatives &alternatives, Expr function);

  // UpdateRules.cpp
  void addWoodburyForms(Alternatives &alternatives, Expr chain, Expr inverse);
  void addSharedEigenvectors(Alternatives &alternatives, Expr chain, Expr inverse);
  void addDeterminantLemma(Alternatives &alternatives, Expr function);

  // SumRules.cpp
  void addFactorings(Alternatives &alternatives, Expr sum);
  void addSymmetricFactorings(Alternatives &alternatives, Expr sum);
  Exprs findKindredSums(Expr sum);
  void addCommonSums(Alternatives &alternatives, Expr sum);

  Pool &pool;
  Options options;
  /// The program's own expressions, as opposed to those that rules made. Only these sums are
  /// multiplied out, or factoring and multiplying out would feed each other without end.
  llvm::SetVector<Expr> written;
  /// The positions of the sums among the first `indexed` of those, by each term without its
  /// coefficient.
  llvm::DenseMap<Expr, llvm::SmallVector<std::size_t>> sumsByTerm;
  std::size_t indexed = 0;
  /// What `findLayout` has found.
  llvm::DenseMap<Expr, sparse::Layout> layouts;
};

/// `network` with each factor's diagonals taken first, and its sums over the indices that are its
/// alone. Null if there are none.
Expr reduceFactors(Pool &pool, const Network &network);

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
