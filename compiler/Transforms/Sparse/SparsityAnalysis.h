// Which values of a function are sparse, and how many entries they are expected to have.
#pragma once

#include "compiler/Planning/Kernels/Sparse/CostModel.h"
#include "compiler/Transforms/Sparse/Multilinear.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace texc::sparse {

/// A snapshot: it does not know values made afterwards.
class SparsityAnalysis {
public:
  explicit SparsityAnalysis(mlir::func::FuncOp function);

  const analysis::ExtentAnalysis extents;

  std::optional<Sparsity> getSparsity(mlir::Value value) const;
  bool isSparse(mlir::Value value) const { return sparsities.contains(value); }
  /// Whether `value` is a diagonal matrix by construction. Beside a sparse one it counts as sparse.
  bool isDiagonal(mlir::Value value) const { return diagonals.contains(value); }

  /// The sparsity of a tensor shaped like `value` whose modes are all sparse.
  Sparsity withEntries(mlir::Value value, double entries) const;
  Sparsity ofDiagonal(mlir::Value value) const;
  /// About the memory of a tensor shaped like `value`.
  double getBytes(mlir::Value value, const Sparsity &sparsity) const;

private:
  void visit(mlir::Operation *op);
  /// A matrix of zeros becomes sparse, with the blocks that it has, if `update` adds a sparse one.
  void startSparseBlocks(algebra::UpdateOp update);
  bool makesDiagonal(mlir::Operation *op) const;
  std::optional<Sparsity> infer(mlir::Operation *op) const;
  std::optional<Sparsity> inferSum(mlir::Operation *op) const;
  std::optional<Sparsity> getOperandSparsity(mlir::Value value) const;
  /// The values that it stores, with those of its dense modes.
  double countValues(mlir::Value value) const;

  llvm::DenseMap<mlir::Value, Sparsity> sparsities;
  llvm::DenseSet<mlir::Value> diagonals;
};

/// `value` as a sparse tensor. A diagonal matrix is multiplied by a sparse identity, and so is
/// never stored whole. `isDiagonal` says so of one that the analysis does not know.
mlir::Value makeSparse(mlir::ImplicitLocOpBuilder &builder, mlir::Value value,
                       const SparsityAnalysis &analysis, bool isDiagonal = false);

/// The format that the type of an argument or result declares, if any.
std::optional<Format> getDeclaredFormat(mlir::Type type);

/// Whether any argument or result of `function` is sparse, or any value is made so.
bool hasSparseOperands(mlir::func::FuncOp function);

/// For the kernel that gives `value`.
Setting getSetting(mlir::Value value, const planning::Machine &machine);

} // namespace texc::sparse
