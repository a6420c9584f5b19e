// The options of the synthesizable kernel.
#pragma once

#include "compiler/Driver/Options/CompileOptions.h"

namespace texc::driver {

void addHlsOptions(CommandLine &line, CompileOptions &options);
/// Throws if the parsed options contradict each other.
void checkHlsOptions(const CompileOptions &options);

} // namespace texc::driver
