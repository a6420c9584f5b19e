// Times a generated function.
#pragma once

#include "compiler/Api/Executable.h"
#include "compiler/Driver/Support/Library.h"

namespace texc::driver {

struct Timing {
  double fastest = 0;
  double median = 0;
  /// What the warm-up spent on converting sparse inputs.
  double setup = 0;
  int samples = 0;
};

/// Takes `samples` measurements after a warm-up or, for 0, as many as fit in about a second and at
/// least three. Every call sees the same inputs: those that the function updates are restored, off
/// the clock.
Timing timeCalls(const Executable &executable, const Signature &signature, Arguments &arguments,
                 int samples = 0);

} // namespace texc::driver
