// What the commands say on standard error.
#pragma once

#include "compiler/Diagnostics/Diagnostic.h"

namespace texc::driver {

void show(const Diagnostic &diagnostic);
void warn(std::string message);
void note(std::string message);

/// Tells the user if a call on this thread has run its safe plan, and why.
void noteFallback();

/// Ends a command whose errors have been shown.
struct Reported {};

} // namespace texc::driver
