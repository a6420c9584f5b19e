// The codes of characters, and the commands that turn tokens into characters.
#pragma once

#include "compiler/Frontend/Latex/Numbers.h"

namespace texc::frontend::latex {

void addCharacterCommands(Expander &expander);

Number findCategory(const Expander &expander, Number character);
void setCategory(Expander &expander, char character, Number category);

/// Returns whether something else comes next in place of `token`, because the document has changed
/// what that character means in mathematics.
bool followCharacter(Expander &expander, const Token &token);

} // namespace texc::frontend::latex
