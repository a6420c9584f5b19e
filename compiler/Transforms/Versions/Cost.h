// The work of a plan as a polynomial in the run-time sizes.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"

#include <map>
#include <vector>

namespace texc::versions {

/// A value, or an exponent, for each of a function's run-time sizes.
using Sizes = std::vector<double>;

/// The arguments that are run-time sizes.
llvm::SmallVector<mlir::BlockArgument> getSizeArguments(mlir::func::FuncOp function);

struct Polynomial {
  /// The coefficient of each list of exponents.
  std::map<Sizes, double> terms;

  double at(const Sizes &sizes) const;
};

/// The operations of the usual path of a planned function, or the elements that a step touches if
/// those are more. Each step keeps its planned cost at the estimates, and grows as its loops do.
Polynomial estimateWork(mlir::func::FuncOp function);

/// The elements of all operands, which no plan can take less time than.
Polynomial countOperandElements(mlir::func::FuncOp function);

} // namespace texc::versions
