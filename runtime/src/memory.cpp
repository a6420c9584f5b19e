#include "memory.hpp"

#include "errors.hpp"
#include "host/container.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <sys/mman.h>
#include <unistd.h>

namespace texc::detail {
namespace {

double machineBytes() {
  static const double bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE);
  return bytes;
}

std::string describeLimit() {
  if (const double limit = host::limits().bytes; limit < machineBytes())
    return fmt::format("this machine has limited the process's container to {:.4g} GB",
                       limit / 1e9);
  return fmt::format("this machine has {:.4g} GB", machineBytes() / 1e9);
}

} // namespace

bool fitsMemory(double bytes) { return bytes <= std::min(machineBytes(), host::limits().bytes); }

bool fitsAddressSpace(std::size_t bytes) {
  void *trial = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

void rejectSize(std::string_view what, double bytes) {
  throw MemoryError(
      fmt::format("{} needs {:.4g} GB, but {}", what, bytes / 1e9,
                  fitsMemory(bytes) ? "the process cannot get that much" : describeLimit()));
}

} // namespace texc::detail
