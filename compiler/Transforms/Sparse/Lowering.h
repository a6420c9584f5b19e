// The state of `texc-lower-sparse`.
#pragma once

#include "compiler/Planning/Kernels/Sparse/Solves.h"
#include "compiler/Transforms/Sparse/Commentary.h"
#include "compiler/Transforms/Sparse/SparsityAnalysis.h"
#include "dialects/Algebra/AlgebraOps.h"
#include "dialects/Kernel/KernelOps.h"

#include "mlir/IR/IRMapping.h"

namespace texc::sparse {

/// Builds each kernel beside the ops that it replaces, and swaps them in at the end, so that the
/// analyses stay valid throughout. Values are those of the original function unless they are said
/// to be new.
class Lowering {
public:
  Lowering(mlir::func::FuncOp function, const planning::Machine &machine,
           std::optional<Ordering> ordering);

  llvm::LogicalResult run();

private:
  llvm::LogicalResult lower(mlir::Operation *op);
  void lowerSparse(algebra::SparseOp op);
  void lowerSum(algebra::SumOp sum);
  void lowerElementwise(algebra::ElementwiseOp op);
  void lowerReshape(algebra::ReshapeOp op);
  llvm::LogicalResult lowerKron(kernel::KronOp op);
  void deliver(mlir::OpOperand &result);
  void markIntermediates();

  // LowerFunctions.cpp
  void lowerNorm(algebra::NormOp op);
  void lowerColumnNorms(algebra::ColumnNormsOp op);
  void lowerLeadingVectors(algebra::LeadingVectorsOp op);
  void lowerFit(algebra::FitOp op);
  mlir::Value createEmpty(mlir::Value like);

  // LowerParts.cpp
  void lowerSlice(algebra::SliceOp op);
  void lowerTriangle(algebra::TriangleOp op);
  void lowerUpdate(algebra::UpdateOp op);

  // LowerSolves.cpp
  llvm::LogicalResult lowerFactor(kernel::SparseFactorOp op);
  void lowerSolve(kernel::SparseSolveOp op);
  kernel::StepAttr getDeterminantStep(mlir::Operation *op, llvm::StringRef function);
  FactoredMatrix describeFactors(mlir::Value factors) const;

  // LowerNests.cpp
  void lowerEinsum(algebra::EinsumOp einsum);
  void lowerQuotient(algebra::ElementwiseOp quotient);
  Multilinear readNest(algebra::EinsumOp einsum) const;
  std::vector<Candidate> rank(const Multilinear &op, Request request, mlir::Value result) const;
  /// Defines `result` as `op`, or as `base` + `op`.
  void defineNest(const Multilinear &op, llvm::ArrayRef<Candidate> candidates, mlir::Value result,
                  mlir::Value base = {});
  void preferWhatReadersWant(const Multilinear &op, std::vector<Candidate> &candidates,
                             mlir::Value result) const;
  void defineSparseNest(const Multilinear &op, mlir::Value result);
  /// A new value: the dense tensor `value`, which has the indices `from`, with the indices `to`.
  mlir::Value permute(mlir::Value value, const Indices &from, const Indices &to,
                      const Multilinear &op);

  /// A new value: the function of each entry of the sparse `input`, as the step that gives
  /// `result`.
  mlir::Value createMap(llvm::StringRef name, mlir::Value input, mlir::Value result,
                        llvm::function_ref<mlir::Value(mlir::Value)> compute);
  mlir::Value createOne(mlir::Value like);
  kernel::StepAttr getStep(mlir::Value result, const std::string &formula, double entries,
                           double flopsPerEntry, llvm::StringRef reason);
  kernel::SparseType getSparseType(mlir::Type type) const;
  bool isSparse(mlir::Value value) const { return sparsities.contains(value); }
  mlir::Value getNew(mlir::Value value) const { return replacements.lookupOrDefault(value); }
  void define(mlir::Value result, mlir::Value replacement, std::optional<Sparsity> sparsity = {});

  mlir::func::FuncOp function;
  const planning::Machine machine;
  const std::optional<Ordering> ordering;
  /// The memory of the sparse values, and of the copies chosen so far.
  double takenBytes = 0;
  const SparsityAnalysis analysis;
  Commentary commentary;
  mlir::ImplicitLocOpBuilder builder;
  bool needsWideIndices = false;
  llvm::DenseMap<mlir::Value, Sparsity> sparsities;
  mlir::IRMapping replacements;
  /// The transposed copies made so far.
  llvm::SmallVector<algebra::EinsumOp> permutations;
  llvm::SmallVector<mlir::Operation *> replaced;
};

} // namespace texc::sparse
