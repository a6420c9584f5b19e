// Reads ops as terms, up to the values that only a whole term can decide about.
#pragma once

#include "compiler/Transforms/Sparse/Terms.h"

namespace texc::sparse {

/// Where an operand stands. The default is a factor of a product.
struct Place {
  /// It is a term of the root: no tensor multiplies it, and none of its indices is summed.
  bool isAlone = false;
  /// No term stands before it.
  bool isFirst = false;
  /// A scalar that rounds multiplies it.
  bool isScaled = false;
};

/// Each term of `left` times each of `right`.
std::vector<Term> multiply(const std::vector<Term> &left, const std::vector<Term> &right);

class Reader {
public:
  /// Adds to `flat` the indices that it meets.
  Reader(mlir::Operation *root, const SparsityAnalysis &analysis, Divisions divisions, Terms &flat)
      : root(root), analysis(analysis), divisions(divisions), flat(flat) {}

  int addIndex(Extent extent);
  /// The terms of `value`, or one leaf. An operator, and a product that other ops read too, give a
  /// pending leaf unless they stand alone.
  std::vector<Term> read(mlir::Value value, const Indices &indices, Place place = {});
  /// The terms of the result of `op`.
  std::vector<Term> open(mlir::Operation *op, const Indices &indices, Place place = {});
  /// Gives `reciprocals` to the smallest leaf of each term.
  void divideSmallest(std::vector<Term> &terms, llvm::ArrayRef<mlir::Value> reciprocals) const;
  /// Whether so much has been opened that a deep expression might grow exponentially.
  bool isExhausted() const;

private:
  std::vector<Term> readDiagonal(mlir::Value value, const Indices &indices);
  std::vector<Term> readBracket(mlir::Operation *sum, const Indices &indices, Place place);
  std::vector<Term> readDividend(mlir::Value value, const Indices &indices, Place place);
  std::vector<Term> openProduct(mlir::Operation *op, const Indices &result, Place place);
  Indices rename(const Multilinear &op, const Indices &result);
  bool keepsDivision(mlir::Operation *op) const;
  bool isOnlyUsedHere(mlir::Operation *op) const;
  bool opensProduct(mlir::Operation *op, Place place) const;
  bool keepsAll() const;

  mlir::Operation *root;
  const SparsityAnalysis &analysis;
  const Divisions divisions;
  Terms &flat;
  size_t opened = 0;
};

} // namespace texc::sparse
