// With TEXC_NO_AVX512 in the environment, kernels are chosen as on a processor that has only AVX2.

#include "simd/targets.hpp"

#include <hwy/targets.h>

#include <cstdlib>

namespace texc::simd {
namespace {

[[gnu::constructor]] void limitTargets() {
  // The better a target is, the lower its bit.
  if (HWY_ARCH_X86 && std::getenv("TEXC_NO_AVX512"))
    hwy::DisableTargets(HWY_AVX2 - 1);
}

} // namespace
} // namespace texc::simd
