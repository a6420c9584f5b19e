// TeX's integers: constants, counters and `\numexpr`.
#pragma once

#include "compiler/Frontend/Latex/Macros.h"

namespace texc::frontend::latex {

class Expander;

using Number = Known<int64_t>;

void addNumberCommands(Expander &expander);

/// For `command`, which is blamed if it is unknown.
Number takeNumber(Expander &expander, const Token &command);

/// The same, after an optional `=`.
Number takeAssigned(Expander &expander, const Token &command);

/// Carries out the assignment that `command`, which means the register `macro`, starts.
void assignNumber(Expander &expander, const Token &command, const Macro &macro);

/// Numbers are bound to names that no command has. One that is not bound is `usual`.
Number findNumber(const Expander &expander, llvm::StringRef name, int64_t usual = 0);
void bindNumber(Expander &expander, llvm::StringRef name, Number number, bool isGlobal);

} // namespace texc::frontend::latex
