// The bridge between a block's einsums and the planner's program.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Planning/Kernels/Contraction/Program.h"
#include "dialects/Algebra/AlgebraOps.h"

#include "llvm/ADT/SetVector.h"

namespace texc::contraction {

/// The blocks in `root` that hold an einsum.
llvm::SmallVector<mlir::Block *> findEinsumBlocks(mlir::Operation *root);

/// The einsums of a block, with the sums, scales and transposes of their results, as a program. A
/// pass builds new ops for its results, records them with `setValue`, and calls `commit`.
class BlockProgram {
public:
  explicit BlockProgram(mlir::Block &block);

  planning::TensorProgram program;
  analysis::ExtentAnalysis extents;

  /// The value of a given tensor, or the one last set; null if there is none.
  mlir::Value getValue(planning::TensorId tensor) const { return values.lookup(tensor); }
  void setValue(planning::TensorId tensor, mlir::Value value) { values[tensor] = value; }
  mlir::Value getScalar(unsigned scalar) const { return scalars[scalar]; }
  /// The value that `program.results[position]` stands for. Its replacement is built before it.
  mlir::Value getOriginal(unsigned position) const { return originals[position]; }

  mlir::Type getElementType() const;
  /// The elements that fit in `bytes`, of which 0 means no limit.
  double elementsIn(int64_t bytes) const;
  llvm::SmallVector<planning::Extent> getExtents(llvm::ArrayRef<planning::Index> indices) const;
  mlir::Value createCoefficient(mlir::OpBuilder &builder, mlir::Location location,
                                const planning::Coefficient &coefficient, mlir::Type element) const;

  /// Replaces the results by their new values and erases the old ops.
  void commit();

private:
  class Reader;

  llvm::DenseMap<planning::TensorId, mlir::Value> values;
  llvm::SmallVector<mlir::Value> scalars;
  llvm::SmallVector<mlir::Value> originals;
  /// The ops that the program stands for, in the order of the block.
  llvm::SetVector<mlir::Operation *> claimed;
};

} // namespace texc::contraction
