// From a display to its equations.
#pragma once

#include "compiler/Frontend/Latex/Atoms.h"

namespace texc::frontend::latex {

/// A relation with its sides, or a formula that has none. Its rows have no layout and no closing
/// punctuation left in them.
struct Clause {
  Atoms left{};
  /// Each relation of a chain `a = b = c`, and what follows it.
  struct Side {
    Atom relation;
    Atoms atoms{};
  };
  std::vector<Side> sides{};
  SMRange range{};
  /// The lines of the display on which it starts and ends.
  unsigned firstRow = 0;
  unsigned lastRow = 0;
  /// Whether it comes after a "where".
  bool isDefinition = false;

  /// All of it as one row.
  Atoms join() const {
    Atoms row = left;
    for (const Side &side : sides) {
      row.push_back(side.relation);
      llvm::append_range(row, side.atoms);
    }
    return row;
  }

  bool isEquation() const {
    return !left.empty() && !sides.empty() &&
           sides.front().relation.isOneOf({"=", "\\leftarrow", "+=", "-="});
  }
};

/// `environment` is the name of the display's own.
std::vector<Clause> splitDisplay(const Atoms &display, llvm::StringRef environment);

} // namespace texc::frontend::latex
