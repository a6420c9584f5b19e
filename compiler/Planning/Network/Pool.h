// Makes expressions, simplified and with their facts inferred.
#pragma once

#include "compiler/Planning/Network/Network.h"
#include "compiler/Planning/Sparsity/Product.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringSet.h"

#include <deque>
#include <map>
#include <unordered_map>

namespace texc::la {

struct Term {
  Expr coefficient;
  Expr body;
};

/// What becomes of a matrix that meets its inverse in a product.
enum class Inverses : std::uint8_t { Cancel, Stay };

/// Whether a product in index notation becomes a matrix expression where it can. That is ruled out
/// where every product is to stay an einsum, as under a forced strategy.
enum class MatrixForms : std::uint8_t { Recognise, Avoid };

/// Each function returns the normal form of its result: transposes and inverses are pushed inward,
/// and scalars are pulled out of products. A normal form is taken whatever the data, so each is
/// always safe, and says why. docs/accuracy.md has the three kinds of rewrite.
class Pool {
public:
  explicit Pool(MatrixForms matrixForms = MatrixForms::Recognise) : matrixForms(matrixForms) {}
  Pool(const Pool &) = delete;
  Pool &operator=(const Pool &) = delete;

  const MatrixForms matrixForms;

  Expr operand(std::int64_t identifier, Shape shape);
  Expr sparseOperand(std::int64_t identifier, Shape shape, sparse::Sparsity sparsity);
  Expr constant(double number);
  Expr identity(Shape shape);
  Expr zero(Shape shape);
  Expr transpose(Expr expr);
  Expr group(Expr expr);
  Expr bracket(Expr expr);
  /// What a Group or its transpose holds; anything else as it is.
  Expr ungroup(Expr expr);
  Expr pattern(Expr expr);

  Expr scale(Expr scalar, Expr expr);
  Expr scale(double number, Expr expr) { return scale(constant(number), expr); }
  /// The terms, added from left to right.
  Expr sum(llvm::ArrayRef<Expr> terms);
  /// Whether `term`, one of `terms`, has rounding errors of its own size before it is added: it
  /// sums over an index, or solves. Adding it earlier or later then loses no more than that.
  bool isRounded(Expr term, llvm::ArrayRef<Expr> terms);
  bool hasRoundedTerm(llvm::ArrayRef<Expr> terms);
  /// The coefficient of a scalar is its number.
  Term split(Expr expr);

  /// A scalar may stand anywhere among the factors.
  Expr product(llvm::ArrayRef<Expr> factors, Inverses inverses = Inverses::Cancel);
  /// The product of consecutive factors of a Product, which needs no simplifying.
  Expr subchain(llvm::ArrayRef<Expr> factors);
  /// Asserts that `expr` is non-singular.
  Expr inverse(Expr expr);
  Expr pseudoinverse(Expr expr);

  /// A product in index notation. With one index in its result, it is a column.
  Expr contract(const Network &network);
  /// A flat product without scalars as a Network, even if it has a matrix form.
  Expr internNetwork(const Network &network);
  const Network &networkOf(Expr network) const { return networks[network->parameters[0]]; }
  /// Whether it is an array of ones, as a scalar in a sum is multiplied by.
  bool isOnes(Expr expr) const;
  Expr reshape(Expr expr, Shape shape);

  Expr trace(Expr expr);
  /// Asserts that `expr` is non-singular.
  Expr logdet(Expr expr);
  Expr detSign(Expr expr);
  Expr det(Expr expr);
  Expr expm(Expr expr);
  Expr sqrtm(Expr expr);
  Expr norm(Expr expr);
  Expr dot(Expr left, Expr right);
  Expr diagonal(Expr expr);
  Expr diagonalMatrix(Expr vector);
  Expr bandMatrix(Expr storage, Extent order, std::int64_t lower, std::int64_t upper);
  Expr elementwise(const Function &function, llvm::ArrayRef<Expr> operands);

  /// The expression exactly as given.
  Expr intern(Expression expression);

  void assume(Expr expr, const Facts &facts);
  /// Ends the user's program. What is inverted afterwards is a planner's idea, and not `inverted`.
  void endProgram() { isReadingProgram = false; }

  /// From now on each Network is a new expression, so that no plan keeps one for a later reader.
  void stopSharingNetworks() { sharesNetworks = false; }

  /// Null if the value is dense.
  const sparse::Sparsity *sparsityOf(Expr expr);
  /// The number of values that hold `expr`.
  double storageOf(Expr expr);
  /// How many times larger a product is than its factors together; 0 for anything else. A sparse
  /// contraction may fill in without bound, whatever the estimates say.
  double growthOf(Expr expr);
  /// `network` without its scalars, for the estimates of entries and loops. A diagonal matrix
  /// counts as sparse.
  sparse::Product measure(const Network &network);

  /// The one of `expr` and its transpose that stands for both.
  Expr representative(Expr expr);
  /// How many of the outer factors mirror each other: 2 for A B S B' A'.
  std::size_t mirroredFactors(llvm::ArrayRef<Expr> factors);

  Shape shapeOf(llvm::ArrayRef<Extent> extents);
  /// All the extents of a tensor, or those of a matrix that are not the fixed extent 1.
  llvm::SmallVector<Extent> modesOf(Shape shape) const;
  static bool isTensor(Expr expr);
  /// One extent for all values of several indices. `factorExtent` gives back those that it needs to
  /// be computed from.
  Extent multiplyExtents(llvm::ArrayRef<Extent> extents);
  llvm::SmallVector<Extent> factorExtent(Extent extent) const;

  /// A copy of `name` that lives as long as the pool.
  llvm::StringRef save(llvm::StringRef name);
  bool hasNames() const { return !savedNames.empty(); }
  /// Records the indices that the user first wrote on a matrix or vector, one for each mode.
  void nameModes(Expr expr, llvm::ArrayRef<llvm::StringRef> names);
  /// Records that `expr` is a factor in matrix notation, and so is to be shown without indices.
  void forgetNames(Expr expr);
  /// The user's index for the rows of `expr`, or else that of what it is made from. Empty in matrix
  /// notation.
  llvm::StringRef rowName(Expr expr);
  llvm::StringRef columnName(Expr expr) { return rowName(transpose(expr)); }
  llvm::SmallVector<llvm::StringRef> modeNames(Expr expr);
  /// Records how the user wrote a product of two matrices or vectors with indices.
  void setSpelling(Expr product, Network written);
  /// That, with the result's indices in the order of the modes of `product`; null if there is none.
  const Network *findSpelling(Expr product) const;

private:
  Expr contractFlat(Network network);
  Expr closeChain(const Chain &chain, std::size_t order);
  Expr arrange(const Network &network);
  Expr addNetwork(const Network &network);
  Extent internExtents(llvm::ArrayRef<Extent> extents, unsigned bit);

  Expr makeGroup(Expr expr, bool isBracket);
  Expr makeTranspose(Expr expr);
  Expr times(Expr left, Expr right);
  Expr innerProduct(llvm::ArrayRef<Expr> factors);
  Expr addPair(Expr left, Expr right);
  Expr internSum(Exprs terms);
  std::size_t cancellingFactors(llvm::ArrayRef<Expr> chain);
  void assumeInverted(Expr expr);

  bool readsSparse(const Expression &expression);
  std::optional<sparse::Sparsity> inferSparsity(Expr expr);
  Facts infer(const Expression &expression);
  Facts inferProduct(llvm::ArrayRef<Expr> factors);
  Facts inferSum(llvm::ArrayRef<Expr> terms);

  std::deque<Expression> expressions;
  std::unordered_multimap<std::size_t, Expr> byHash;
  bool isReadingProgram = true;
  bool sharesNetworks = true;

  std::unordered_map<Expr, std::optional<sparse::Sparsity>> sparsities;
  std::deque<Network> networks;
  /// By signature: the expression, and where each of its modes stands among the open indices.
  std::map<std::vector<unsigned>, std::pair<Expr, llvm::SmallVector<unsigned>>> contractions;
  /// The permutations and broadcasts.
  std::map<std::vector<std::int64_t>, Expr> arrangements;
  std::vector<llvm::SmallVector<Extent>> extentLists;
  llvm::StringSet<> savedNames;
  llvm::DenseMap<Expr, llvm::StringRef> rowNames;
  llvm::DenseMap<Expr, Network> spellings;
};

/// Whether a coefficient is a quotient, or a constant so large or small that it may stand for one.
bool divides(Expr coefficient);

/// Whether a factor only scales or moves the elements of its neighbours.
inline bool isMonomial(Expr factor) {
  return factor->facts.permutation || factor->isSquareDiagonal();
}

/// Whether a factor is applied by solving a system.
inline bool solves(Expr factor) {
  factor = withoutTranspose(factor);
  return (factor->kind == Kind::Inverse || factor->kind == Kind::Pseudoinverse) &&
         !factor->facts.isDiagonal();
}

/// Whether a matrix has only a diagonal, and so is sparse beside a sparse one.
inline bool isDiagonalMatrix(Expr expr) {
  return !expr->isScalar() && !expr->isVector() &&
         (expr->isSquareDiagonal() || expr->kind == Kind::Identity);
}

/// A value may be formed for the sake of accuracy if it is at most this many times what is stored
/// anyway.
inline constexpr double mostGrowth = 8;

/// Whether a product passes through a vector.
bool isOuterProduct(Expr expr);

} // namespace texc::la
