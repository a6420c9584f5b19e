// Loops in float that add to the elements of a dense result in no order. Where one element may get
// many terms, they work on a copy of the result in double.
#pragma once

#include "texc/sparse/tensor.hpp"

namespace texc {
namespace detail {

/// A copy, in memory that the thread keeps until it next calls this.
View<double, 1> widen(View<const float, 1> values);
void narrow(View<const double, 1> sums, View<float, 1> values);

} // namespace detail

/// False if it is certain that few entries have the same indices in `modes`.
template <class I>
bool hasLongSums(const SparseTensor<float, I> &tensor, Modes modes);

/// Calls `body(View)` to add to the elements of the contiguous `result`, or to a copy in double.
template <std::size_t Rank, class Body>
void inDoubleIf(bool isLong, View<float, Rank> result, const Body &body) {
  const View<float, 1> values = columnMajor(result.data(), result.size());
  if (!isLong)
    return body(values);
  const View<double, 1> sums = detail::widen(values);
  body(sums);
  detail::narrow(sums, values);
}

} // namespace texc
