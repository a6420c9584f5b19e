// Tells the dynamic extents that the caller has estimated from those that are a guess.
#pragma once

#include "compiler/Analysis/Extents.h"

#include "mlir/IR/Diagnostics.h"
#include "mlir/Interfaces/FunctionInterfaces.h"

namespace texc::analysis {

/// On a tensor argument: the extent to plan for in each dimension, or 0 where there is none.
inline constexpr llvm::StringLiteral estimatesAttr = "texc.estimates";

class Estimates {
public:
  /// `extents` is the analysis of `root`.
  Estimates(mlir::Operation *root, const ExtentAnalysis &extents);

  /// Reports a `texc.estimates` that does not fit its argument.
  static mlir::LogicalResult verify(mlir::FunctionOpInterface function);

  bool isGuess(Extent extent) const { return !extent.isFixed() && !known.contains(extent.symbol); }
  /// `extent` with the caller's estimate, if there is one.
  Extent refine(Extent extent) const {
    return {known.lookup_or(extent.symbol, extent.estimate), extent.symbol};
  }

private:
  void addArgument(mlir::FunctionOpInterface function, mlir::BlockArgument argument,
                   const ExtentAnalysis &extents);

  /// By symbol.
  llvm::DenseMap<unsigned, int64_t> known;
};

} // namespace texc::analysis
