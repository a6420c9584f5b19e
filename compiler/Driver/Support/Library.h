// The commands are clients of the library, and use its names as their own.
#pragma once

#include "compiler/Api/Operands/Signature.h"

namespace texc::driver {

using namespace api;
// The runtime has a `Band` too.
using api::Band;

} // namespace texc::driver
