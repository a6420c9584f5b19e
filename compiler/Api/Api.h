// texc as a library: compile, plan, build and call. docs/library.md is its manual.
//
// Nothing here prints, ends the process or handles a signal. A fault of the program or of its data
// is thrown as a `SourceError`, and any other as a `texc::Error`.
#pragma once

#include "compiler/Api/Adapt.h"
#include "compiler/Api/Call.h"
#include "compiler/Api/Decomposition.h"
#include "compiler/Api/Executable.h"
#include "compiler/Api/Operands/Bind.h"
#include "compiler/Api/Program.h"
