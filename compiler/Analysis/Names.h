// The user's names for values.
#pragma once

#include "mlir/IR/Value.h"
#include "llvm/ADT/StringSet.h"

#include <optional>
#include <string>

namespace texc::analysis {

struct UserName {
  std::string text;
  /// The value is the named operand with its dimensions reversed: row-major storage.
  bool reversed = false;
};

/// The name of the argument that `value` is, or of the first result that it is returned as, or
/// else that of the variable of a loop that holds it, or of the size that it gives as a number.
std::optional<UserName> getUserName(mlir::Value value);

/// The name of the `let` or assignment whose value it is, which the front end leaves as a
/// `NameLoc`. It serves only for comments and for naming temporaries. Empty if there is none.
llvm::StringRef getAssignedName(mlir::Value value);

/// Either of those, or else the name that `value` gets after ops that only restate it.
std::optional<UserName> getEventualName(mlir::Value value);

/// The names of the arguments and results of `function`, which no temporary may take.
llvm::StringSet<> getOperandNames(mlir::Operation *function);

/// Whether `name` is that of an argument of the function around `op`.
bool isArgumentName(mlir::Operation *op, llvm::StringRef name);

/// What a bufferized kernel's step calls one of its results; a step lists several with commas. The
/// new value of an operand, held in a temporary, is `A_new`. Empty if there is no name.
std::string getResultName(mlir::Operation *op, unsigned position);

} // namespace texc::analysis
