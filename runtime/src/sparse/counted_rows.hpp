// Sparse results whose rows can be counted before they are computed.
#pragma once

#include "texc/sparse/tensor.hpp"

#include <functional>

namespace texc::detail {

/// As `writeRows`, but straight into the result, with half the memory or less. `write(i, indices,
/// values)` stores the `count(i)` entries of row i.
template <class T, class I>
void writeCountedRows(SparseTensor<T, I> &result, const std::array<Index, 2> &extents,
                      Format format, Index work, const std::function<Index(Index)> &count,
                      const std::type_identity_t<std::function<void(Index, I *, T *)>> &write);

} // namespace texc::detail
