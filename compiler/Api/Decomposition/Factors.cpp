#include "compiler/Api/Decomposition/Factors.h"

#include "compiler/Api/Decomposition/Programs.h"
#include "texc/blas.hpp"

#include <cmath>
#include <numeric>
#include <random>

namespace texc::api {
namespace {

/// A = A inv(L'), for the Cholesky factor L of A'A. A dependent column has a row of the identity.
template <class T>
void orthogonalizeAs(Array &factor) {
  const Index width = factor.extent(1);
  const std::vector<Index> strides = factor.strides();
  const View<T, 2> a(static_cast<T *>(factor.data()), {factor.extent(0), width},
                     {strides[0], strides[1]});
  Workspace memory;
  const View<T, 2> l = memory.view<T>(width, width);
  syrk(1, transposed(a), 0, l);
  std::vector<bool> isDependent(width);
  for (Index i = 0; i < width; ++i) {
    T rest = l(i, i);
    for (Index j = 0; j < i; ++j) {
      for (Index k = 0; k < j; ++k)
        l(i, j) -= l(i, k) * l(j, k);
      l(i, j) = isDependent[j] ? 0 : l(i, j) / l(j, j);
      rest -= l(i, j) * l(i, j);
    }
    isDependent[i] = rest <= std::sqrt(std::numeric_limits<T>::epsilon()) * l(i, i);
    l(i, i) = isDependent[i] ? 1 : std::sqrt(rest);
    for (Index j = 0; j < i && isDependent[i]; ++j)
      l(i, j) = 0;
  }
  trsm(1, lower(l), transposed(a));
}

} // namespace

void orthogonalize(Array &factor) {
  visitElement(factor.type(), [&]<class T>(T) { orthogonalizeAs<T>(factor); });
}

void fillRandomly(Array &array, std::uint64_t seed, const std::string &name) {
  std::vector<std::uint64_t> words(name.begin(), name.end());
  words.insert(words.end(), {seed & 0xffffffffU, seed >> 32U});
  std::seed_seq sequence(words.begin(), words.end());
  std::mt19937_64 random(sequence);
  // A factor is filled row by row. The weights and the core have only one layout.
  const Index columns = array.rank() == 2 ? array.extent(1) : 0;
  for (Index at = 0; at < array.size(); ++at)
    array.set(columns > 0 ? array.offset(at / columns, at % columns) : at,
              0x1p-53 * static_cast<double>(random() >> 11U));
}

void sortComponents(size_t order, Arguments &arguments) {
  Array &weights = arguments.values.at("weights");
  std::vector<Index> sources(weights.size());
  std::iota(sources.begin(), sources.end(), 0);
  std::ranges::sort(sources, {}, [&](Index r) { return std::pair(-weights.get(r), r); });
  std::vector<double> row(sources.size());
  const auto permute = [&](Array &array, const auto &offsetOf) {
    std::ranges::transform(sources, row.begin(), [&](Index r) { return array.get(offsetOf(r)); });
    for (Index r = 0; r < std::ssize(row); ++r)
      array.set(offsetOf(r), row[r]);
  };
  for (size_t mode = 0; mode < order; ++mode) {
    Array &factor = arguments.values.at(getFactorName(mode));
    for (Index i = 0; i < factor.extent(0); ++i)
      permute(factor, [&](Index r) { return factor.offset(i, r); });
  }
  permute(weights, std::identity());
}

} // namespace texc::api
