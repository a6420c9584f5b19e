// Which extents of a function's tensors are equal, and how large they are expected to be.
#pragma once

#include "compiler/Planning/Extent.h"

#include "mlir/IR/Builders.h"
#include "llvm/ADT/IntEqClasses.h"
#include "llvm/ADT/StringMap.h"

namespace texc::analysis {

using planning::Extent;

/// Whether `op` adds, subtracts or multiplies `index` values.
bool isSizeArithmetic(mlir::Operation *op);

/// Gives each dynamic extent in a function a symbol, shared by all extents that its ops force to
/// be equal. A snapshot: it does not know values made afterwards.
class ExtentAnalysis {
public:
  /// What a dynamic extent is planned for when no `algebra.estimate` reaches it.
  static constexpr int64_t defaultEstimate = 1000;

  explicit ExtentAnalysis(mlir::Operation *function);

  /// The extents of a tensor or memref; none for a scalar.
  llvm::SmallVector<Extent> getExtents(mlir::Value value) const;
  /// The product of their estimates.
  double estimateElements(mlir::Value value) const;
  /// The extent that an `index` value stands for.
  Extent getSize(mlir::Value size) const;

  /// The `index` value of a dynamic extent; null if only an array has it.
  mlir::Value findSize(const Extent &extent) const;
  /// The values of those among `extents` that are dynamic.
  llvm::SmallVector<mlir::Value> createSizes(mlir::OpBuilder &builder, mlir::Location location,
                                             llvm::ArrayRef<Extent> extents) const;
  /// A `tensor.empty` of the given extents.
  mlir::Value createEmpty(mlir::OpBuilder &builder, mlir::Location location,
                          llvm::ArrayRef<Extent> extents, mlir::Type element) const;

  static mlir::RankedTensorType getType(llvm::ArrayRef<Extent> extents, mlir::Type element);

private:
  /// A dimension of a shaped value, or an `index` value (with dimension 0).
  using Source = std::pair<mlir::Value, unsigned>;

  void add(mlir::Value value);
  void join(Source left, Source right);
  void joinAll(mlir::Value left, mlir::Value right);
  void joinSizes(mlir::Value value, mlir::ValueRange sizes);
  void visitArguments(mlir::Operation *function);
  void setEstimate(Source source, double estimate);
  void estimateResult(mlir::Operation *arithmetic);
  void visitIndexed(mlir::Operation *op);
  void visit(mlir::Operation *op);
  Extent getExtent(Source source) const;

  /// In program order, so the leader of a class dominates its members.
  llvm::SmallVector<Source> sources;
  llvm::DenseMap<Source, unsigned> numbers;
  llvm::IntEqClasses classes;
  llvm::DenseMap<unsigned, int64_t> estimates;
};

} // namespace texc::analysis
