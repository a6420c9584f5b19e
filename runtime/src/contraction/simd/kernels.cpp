// Compiles the kernels for each instruction set, and picks among them at run time.
// Highway includes this file, and so the -inl.hpp files, once for each target. Those that only
// this file includes need no guards.

#include "contraction/kernels.hpp"
#include "instantiate.hpp"
#include "simd/targets.hpp"

#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "contraction/simd/kernels.cpp"
#include <hwy/foreach_target.h>

#include "contraction/simd/direct-inl.hpp"
#include "contraction/simd/permute-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::contraction::HWY_NAMESPACE {

template <class T>
constexpr Kernels<T> kernels{
    .lanes = lanes<T>, .multiplyDirect = multiplyDirect<T>, .permute = permute<T>};

constexpr std::tuple tables{kernels<float>, kernels<double>};

const std::tuple<Kernels<float>, Kernels<double>> *findTables() { return &tables; }

} // namespace texc::contraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texc::contraction {

HWY_EXPORT(findTables);

template <class T>
const Kernels<T> &selectKernels() {
  return std::get<Kernels<T>>(*HWY_DYNAMIC_DISPATCH(findTables)());
}

TEXC_INSTANTIATE(selectKernels);

} // namespace texc::contraction
#endif
