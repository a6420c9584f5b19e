// An NVIDIA GPU, for which texc prints CUDA C++ that calls the library texc_cuda.
#pragma once

#include "compiler/Target/Target.h"

namespace texc::cuda {

const Target &getTarget();

} // namespace texc::cuda
