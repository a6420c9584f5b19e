// The one form of a product: factors over indices.
//
// Whatever its notation, a product is flattened into a Network. A Pool then gives it its normal
// form, which is a matrix expression wherever there is one, so that every rule for matrices
// applies.
#pragma once

#include "compiler/Planning/Network/Expression.h"
#include "compiler/Planning/Network/Order.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringRef.h"

#include <optional>

namespace texc::la {

class Pool;
using planning::Index;
using planning::IndexList;

/// An expression with an index for each of its modes. A scalar has none, and a row or column one.
struct Indexed {
  Expr expr;
  IndexList indices = {};
};

/// The product of `factors`, summed over the indices that `result` lacks. An index that only the
/// result has is a broadcast.
struct Network {
  /// By index. The names are the user's, and may repeat or be empty.
  llvm::SmallVector<Extent, 8> extents = {};
  llvm::SmallVector<llvm::StringRef, 8> names = {};
  llvm::SmallVector<Indexed, 2> factors = {};
  IndexList result = {};

  Index addIndex(Extent extent, llvm::StringRef name = {});
  /// Another product over the same indices.
  Network with(llvm::ArrayRef<Indexed> others, IndexList kept) const;
  void rename(Index from, Index to);

  /// `indices` without those of the fixed extent 1, which no plan needs to know of.
  IndexList significant(llvm::ArrayRef<Index> indices) const;
  llvm::SmallVector<Extent> extentsOf(llvm::ArrayRef<Index> indices) const;
  /// The significant indices of `inside` that `outside` or the result has too.
  IndexList keptBy(llvm::ArrayRef<Indexed> inside, llvm::ArrayRef<Indexed> outside) const;

  /// All the factors at once, in their significant indices. Both refer to `extents`.
  planning::Contraction contraction() const;
  planning::Hypergraph hypergraph() const;

  bool sums() const { return !contraction().summed().empty(); }
  bool broadcasts() const;
  /// Whether it only reorders the modes of one factor.
  bool isPermutation() const;
  /// Whether one nest of loops over all the indices is a single pass over some tensor.
  bool isOnePass() const;
};

/// The indices of all `factors`, once each.
IndexList indicesOf(llvm::ArrayRef<Indexed> factors);

/// The same product, in which no factor is itself a product, a scaling, a transpose or a diagonal
/// matrix. A Group is never looked into. A diagonal matrix stays if the result has both its
/// indices.
Network flatten(Pool &pool, const Network &network);

/// `expr` as a flat product, with an index of the result for each of its modes.
Network flatten(Pool &pool, Expr expr);

/// If `factor` only reorders the modes of another expression, that one with its own indices.
std::optional<Indexed> lookThroughPermutation(const Pool &pool, const Indexed &factor);

/// The product of `factors` over the indices `kept`, as one factor that is formed first.
Indexed form(Pool &pool, const Network &network, llvm::ArrayRef<Indexed> factors,
             const IndexList &kept);

/// A product of matrices and vectors, in matrix notation.
struct Chain {
  /// From left to right, each transposed as it needs to be.
  Exprs factors;
  /// The chain ends at the index where it began, and so only its diagonal counts.
  bool isCycle = false;
};

/// Empty unless the factors of `network`, as they stand, line up along their indices. A vector on
/// the index between two of them is a diagonal matrix.
std::optional<Chain> findChain(Pool &pool, const Network &network);

/// What does not depend on the order of a product's factors, or on the names of its indices.
struct Signature {
  /// Products with equal keys are the same tensor, up to the order of its modes. The converse may
  /// fail only in a long product, or where one tensor is a factor many times.
  std::vector<unsigned> key;
  /// The indices that are not summed over, in an order that the key determines.
  IndexList open;
  /// There are two of those, and exchanging them gives the same product.
  bool isSymmetric = false;
};

Signature findSignature(const Network &network);

} // namespace texc::la
