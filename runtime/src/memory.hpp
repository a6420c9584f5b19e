// Refusing what cannot fit in this machine or container. A system that overcommits would grant the
// memory, and kill the process when it is used. Sizes are in floating point, which does not
// overflow.
#pragma once

#include <cstddef>
#include <string_view>

namespace texc::detail {

bool fitsMemory(double bytes);

/// Whether the process's limit on addresses, as from `ulimit -v`, leaves room for this much more.
bool fitsAddressSpace(std::size_t bytes);

/// Throws a `MemoryError`: "`what` needs 30 GB, but this machine has 16 GB".
[[noreturn]] void rejectSize(std::string_view what, double bytes);

} // namespace texc::detail
