// Maps, reductions and general products, all read in index notation.
#pragma once

#include "compiler/Analysis/Extents.h"
#include "compiler/Analysis/Names.h"
#include "dialects/Kernel/KernelOps.h"

namespace texc::fusion {

using analysis::Extent;
using Indices = llvm::SmallVector<unsigned, 4>;

/// The index of a dimension whose extent is 1.
inline constexpr unsigned unitIndex = ~0U;

/// That of any kernel; empty if it has none.
kernel::Step getStep(mlir::Operation *op);

struct IndexedOperand {
  mlir::OpOperand *use = nullptr;
  /// One for each dimension.
  Indices indices;

  mlir::Value get() const { return use->get(); }
  bool has(unsigned index) const { return llvm::is_contained(indices, index); }
};

struct IndexedKernel {
  /// Nothing if `op` is no such kernel, or reads a triangle, a band or a diagonal.
  static std::optional<IndexedKernel> read(mlir::Operation *op,
                                           const analysis::ExtentAnalysis &analysis);

  /// The indices that the output lacks, in the order in which the inputs have them.
  Indices getReduced() const;
  /// The number of choices of the distinct ones among `indices`.
  double count(llvm::ArrayRef<unsigned> indices) const;
  double countTurns() const { return count(output.indices) * count(getReduced()); }
  /// The inputs, and then the output if that is an array.
  llvm::SmallVector<IndexedOperand, 4> getArrays() const;
  kernel::Step getStep() const { return fusion::getStep(op); }

  mlir::Operation *op = nullptr;
  /// By index.
  llvm::SmallVector<Extent, 4> extents = {};
  llvm::SmallVector<std::string, 4> names = {};
  llvm::SmallVector<IndexedOperand, 2> inputs = {};
  /// Without a use if the result is a scalar.
  IndexedOperand output = {};
  /// Of a product, which gives alpha times the sum plus beta times the output. They are 1 and 0 if
  /// they are null.
  mlir::OpOperand *alpha = nullptr;
  mlir::OpOperand *beta = nullptr;
};

/// What formulas call a value: by the user's name, or by that in the step that computes it.
analysis::UserName getShownName(mlir::Value value);

} // namespace texc::fusion
