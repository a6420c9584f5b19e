// The limits of a sum, and conditions such as `i = 1, \dots, n`.
#pragma once

#include "compiler/Frontend/Latex/Positions.h"

namespace texc::frontend::latex {

struct Limits {
  Position first{1};
  Position last = Position::of("end");
  /// Otherwise they start where the operands do.
  bool hasFirst = false;

  bool isOpen() const { return last == Position::of("end"); }
  /// Whether they count from 0 or 1 through all of `extent`.
  bool cover(const Extent &extent, const Scope &scope) const;
};

struct IndexRange {
  std::vector<ast::Name> indices;
  /// Of the indices that have any, as far as they are made of numbers and sizes.
  std::map<std::string, Limits> limits;
  /// Those that have another index or the variable of a loop, as `j < i` does.
  std::vector<ast::Expression> comparisons;
  /// Those on operands, such as `y_i = c`.
  std::vector<Atoms> conditions;
  SMRange range;
};

/// Reads `ij`, `i = 1` with `n` above, `i = 1, \dots, n`, `1 \le i < j \le n`, `i \in [n]`,
/// `i : y_i = c` and their like. `bound` has the indices that are in force. Throws a `Refusal`.
IndexRange readIndexRange(Row lower, Row upper, SMRange range, Scope &scope, const Names &bound);

/// The first and the last of `1, 2, \dots, n`, of `1:n` or of `n, \dots, 1`, and the step.
std::optional<std::pair<Limits, int>> readList(Row row, const Scope &scope, const Names &bound);

/// What a term counts as in a `sum` or a `prod` that leaves it out. Throws a `Refusal` for another.
ast::Expression getNeutral(llvm::StringRef reduction, SMRange range);

bool isComparison(const Atom &atom);
/// As the plain syntax does.
llvm::StringRef spellComparison(const Atom &atom);

} // namespace texc::frontend::latex
