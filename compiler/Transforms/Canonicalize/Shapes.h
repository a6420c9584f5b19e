// The extents of a function's tensors, kept up while patterns add to them.
#pragma once

#include "compiler/Analysis/Extents.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"

namespace texc::canonicalize {

using analysis::Extent;
using Extents = llvm::SmallVector<Extent, 4>;

/// A matrix as a tensor whose first indices number its rows, and the others its columns. In each
/// group the first index runs fastest. A vector has no index for its extent of 1.
struct Unfolding {
  mlir::Value tensor;
  Extents rows;
  Extents columns;
};

/// The most that the kernels take.
inline constexpr size_t mostModes = 32;

/// Whether the planner may well use `matrix` without forming it, which a reshape would prevent.
bool isUnformed(mlir::Value matrix);

class Shapes {
public:
  explicit Shapes(mlir::func::FuncOp function);

  /// Notes a value that a pattern has made, and returns it.
  mlir::Value add(mlir::Value value, llvm::ArrayRef<Extent> extents);

  /// None for a scalar.
  Extents getExtents(mlir::Value value) const;
  /// As the matrix ops read `value`.
  Extent getRows(mlir::Value value) const;
  Extent getColumns(mlir::Value value) const;
  double estimateElements(mlir::Value value) const;
  /// Whether it is a sparse argument, or is computed from one without `dense`.
  bool mayBeSparse(mlir::Value value) const;

  /// If `matrix` is a reshape that merges several indices into its rows or into its columns.
  std::optional<Unfolding> matchUnfolding(mlir::Value matrix) const;

  /// The values of those among `extents` that are dynamic.
  llvm::SmallVector<mlir::Value> createSizes(mlir::OpBuilder &builder, mlir::Location location,
                                             llvm::ArrayRef<Extent> extents) const {
    return analysis.createSizes(builder, location, extents);
  }

private:
  struct Entry {
    Extents extents;
    bool mayBeSparse;
  };

  /// A product of extents.
  struct Monomial {
    double coefficient = 1;
    /// Those of the run-time extents, sorted.
    llvm::SmallVector<unsigned, 4> symbols{};

    bool operator==(const Monomial &) const = default;
  };

  Monomial multiply(llvm::ArrayRef<Extent> extents) const;
  void addProduct(mlir::Operation *product);

  const analysis::ExtentAnalysis analysis;
  /// By tensor.
  llvm::DenseMap<mlir::Value, Entry> entries;
  /// By symbol, the run-time extents that are products of others.
  llvm::DenseMap<unsigned, Monomial> products;
};

} // namespace texc::canonicalize
