// The textbook products that a literal evaluation is made of. They know nothing of structure and
// share no code with the passes or the runtime's kernels. `T` is `float`, `double` or `Wide`.
#pragma once

#include "compiler/Driver/Checking/Product.h"

#include <string>

namespace texc::driver::literal {

template <class T>
Dense<T> multiply(const Dense<T> &left, const Dense<T> &right) {
  Dense<T> result({left.rows(), right.columns()});
  addProduct(1, left.block(), right.block(), result.block());
  return result;
}

template <class T>
Dense<T> transpose(const Dense<T> &matrix) {
  constexpr Index panel = 16;
  Dense<T> result({matrix.columns(), matrix.rows()});
  for (Index first = 0; first < matrix.columns(); first += panel)
    for (Index i = 0; i < matrix.rows(); ++i)
      for (Index j = first; j < std::min(first + panel, matrix.columns()); ++j)
        result(j, i) = matrix(i, j);
  return result;
}

using Indices = std::vector<std::string>;

template <class T>
struct Indexed {
  const Dense<T> *array;
  Indices indices;
};

/// The product of `factors`, summed over the indices that are not in `result`.
template <class T>
Dense<T> einsum(const std::vector<Indexed<T>> &factors, const Indices &result,
                const std::vector<Index> &resultExtents);

} // namespace texc::driver::literal
