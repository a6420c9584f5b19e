// New arrays for a function to write.
#pragma once

#include "python/native/NumPy.h"

#include <span>

namespace texc::python {

/// Its elements are undefined. `strides` count bytes, and leave no gaps.
///
/// NumPy's own arrays do not start on a cache line, so each store to them touches two. A
/// large one is also fresh from the system, whose zeroing can take as long as a contraction. So
/// these are aligned, and reuse the memory of the last few that were freed.
nb::object allocateResult(std::span<const npy_intp> extents, std::span<const npy_intp> strides,
                          int typeNumber, size_t bytes);

} // namespace texc::python
