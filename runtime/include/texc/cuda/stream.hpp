// What the caller of a function for a GPU needs.
#pragma once

#include "texc/view.hpp"

#include <cuda_runtime_api.h>

namespace texc::cuda {

/// Waits for the work on `stream`. Throws a `Breakdown` for the first step that has failed since
/// the last wait, and an `Error` for any fault of the device.
void wait(cudaStream_t stream);

/// Waits, and frees the workspace and the libraries' handles that are kept for `stream`. No other
/// thread may be using it.
void release(cudaStream_t stream);

} // namespace texc::cuda
