// Definitions, in TeX, of the commands of LaTeX and of packages that can be put in terms of others.
#pragma once

#include "llvm/ADT/StringRef.h"

namespace texc::frontend::latex {

/// Those that come with the installed package `file`. With no `file`, those that every document
/// has: LaTeX's own, and commands of packages that mean one thing whichever defines them.
llvm::StringRef getStandIns(llvm::StringRef file);

} // namespace texc::frontend::latex
