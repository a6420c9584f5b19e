// The kernels that a GPU does not have, and what to tell a user who needs one.
#pragma once

#include "compiler/Planning/Machine.h"

namespace texc::cuda {

planning::KernelTable listKernels();

/// The message for a step, called `formula`, that needs one of the others.
std::string explainLack(planning::Kernel kernel, std::string_view formula);

} // namespace texc::cuda
