// Makes an index with limits run over all of a view: `\sum_{i=2}^n x_{i-1}` reads `x[1:n-1][i]`.
#pragma once

#include "compiler/Frontend/Latex/IndexRanges.h"

namespace texc::frontend::latex {

/// A mode of an element or a slice that an index runs over.
struct Use {
  ast::Expression *element;
  size_t mode;
  Extent extent;
  /// The subscript, less the index.
  Position shift;
  /// The operand, if it has a name.
  std::string array;
  /// The position of the operand's first element on the page.
  int origin;

  bool isShifted() const { return shift != Position(); }
};

/// Those that no sum within `expression` hides. Throws a `Refusal` for a subscript that is more
/// than the index and a fixed shift.
std::vector<Use> findUses(ast::Expression &expression, const std::string &index, Scope &scope);

/// `body` may be the sum that binds the index. Throws a `Refusal` if a view lies outside its
/// operand.
void narrow(ast::Expression &body, const std::string &index, const Limits &limits, Scope &scope);

/// A place where it matters from what the index counts: it stands as a number, and not just beside
/// another index. Null if there is none.
const ast::Expression *findValue(const ast::Expression &body, const std::string &index);

/// Where the index stands as a number, lets it count from `first`.
void shiftValues(ast::Expression &body, const std::string &index, const Position &first);

} // namespace texc::frontend::latex
