// The commands of `texc`. Each declares its options to `line`, parses it, and throws to fail.
// A new one is a file in this folder, a line here and a row in Driver.cpp.
#pragma once

#include "compiler/Driver/Options/CompileOptions.h"

namespace texc::driver {

void compile(CommandLine &line);
void run(CommandLine &line);
void explain(CommandLine &line);
void check(CommandLine &line);
void bench(CommandLine &line);
void tune(CommandLine &line);
void cp(CommandLine &line);
void tucker(CommandLine &line);
void tensorStats(CommandLine &line);
void tensorConvert(CommandLine &line);
void tensorReorder(CommandLine &line);

} // namespace texc::driver
