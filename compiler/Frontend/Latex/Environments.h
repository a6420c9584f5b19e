// `\begin` and `\end`.
#pragma once

#include "compiler/Frontend/Latex/Lexer.h"

namespace texc::frontend::latex {

class Expander;

void addEnvironmentCommands(Expander &expander);

/// For a `Begin`, an `End`, or a command, which may be one of those in the form `\equation`.
void followEnvironment(Expander &expander, const Token &token);

bool isDisplayEnvironment(llvm::StringRef name);

/// Whether `code` ends an environment whose text is not read as TeX.
bool endsVerbatim(llvm::ArrayRef<Token> code);

} // namespace texc::frontend::latex
