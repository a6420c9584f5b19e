#include "texc/sparse/long_sums.hpp"

#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"
#include "texc/loops.hpp"

namespace texc {

View<double, 1> detail::widen(View<const float, 1> values) {
  static thread_local Workspace memory;
  const View<double, 1> sums = memory.view<double>(values.size());
  forEach(values.size(), [=](Index p) { sums[p] = values[p]; });
  return sums;
}

void detail::narrow(View<const double, 1> sums, View<float, 1> values) {
  forEach(values.size(), [=](Index p) { values[p] = static_cast<float>(sums[p]); });
}

template <class I>
bool hasLongSums(const SparseTensor<float, I> &tensor, Modes modes) {
  double places = 1;
  for (const int mode : Modes::ascending(tensor.order()))
    if (std::ranges::count(modes, mode) == 0)
      places *= static_cast<double>(tensor.extent(mode));
  return places > longestSingleSum && tensor.nonzeros() > longestSingleSum &&
         std::ranges::all_of(modes, [&](int mode) {
           return tensor.store().pattern()->fullestSlice(mode) > longestSingleSum;
         });
}

#define INSTANTIATE(I) template bool hasLongSums(const SparseTensor<float, I> &, Modes);
TEXC_FOR_INDEX_TYPES(INSTANTIATE)

} // namespace texc
