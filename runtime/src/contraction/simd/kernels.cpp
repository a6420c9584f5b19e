// Compiles the kernels for each instruction set, and picks among them at run time.
// Highway includes this file, and so the -inl.hpp files, once for each target.

#include "contraction/kernels.hpp"
#include "simd_targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contraction/simd/kernels.cpp"
#include <hwy/foreach_target.h>

#include "contraction/simd/direct-inl.hpp"
#include "contraction/simd/macrokernel-inl.hpp"
#include "contraction/simd/pack-inl.hpp"
#include "contraction/simd/permute-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::contraction::HWY_NAMESPACE {

template <class T>
constexpr Kernels<T> kernels{.geometry = {sizeof(T), lanes<T>, tileVectors, tileColumns},
                             .pack = pack<T>,
                             .multiplyPacked = multiplyPacked<T>,
                             .multiplyDirect = multiplyDirect<T>,
                             .permute = permute<T>};

const Kernels<float> *floatKernels() { return &kernels<float>; }
const Kernels<double> *doubleKernels() { return &kernels<double>; }

} // namespace texc::contraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texc::contraction {

HWY_EXPORT(floatKernels);
HWY_EXPORT(doubleKernels);

template <>
const Kernels<float> &selectKernels() {
  return *HWY_DYNAMIC_DISPATCH(floatKernels)();
}

template <>
const Kernels<double> &selectKernels() {
  return *HWY_DYNAMIC_DISPATCH(doubleKernels)();
}

} // namespace texc::contraction
#endif
