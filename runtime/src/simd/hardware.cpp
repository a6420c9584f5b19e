#include "simd/hardware.hpp"

#include <unistd.h>

namespace texc::simd {
namespace {

Caches detectCaches() {
  Caches sizes{.level1 = Index{32} << 10, .level2 = Index{512} << 10};
#ifdef _SC_LEVEL2_CACHE_SIZE
  if (const Index bytes = sysconf(_SC_LEVEL1_DCACHE_SIZE); bytes > 0)
    sizes.level1 = bytes;
  if (const Index bytes = sysconf(_SC_LEVEL2_CACHE_SIZE); bytes > 0)
    sizes.level2 = bytes;
#endif
  return sizes;
}

} // namespace

const Caches &caches() {
  static const Caches sizes = detectCaches();
  return sizes;
}

} // namespace texc::simd
