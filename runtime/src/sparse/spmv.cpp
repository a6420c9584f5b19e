// Highway includes this file, and so spmv-inl.hpp, once for each instruction set.

#include "texc/sparse/spmv.hpp"

#include "host/openmp.hpp"
#include "simd/targets.hpp"
#include "sparse/for_each.hpp"
#include "sparse/instantiate.hpp"
#include "sparse/row_product.hpp"
#include "sparse/store.hpp"
#include "texc/loops.hpp"

#include <cstring>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "sparse/spmv.cpp"
#include <hwy/foreach_target.h>

#include "sparse/spmv-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::detail::HWY_NAMESPACE {

constexpr RowKernels rowKernels{
    multiplyWindows<float, std::int32_t>, multiplyWindows<float, std::int64_t>,
    multiplyWindows<double, std::int32_t>, multiplyWindows<double, std::int64_t>};

const RowKernels *findRowKernels() { return &rowKernels; }

} // namespace texc::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texc {
namespace detail {

HWY_EXPORT(findRowKernels);

template <class T, class I>
static void multiply(RowProduct<T, I> product, const RowGroups &groups) {
  const auto kernel = std::get<MultiplyWindows<T, I>>(*HWY_DYNAMIC_DISPATCH(findRowKernels)());
  const int parts = partsFor(groups.work);
  const Index bytes = product.a.offsets[product.a.size] * Index{sizeof(T) + sizeof(I)};
  product.isLarge = bytes > parts * 4 * simd::caches().level2;
  const std::span<const RowWindow> windows = groups.windows;
  if (parts == 1)
    return kernel(product, windows);
  // All that a thread needs is in one object, since each line of it has to come from this core.
  host::runTeam(parts, [=](Index thread, Index team) {
    const auto [begin, end] = evenPart(std::ssize(windows), thread, team);
    kernel(product, windows.subspan(begin, end - begin));
  });
}

} // namespace detail

template <class T, class I>
void spmv(Scalar<T> alpha, const SparseTensor<T, I> &a, Format walk, View<const Scalar<T>, 1> x,
          Scalar<T> beta, View<Scalar<T>, 1> y) {
  if (a.order() != 2)
    detail::rejectOrder(a.order(), 2);
  if (walk != Format::csr() && walk != Format::csc())
    throw Error("a product with a vector walks either CSR or CSC");
  checkOperand("x", x, {a.extent(walk.sparse[1])});
  checkOperand("y", y, {a.extent(walk.sparse[0])});
  const auto [levels, values] = a.arrays(walk);
  const Compressed<T, I> rows{levels.sizes[0], levels.offsets[0], levels.indices[1], values};
  detail::multiply<T, I>({rows, x.data(), y.data(), {alpha, beta}, false},
                         a.store().pattern()->rowGroups(walk));
}

#define INSTANTIATE(T, I)                                                                          \
  template void spmv(T, const SparseTensor<T, I> &, Format, View<const T, 1>, T, View<T, 1>);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
#endif
