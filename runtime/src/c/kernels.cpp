#include "texc/c/kernels.h"

#include "c/descriptors.hpp"
#include "texc/c/entry.hpp"
#include "texc/progress.hpp"
#include "texc/runtime.hpp"

#include <limits>
#include <numeric>
#include <span>
#include <string>
#include <vector>

namespace texc::c {
namespace {

template <class T>
T normOf(const texc_tensor *a) {
  const Indexed<T> array = indexedAs<T>(a, "");
  return detail::norm(array.data, array.rank, array.extents, array.strides);
}

Index countElements(std::span<const Index> extents) {
  return std::reduce(extents.begin(), extents.end(), Index{1}, std::multiplies());
}

/// A contiguous, column-major array with the shape of a tensor.
template <class T>
class Packed {
public:
  explicit Packed(const texc_tensor *a) : tensor(indexedAs<T>(a, names)) {
    for (std::size_t dimension = 0; dimension < tensor.rank; ++dimension) {
      names += (dimension > 0 ? "," : "") + std::to_string(dimension);
      strides.push_back(countElements(extents().first(dimension)));
    }
    tensor.names = names.c_str();
  }

  std::span<const Index> extents() const { return {tensor.extents, tensor.rank}; }

  std::vector<T> read() const {
    std::vector<T> elements(countElements(extents()));
    permute<T>(1, tensor, 0, over(elements));
    return elements;
  }

  void write(std::vector<T> elements) const {
    if (std::ssize(elements) != countElements(extents()))
      throw Error("a tensor and its unfolding must have the same number of elements");
    permute<T>(1, over(elements), 0, tensor);
  }

private:
  Indexed<T> over(std::vector<T> &elements) const {
    return {elements.data(), tensor.rank, tensor.extents, strides.data(), tensor.names};
  }

  std::string names;
  Indexed<T> tensor;
  std::vector<Index> strides;
};

template <class T>
void reshapeAs(const texc_tensor *a, const texc_tensor *b) {
  Packed<T>(b).write(Packed<T>(a).read());
}

template <class T>
void leadingVectorsOf(const texc_tensor *y, Index mode, View<T, 2> u) {
  const Packed<T> packed(y);
  const std::span<const Index> extents = packed.extents();
  std::vector<T> elements = packed.read();
  std::vector<T> vectors(u.size());
  const View<T, 2> result = columnMajor(vectors.data(), u.extent(0), u.extent(1));
  leadingVectorsOfMiddle<T>(columnMajor(elements.data(), countElements(extents.first(mode)),
                                        extents[mode], countElements(extents.subspan(mode + 1))),
                            result);
  copy(result, u);
}

template <class T>
void columnNormsOf(const texc_tensor *y, Index mode, View<T, 1> norms) {
  const Packed<T> packed(y);
  const std::span<const Index> extents = packed.extents();
  std::vector<T> elements = packed.read();
  normsOfMiddle<T>(columnMajor(elements.data(), countElements(extents.first(mode)), extents[mode],
                               countElements(extents.subspan(mode + 1))),
                   norms);
}

template <class T>
T fitOf(const texc_vector *inputs, View<T, 1> coefficients, const texc_vector *indices, T norm,
        T square) {
  FitReader<T> reader(inputs, indices);
  const Indexed<const T> tensor = reader.readArray();
  return fit(tensor, reader.readModel(coefficients), norm, square);
}

template <class T>
Band<T> bandAs(const texc_matrix *a, Index lower, Index upper, bool isTransposed) {
  const Band<T> stored = banded(viewAs<T>(a), lower, upper);
  return isTransposed ? transposed(stored) : stored;
}

} // namespace
} // namespace texc::c

using namespace texc;
using namespace texc::c;

// The words that the calls in kernels.def read their parameters with.
#define VIEW(a) viewAs<TEXC_REAL>(a)
#define ROWS(p) viewAs<std::int32_t>(p)
#define TRIANGLE(t) (Triangle<TEXC_REAL>{VIEW(t), t##_lower != 0, t##_unit != 0})
#define BAND(a) bandAs<TEXC_REAL>(a, a##_lower, a##_upper, a##_transposed)
#define INDEXED(a, position) indexedAs<TEXC_REAL>(a, list(indices, position))

#define TEXC_KERNELS "texc/c/kernels.def"
#define TEXC_KERNEL(name, parameters, call)                                                        \
  int TEXC_SYMBOL(name) parameters {                                                               \
    return guarded([&] { call; });                                                                 \
  }
#define TEXC_REDUCTION(name, parameters, call)                                                     \
  TEXC_REAL TEXC_SYMBOL(name) parameters {                                                         \
    TEXC_REAL value = std::numeric_limits<TEXC_REAL>::quiet_NaN();                                 \
    guarded([&] { value = call; });                                                                \
    return value;                                                                                  \
  }

#include "texc/c/each_type.def"
