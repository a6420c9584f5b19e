// The CPU target: C++ that calls the runtime.
#pragma once

#include "compiler/Target/Target.h"

namespace texc::cpu {

const Target &getTarget();

} // namespace texc::cpu
