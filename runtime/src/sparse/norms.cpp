#include "scaling.hpp"
#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"
#include "texc/blas.hpp"
#include "texc/sparse/functions.hpp"

namespace texc {

using namespace detail;

template <class T, class I>
T norm(const SparseTensor<T, I> &tensor) {
  const auto [levels, values] = tensor.arrays(tensor.format());
  return norm(columnMajor(values, levels.entries * levels.blockSize));
}

template <class T, class I>
void columnNorms(const SparseTensor<T, I> &tensor, std::size_t mode, View<T, 1> norms) {
  const Modes modes = storedModes(tensor);
  const auto arrays = tensor.arrays(Format::coo(modes));
  const I *const indices = arrays.levels.indices[std::ranges::find(modes, mode) - modes.begin()];
  const Buffer<double> factors(norms.size(), 1);
  const Buffer<double> sums(norms.size());
  const auto sumSquares = [&] {
    std::ranges::fill(sums, 0);
    for (Index p = 0; p < arrays.levels.entries; ++p) {
      const double value = factors[indices[p]] * arrays.values[p];
      sums[indices[p]] += value * value;
    }
  };
  sumSquares();
  if (std::is_same_v<T, double> && !std::ranges::all_of(sums, areSquaresInRange)) {
    for (Index j = 0; j < norms.size(); ++j)
      factors[j] = areSquaresInRange(sums[j]) ? 1 : factorForSquares(sums[j]);
    sumSquares();
  }
  for (Index j = 0; j < norms.size(); ++j)
    norms(j) = static_cast<T>(std::sqrt(sums[j]) / factors[j]);
}

#define INSTANTIATE(T, I)                                                                          \
  template T norm(const SparseTensor<T, I> &);                                                     \
  template void columnNorms(const SparseTensor<T, I> &, std::size_t, View<T, 1>);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
