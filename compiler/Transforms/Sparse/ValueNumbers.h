// Which values are the same formula, spelled more than once.
#pragma once

#include "mlir/IR/Dominance.h"

#include <map>

namespace texc::sparse {

class ValueNumbers {
public:
  explicit ValueNumbers(mlir::Operation *function);

  /// The result of `op`, which has just been made. If an op that came through here earlier gives
  /// the same value and is in reach, that one's result, and `op` is erased.
  mlir::Value share(mlir::Operation *op);

private:
  unsigned get(mlir::Value value);

  llvm::DenseMap<mlir::Value, unsigned> numbers;
  /// By the op's name, attributes and type, and the numbers of its operands.
  std::map<llvm::SmallVector<std::uintptr_t>, unsigned> formulas;
  unsigned count = 0;
  /// By number.
  llvm::DenseMap<unsigned, llvm::SmallVector<mlir::Value, 1>> made;
  mlir::DominanceInfo dominance;
};

} // namespace texc::sparse
