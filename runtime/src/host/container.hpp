// The limits that control groups put on this process, as in a container or a batch job. Neither
// OpenMP nor sysconf knows of them.
#pragma once

#include <filesystem>
#include <limits>

namespace texc::host {

/// Infinite where there is none.
struct Limits {
  /// The quota of processor time, which may be a fraction.
  double processors = std::numeric_limits<double>::infinity();
  double bytes = std::numeric_limits<double>::infinity();
};

/// The tightest limits on the groups, of either version, of the process that this folder of /proc
/// describes, and on their ancestors. What cannot be read sets no limit.
Limits readLimits(const std::filesystem::path &process);

/// Those of this process, as they were when it first asked.
const Limits &limits();

} // namespace texc::host
