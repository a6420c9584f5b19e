#include "texc/c/sparse.h"

#include "c/handle.hpp"
#include "errors.hpp"
#include "sparse/validity.hpp"
#include "texc/c/entry.hpp"
#include "texc/sparse/tensor.hpp"

#include <fmt/core.h>

#include <vector>

namespace texc::c {

template <class T, class I>
const SparseTensor<T, I> &load(const char *name, const texc_sparse *handle, std::size_t order) {
  checkArray(name, handle, {});
  const auto *tensor = std::any_cast<SparseTensor<T, I>>(&handle->tensor);
  if (!tensor || tensor->order() != order)
    throw OperandError(fmt::format("{} must hold a tensor of order {} and type TEXC_F{}_I{}", name,
                                   order, 8 * sizeof(T), 8 * sizeof(I)));
  return *tensor;
}

template <class T, class I>
void store(texc_sparse *handle, const SparseTensor<T, I> &tensor) {
  handle->tensor = tensor;
}

template decltype(load<double, std::int32_t>) load<double, std::int32_t>;
template decltype(load<float, std::int32_t>) load<float, std::int32_t>;
template decltype(load<double, std::int64_t>) load<double, std::int64_t>;
template decltype(load<float, std::int64_t>) load<float, std::int64_t>;
template decltype(store<double, std::int32_t>) store<double, std::int32_t>;
template decltype(store<float, std::int32_t>) store<float, std::int32_t>;
template decltype(store<double, std::int64_t>) store<double, std::int64_t>;
template decltype(store<float, std::int64_t>) store<float, std::int64_t>;

namespace {

constexpr const char *handleName = "the handle";

/// Calls `body` with a value and an index of the types that `type` stands for.
template <class Body>
void withTypes(int type, const Body &body) {
  switch (type) {
  case TEXC_F64_I32:
    return body(double{}, std::int32_t{});
  case TEXC_F32_I32:
    return body(float{}, std::int32_t{});
  case TEXC_F64_I64:
    return body(double{}, std::int64_t{});
  case TEXC_F32_I64:
    return body(float{}, std::int64_t{});
  default:
    throw OperandError(fmt::format("{} is not a texc_sparse_type", type));
  }
}

/// Gives a handle the tensor that `make` returns. All that can be wrong is the caller's arrays.
template <class Make>
int set(texc_sparse *handle, int type, const Make &make) {
  return guarded([&] {
    checkArray(handleName, handle, {});
    try {
      withTypes(type, [&](auto value, auto index) { store(handle, make(value, index)); });
    } catch (const MemoryError &) {
      throw;
    } catch (const Error &error) {
      throw OperandError(error.what());
    }
  });
}

int setCompressed(texc_sparse *handle, int type, const Format &format, Index rows, Index columns,
                  const void *offsets, const void *indices, const void *values) {
  return set(handle, type, [&]<class T, class I>(T, I) {
    detail::checkExtents<I>(std::array{rows, columns});
    checkArray("offsets", offsets, {});
    const Index count = static_cast<const I *>(offsets)[format == Format::csr() ? rows : columns];
    checkArray("indices", indices, {count});
    checkArray("values", values, {count});
    return SparseTensor<T, I>::borrowCompressed(
        format, rows, columns, static_cast<const I *>(offsets), static_cast<const I *>(indices),
        static_cast<const T *>(values));
  });
}

} // namespace
} // namespace texc::c

using namespace texc;
using namespace texc::c;

texc_sparse *texc_sparse_new() { return new (std::nothrow) texc_sparse; }

void texc_sparse_free(texc_sparse *tensor) { delete tensor; }

int texc_sparse_set_csr(texc_sparse *tensor, int type, int64_t rows, int64_t columns,
                        const void *offsets, const void *indices, const void *values) {
  return setCompressed(tensor, type, Format::csr(), rows, columns, offsets, indices, values);
}

int texc_sparse_set_csc(texc_sparse *tensor, int type, int64_t rows, int64_t columns,
                        const void *offsets, const void *indices, const void *values) {
  return setCompressed(tensor, type, Format::csc(), rows, columns, offsets, indices, values);
}

int texc_sparse_set_coo(texc_sparse *tensor, int type, int order, const int64_t *extents,
                        int64_t count, const void *const *indices, const void *values) {
  return set(tensor, type, [&]<class T, class I>(T, I) {
    checkArray("extents", extents, {order});
    const std::span<const Index> shape(extents, order);
    detail::checkExtents<I>(shape);
    checkArray("indices", static_cast<const void *>(indices), {order});
    checkArray("values", values, {count});
    std::vector<const I *> arrays;
    for (const void *array : std::span(indices, order)) {
      checkArray("an array of indices", array, {count});
      arrays.push_back(static_cast<const I *>(array));
    }
    return SparseTensor<T, I>::borrowCoordinates(shape, count, arrays,
                                                 static_cast<const T *>(values));
  });
}

int texc_sparse_values_changed(texc_sparse *tensor) {
  return guarded([&] {
    checkArray(handleName, tensor, {});
    for (const int type : {TEXC_F64_I32, TEXC_F32_I32, TEXC_F64_I64, TEXC_F32_I64})
      withTypes(type, [&]<class T, class I>(T, I) {
        if (auto *held = std::any_cast<SparseTensor<T, I>>(&tensor->tensor))
          held->valuesChanged();
      });
  });
}

int texc_sparse_get_coo(const texc_sparse *tensor, int type, int order, int64_t *extents,
                        int64_t *count, const void **indices, const void **values) {
  return guarded([&] {
    if (!extents || !count || !indices || !values)
      throw OperandError("a place for the result is a null pointer");
    withTypes(type, [&]<class T, class I>(T, I) {
      const SparseTensor<T, I> &held = load<T, I>(handleName, tensor, order);
      const auto arrays = held.arrays(Format::coo(Modes::ascending(order)));
      std::ranges::copy(held.shape(), extents);
      std::copy_n(arrays.levels.indices.begin(), order, indices);
      *count = arrays.levels.entries;
      *values = arrays.values;
    });
  });
}
