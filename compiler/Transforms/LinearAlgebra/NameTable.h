// The names that are in use in one function, and new ones.
#pragma once

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "llvm/ADT/StringSet.h"

namespace texc::la {

class NameTable {
public:
  explicit NameTable(mlir::func::FuncOp function);

  /// Whether it names an argument, a result or the variable of a loop.
  bool isOperand(llvm::StringRef name) const { return operands.contains(name); }
  /// Whether the array of this name is row-major, and so holds the transpose.
  bool isReversed(llvm::StringRef name) const { return reversed.contains(name); }

  /// `letter` and a number.
  std::string takeNumbered(char letter);
  /// Each of `letters`, with one number after all if they are not free as they stand.
  llvm::SmallVector<std::string> takeTogether(llvm::StringRef letters);
  /// The name for the value that the operand `name` had before it was assigned.
  std::string nameOldValue(llvm::StringRef name);

private:
  void addOperand(llvm::StringRef name, bool isReversed);
  llvm::SmallVector<std::string> take(llvm::StringRef letters, unsigned &number);

  llvm::StringSet<> operands;
  llvm::StringSet<> reversed;
  llvm::StringSet<> taken;
  /// By their letters, the numbers to try next.
  llvm::StringMap<unsigned> numbered;
  llvm::StringMap<unsigned> together;
};

} // namespace texc::la
