// What checking finds out about a program's text. What the program computes is in the IR.
#pragma once

#include "compiler/Frontend/Options.h"
#include "compiler/Frontend/Shape.h"

#include "llvm/Support/SMLoc.h"

#include <set>

namespace texc::frontend {

/// A named value, as it is declared or inferred.
struct Operand {
  std::string name;
  llvm::SMRange range;
  Shape shape{};
  /// The declared properties in words.
  std::vector<std::string> adjectives{};
  Layout layout = Layout::ColumnMajor;
  /// As `#algebra.storage` spells it; empty for a dense operand.
  std::string sparseFormat{};
  std::optional<int64_t> nonzeros{};
  bool isDeclared = false;
  /// Whether its value on entry is read.
  bool isInput = false;
};

struct Program {
  /// The inputs and outputs.
  std::vector<Operand> operands;
  /// The statements in plain syntax.
  std::vector<std::string> equations;
  /// The positions of the file's assignments that define sizes.
  std::set<size_t> sizeDefinitions;
  /// Where the calls end that apply a function to each element of an array.
  std::set<const char *> arrayCalls;
};

} // namespace texc::frontend
