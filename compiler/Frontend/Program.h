// What checking finds out about a program's text. What the program computes is in the IR.
#pragma once

#include "compiler/Frontend/Ast.h"
#include "compiler/Frontend/Options.h"
#include "compiler/Frontend/Shape.h"

#include "llvm/Support/SMLoc.h"

#include <map>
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
  /// For a tensor of positive definite matrices: the modes of their rows and of their columns.
  std::optional<std::array<int64_t, 2>> definiteModes{};
  bool isDeclared = false;
  /// As in `ast::Declaration`.
  bool isImplied = false;
  /// Whether its value on entry is read.
  bool isInput = false;
};

/// The parts of a program that LaTeX must spell in another way for an array than for a scalar.
struct ArrayUses {
  using Place = std::pair<const char *, const char *>;

  static Place locate(const ast::Expression &part) {
    return {part.range.Start.getPointer(), part.range.End.getPointer()};
  }

  /// The calls that apply a function to each element of an array, with its shape.
  std::map<Place, Shape> calls;
  /// The scalars that are added to every element of a square matrix, with its order.
  std::map<Place, Extent> squareTerms;
};

struct Program {
  /// The inputs and outputs.
  std::vector<Operand> operands;
  /// The statements in plain syntax.
  std::vector<std::string> equations;
  /// The positions of the file's assignments that define sizes.
  std::set<size_t> sizeDefinitions;
  ArrayUses arrayUses;
};

} // namespace texc::frontend
