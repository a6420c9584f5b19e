// Fitting what a file holds to what a program declares: other extents, dense for sparse and back.
#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"
#include "texc/sparse/files.hpp"
#include "texc/sparse/operations.hpp"

#include <fmt/core.h>

namespace texc {

using namespace detail;

template <class T, class I>
SparseTensor<T, I> withExtents(const SparseTensor<T, I> &tensor, Extents extents) {
  if (extents.size() != tensor.order())
    rejectOrder(tensor.order(), extents.size());
  const auto [levels, values] = tensor.arrays(Format::coo(Modes::ascending(tensor.order())));
  Entries<I> entries{levels.entries, {}};
  for (std::size_t mode = 0; mode < extents.size(); ++mode) {
    const I *const indices = levels.indices[mode];
    if (std::any_of(indices, indices + entries.count, [&](I i) { return i >= extents[mode]; }))
      throw Error(fmt::format("a tensor of {} has entries outside {}",
                              describeShape(tensor.shape()), describeShape(extents)));
    entries.indices.push_back(share(copyOf(indices, entries.count)));
  }
  return fromEntries(extents, std::move(entries), copyOf(values, levels.entries));
}

template <class T, class I>
Array toDense(const SparseTensor<T, I> &tensor) {
  Array array({tensor.shape().begin(), tensor.shape().end()}, elementTypeOf(T{}));
  const std::vector<Index> strides = array.strides();
  const auto [levels, values] = tensor.arrays(Format::coo(Modes::ascending(tensor.order())));
  for (Index p = 0; p < levels.entries; ++p) {
    Index offset = 0;
    for (std::size_t mode = 0; mode < strides.size(); ++mode)
      offset += levels.indices[mode][p] * strides[mode];
    array.set(offset, values[p]);
  }
  return array;
}

template <class T, class I>
SparseTensor<T, I> toSparse(const Array &array) {
  const ElementType type = elementTypeOf(T{});
  if (array.type() != type)
    return toSparse<T, I>(array.converted(type, array.layout()));
  return nonzerosOf<T, I>(static_cast<const T *>(array.data()), array.extents(), array.strides());
}

#define INSTANTIATE(T, I)                                                                          \
  template SparseTensor<T, I> withExtents(const SparseTensor<T, I> &, Extents);                    \
  template Array toDense(const SparseTensor<T, I> &);                                              \
  template SparseTensor<T, I> toSparse(const Array &);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
