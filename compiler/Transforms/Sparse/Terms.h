// Flattens the ops around a sparse operand into a sum of products.
#pragma once

#include "compiler/Transforms/Sparse/SparsityAnalysis.h"

namespace texc::sparse {

/// On an einsum that is to be computed once for all its users.
inline constexpr llvm::StringLiteral sharedAttr = "algebra.shared";

struct Leaf {
  /// A diagonal matrix is read as the product of its diagonal and an identity of its shape. A
  /// pattern has a one for each entry of a sparse value. A partial result has no value yet.
  enum class Part { Whole, Diagonal, Identity, Pattern, Partial };

  mlir::Value value;
  Indices indices;
  Part part = Part::Whole;
  /// A position in `Terms::partials`.
  size_t partial = 0;
  /// Only while flattening: whether the other factors have yet to decide if it is opened.
  bool isPending = false;
  /// Only while flattening: the scalars that are to be applied to it before any other factor.
  llvm::SmallVector<mlir::Value, 1> reciprocals = {};
};

struct Term {
  llvm::SmallVector<mlir::Value> scalars = {};
  llvm::SmallVector<Leaf> leaves = {};
};

/// Added from the first to the last. Each term sums over the indices that `result` lacks.
struct Sum {
  Indices result;
  std::vector<Term> terms;
  /// Empty if it is dense.
  std::optional<Sparsity> sparsity = {};
};

/// The value of an op.
struct Terms {
  /// By index. A name is empty where the user has given none.
  std::vector<Extent> extents;
  std::vector<std::string> names;
  Sum whole;
  /// What is computed first, and then read as a leaf.
  std::vector<Sum> partials;

  std::optional<Sparsity> getSparsity(const Leaf &leaf, const SparsityAnalysis &analysis) const;
  /// The number of ways to choose values for `indices`.
  double size(const Indices &indices) const;
  /// Whether `term` sums over an index, and so has a rounding error of the order of its own size.
  bool sums(const Term &term, const Indices &result) const;
};

/// Whether a division stays where it is, or may join the other scalars of its term.
enum class Divisions : std::uint8_t { Stay, Merge };

/// `root` is multilinear, a sum, an `algebra.dense` or an `algebra.diagonal_matrix`. An operand is
/// opened up unless it has to be computed anyway, is better computed once, or would lose accuracy.
Terms flatten(mlir::Operation *root, const SparsityAnalysis &analysis, Divisions divisions);

} // namespace texc::sparse
