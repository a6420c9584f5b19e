// What the brackets after a name hold, where that is no factor.
#pragma once

#include "compiler/Frontend/Latex/Atoms.h"
#include "compiler/Frontend/Latex/Scope.h"

namespace texc::frontend::latex {

enum class Application {
  None,
  Name,    ///< they only say what the name depends on
  Call,    ///< a function of the user's is to be applied to them
  Unknown, ///< the name has its value for other arguments
};

struct ApplicationPlace {
  bool isLeftSide;
  /// Whether the brackets could hold indices.
  bool fitsIndices;
};

/// `brackets` runs from the opening one to the closing one.
Application findApplication(const Atom &head, Row brackets, const Scope &scope,
                            ApplicationPlace place);

/// The function of a comment that `atom` names.
std::optional<std::string> findPlainFunction(const Atom &atom, const Scope &scope);

/// The name of a parameter as an operand, whether it is declared or not. Empty if `item` is no
/// name.
std::string nameParameter(Row item, const Scope &scope);

/// Whether `row` has a parameter that stands for something else.
bool mentionsVaried(Row row, const Scope &scope);

/// The letters under the sums of `row`, and the indices of its elements.
Names findIndexLetters(Row row, const Scope &scope);

} // namespace texc::frontend::latex
