// Matrices whose rows or columns are numbered by several indices: unfoldings, and Kronecker and
// Khatri-Rao products. Each stays a tensor for as long as it can, so that a product with it becomes
// one einsum of its factors and the matrix is never formed.
#pragma once

#include "compiler/Frontend/Check/MatrixAlgebra.h"

namespace texc::frontend {

/// Indices by number.
using Subscripts = std::vector<size_t>;

/// Builds one einsum. A factor that is itself a product, and larger than its factors, is replaced
/// by those.
class Contraction {
public:
  struct Factor {
    const Node *node;
    Subscripts subscripts;
  };

  /// `opensSums` extends that to the products that sum over an index.
  Contraction(MatrixAlgebra &algebra, SMRange range, bool opensSums = false)
      : algebra(algebra), range(range), opensSums(opensSums) {}

  Subscripts addIndices(llvm::ArrayRef<Extent> more);
  /// `tensor` has an index for each of its extents.
  void multiply(Value tensor, const Subscripts &subscripts);
  /// Sums over the indices that `result` lacks.
  Value finish(const Subscripts &result);

  llvm::ArrayRef<Factor> getFactors() const { return factors; }
  llvm::ArrayRef<Extent> getExtents() const { return extents; }

private:
  bool opens(const Node &node) const;
  void takeGramMatrices(const Subscripts &result);

  MatrixAlgebra &algebra;
  SMRange range;
  bool opensSums;
  std::vector<Extent> extents;
  std::vector<Factor> factors;
};

/// Any matrix or vector as a tensor. In each group the first index runs fastest.
struct Unfolding {
  /// With the indices of the rows, and then those of the columns.
  Value tensor;
  std::vector<Extent> rows;
  std::vector<Extent> columns;
};

Unfolding asUnfolding(MatrixAlgebra &algebra, Value matrix);

/// The matrix whose rows are numbered by the first `rowIndices` indices of `tensor`.
Value unfold(MatrixAlgebra &algebra, Value tensor, size_t rowIndices);

/// The result of an operation with an unfolding among its inputs, if that need not be formed for
/// it.
Value applyToUnfoldings(MatrixAlgebra &algebra, Node::Kind kind, const Shape &shape, SMRange range,
                        llvm::ArrayRef<Value> inputs);

/// i, j, ..., z, i1, j1, ...
std::string nameIndex(size_t number);

Subscripts concatenate(Subscripts first, const Subscripts &second);

} // namespace texc::frontend
