// Compiles the kernels for each instruction set, and picks among them at run time.
// Highway includes this file, and so the -inl.hpp files, once for each target. Those that only
// this file includes need no guards.

#include "gemm/kernels.hpp"
#include "instantiate.hpp"
#include "simd/targets.hpp"

#include <tuple>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gemm/kernels.cpp"
#include <hwy/foreach_target.h>

#include "gemm/macrokernel-inl.hpp"
#include "gemm/pack-inl.hpp"
#include "gemm/triangle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::gebp::HWY_NAMESPACE {

template <class T>
constexpr Kernels<T> kernels{.geometry = {sizeof(T), lanes<T>, tileVectors, tileColumns},
                             .packMatrix = packMatrix<T>,
                             .packTensor = packTensor<T>,
                             .unpackMatrix = unpackMatrix<T>,
                             .transpose = transposeMatrix<T>,
                             .multiplyMatrix = multiplyMatrix<T>,
                             .multiplyTensor = multiplyTensor<T>,
                             .applyTriangle = applyTriangle<T>};

constexpr std::tuple tables{kernels<float>, kernels<double>};

const std::tuple<Kernels<float>, Kernels<double>> *findTables() { return &tables; }

} // namespace texc::gebp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texc::gebp {

HWY_EXPORT(findTables);

template <class T>
const Kernels<T> &selectKernels() {
  return std::get<Kernels<T>>(*HWY_DYNAMIC_DISPATCH(findTables)());
}

TEXC_INSTANTIATE(selectKernels);

} // namespace texc::gebp
#endif
