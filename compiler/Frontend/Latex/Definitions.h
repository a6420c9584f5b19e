// The commands that define others.
#pragma once

#include "compiler/Frontend/Latex/Bindings.h"

namespace texc::frontend::latex {

class Expander;

void addDefinitionCommands(Expander &expander);

/// The command after `\def`, or in the braces after `\newcommand`.
Token takeDefinedName(Expander &expander);

/// Heeds a `\global` before the command at hand.
void define(Expander &expander, const Token &name, const Macro *macro);

/// A meaning that is what LaTeX makes of `token`.
const Macro *makeAlias(Bindings &bindings, Token token);

/// For `command`, which makes `name` a symbol or an accent from some font.
void declareInFont(Expander &expander, const Token &name, const Token &command);

/// Doubts all that `tokens` would define if they were read.
void doubtDefinitions(Expander &expander, llvm::ArrayRef<Token> tokens, const Doubt *doubt);

/// Whether the command called `name` defines the one after it.
bool isDefining(llvm::StringRef name);

} // namespace texc::frontend::latex
