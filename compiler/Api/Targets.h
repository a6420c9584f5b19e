// The targets that a program can be compiled for.
#pragma once

#include "compiler/Target/Target.h"

namespace texc::api {

/// The first is the default.
std::vector<const Target *> getTargets();

/// Throws if no target has this name.
const Target &findTarget(llvm::StringRef name);

} // namespace texc::api
