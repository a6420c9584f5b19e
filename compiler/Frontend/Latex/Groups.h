// Where TeX's groups begin and end: braces, mathematics, displays and the cells of tables.
#pragma once

#include "compiler/Frontend/Latex/Bindings.h"

namespace texc::frontend::latex {

class Expander;

void addGroupCommands(Expander &expander);

/// For each token that is yielded.
void followGroups(Expander &expander, const Token &token);

Group &enterGroup(Expander &expander, Group::Kind kind, const Token &start);

/// The innermost open group that `matches`, unless that is outside the display at hand.
Group *findGroup(Expander &expander, llvm::function_ref<bool(const Group &)> matches);

/// Leaves `group`, if there is one, and all within it.
void leaveGroup(Expander &expander, Group *group);

/// Makes `group`, which has just been entered, a display if one can stand here.
void startDisplay(Expander &expander, Group &group);

/// Why an equation at the place at hand may not be on the page.
const Doubt *findHiding(const Expander &expander);

} // namespace texc::frontend::latex
