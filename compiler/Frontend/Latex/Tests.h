// The tests of conditionals: those of TeX, and those on which the stand-ins for packages rest.
#pragma once

#include "compiler/Frontend/Latex/Lexer.h"

namespace texc::frontend::latex {

class Expander;

/// Whether `name` is certainly that of a conditional.
bool isKnownTest(llvm::StringRef name);

/// Takes what `command` tests from the input.
Answer carryOutTest(Expander &expander, const Token &command);

} // namespace texc::frontend::latex
