// The values that the user gave, read but not yet fitted to their operands.
#pragma once

#include "compiler/Driver/Signature.h"

#include "llvm/ADT/ArrayRef.h"

namespace texc::driver {

struct Given {
  const Operand *operand;
  /// The number or the path.
  std::string text;
  std::variant<Array, SparseValue> value;
  /// False if the extents are only the largest indices in a file.
  bool statesExtents = true;
  /// For a .tns file, as in `SparseFile`.
  int base = 1;
  bool assumesBase = false;

  std::vector<Index> extents() const;
};

/// The text of each `NAME=VALUE`, by name. Throws for a name that is no input.
std::map<std::string, std::string> matchNames(const Signature &signature,
                                              llvm::ArrayRef<std::string> bindings);

/// Throws unless every input has a text.
void requireAll(const Signature &signature, const std::map<std::string, std::string> &texts);

/// Reads a number, a .npy file or a sparse file.
Given readGiven(const Operand &operand, const std::string &text, const TnsOptions &options);

} // namespace texc::driver
