// What the loops of a sparse product with a vector take, on any SIMD target.
#pragma once

#include "simd/hardware.hpp"
#include "sparse/row_groups.hpp"
#include "texc/sparse/format.hpp"

#include <tuple>

namespace texc::detail {

/// y = alpha A x + beta y.
template <class T, class I>
struct RowProduct {
  Compressed<T, I> a;
  const T *x;
  T *y;
  simd::Update<T> update;
  /// Whether the matrix is read from beyond the second caches.
  bool isLarge;
};

template <class T, class I>
using MultiplyWindows = void (*)(const RowProduct<T, I> &, std::span<const RowWindow>);

/// One target's loops, for each type of value and of index.
using RowKernels =
    std::tuple<MultiplyWindows<float, std::int32_t>, MultiplyWindows<float, std::int64_t>,
               MultiplyWindows<double, std::int32_t>, MultiplyWindows<double, std::int64_t>>;

} // namespace texc::detail
