// The targets that Highway leaves out. Include this before any header of Highway's.
//
// Accumulators are arrays, which vectors of unknown length cannot form. The other three would
// lengthen the build for processors that a neighbouring target serves as well.
//
// Each release of Highway adds targets, so kernels ask what a target can do, never for its name.
#pragma once

#define HWY_DISABLED_TARGETS                                                                       \
  (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV | HWY_SSSE3 | HWY_SSE4 | HWY_AVX3_DL)
