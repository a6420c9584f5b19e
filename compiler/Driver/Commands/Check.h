// The part of `texc check` that other commands can run too.
#pragma once

#include "compiler/Driver/Options/CompileOptions.h"

namespace texc::driver {

/// With `--testing`, builds the program and checks it on well-conditioned data. Throws if it fails.
void testIfAsked(const Program &program, const CompileOptions &options);

} // namespace texc::driver
