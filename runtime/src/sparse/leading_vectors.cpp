// Leading singular vectors of a sparse unfolding Y. A QR factorization would fill in, and take
// rows^2 operations for each column. But if Y Y' = L L' is computed in twice the precision, then L
// has the left singular vectors of Y to working precision, and is small and dense.
#include "dense/pivots.hpp"
#include "dense/unfolding.hpp"
#include "double_double.hpp"
#include "scaling.hpp"
#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"
#include "texc/sparse/functions.hpp"

namespace texc {

using namespace detail;

namespace {

/// A symmetric matrix, as its lower triangle row by row.
class Gram {
public:
  explicit Gram(Index order) : order_(order), elements_(order * (order + 1) / 2, {}) {}

  Index order() const { return order_; }
  DoubleDouble *row(Index i) const { return &elements_[i * (i + 1) / 2]; }
  DoubleDouble &operator()(Index i, Index j) const { return row(std::max(i, j))[std::min(i, j)]; }

private:
  Index order_;
  Buffer<DoubleDouble> elements_;
};

/// Y Y', for Y scaled to have elements of at most 2. Threads take its rows in turn.
template <class T, class I>
Gram formGram(const SparseTensor<T, I> &tensor, int mode) {
  Modes modes;
  for (const int other : storedModes(tensor))
    if (other != mode)
      modes.append(other);
  const std::size_t last = modes.size();
  modes.append(mode);
  const auto arrays = tensor.arrays(Format::coo(modes));
  const Levels<I> &levels = arrays.levels;
  if (!std::all_of(arrays.values, arrays.values + levels.entries,
                   [](T x) { return std::isfinite(x); }))
    dense::fail(dense::vectorsSubject, dense::notFinite);
  const double factor =
      std::ldexp(1.0, std::min(-exponentOf(largestOf(arrays.values, levels.entries)), 1000));
  const auto beginsColumn = [&](Index p) {
    return std::any_of(levels.indices.begin(), levels.indices.begin() + last,
                       [&](const I *indices) { return indices[p] != indices[p - 1]; });
  };

  Gram gram(tensor.extent(mode));
  const I *const rows = levels.indices[last];
  const int parts = partsFor(8 * levels.entries);
  runParts(parts, [&](int part) {
    for (Index p = 0, first = 0; p < levels.entries; ++p) {
      first = p > 0 && beginsColumn(p) ? p : first;
      if (rows[p] % parts != part)
        continue;
      DoubleDouble *const row = gram.row(rows[p]);
      for (Index q = first; q <= p; ++q)
        row[rows[q]] += exactProduct(factor * arrays.values[p], factor * arrays.values[q]);
    }
  });
  return gram;
}

/// Subtracts the outer product of a column, divided by its pivot, from the rows and columns `rest`.
void eliminate(const Gram &gram, Index pivot, const std::vector<Index> &rest) {
  std::vector<DoubleDouble> ratios(rest.size());
  std::ranges::transform(rest, ratios.begin(),
                         [&](Index j) { return -(gram(j, pivot) / gram(pivot, pivot)); });
  const Index count = std::ssize(rest);
  const int parts = partsFor(count * count);
  runParts(parts, [&](int part) {
    for (Index i = part; i < count; i += parts) {
      const DoubleDouble element = gram(rest[i], pivot);
      DoubleDouble *const row = gram.row(rest[i]);
      for (Index j = 0; j <= i && element.high != 0; ++j)
        row[rest[j]] += element * ratios[j];
    }
  });
}

/// The columns of the pivoted Cholesky factor, one after another, until what is left is noise.
std::vector<double> factor(const Gram &gram) {
  std::vector<Index> rest(gram.order());
  std::iota(rest.begin(), rest.end(), 0);
  std::vector<double> columns;
  for (double noise = 0; !rest.empty();) {
    const Index pivot = std::ranges::max(rest, {}, [&](Index i) { return gram(i, i).high; });
    const double square = gram(pivot, pivot).high;
    noise = std::max(noise, 0x1p-104 * square);
    // No element of a semidefinite matrix exceeds the largest on its diagonal.
    if (square <= noise || std::ranges::any_of(rest, [&](Index i) {
          return std::abs(gram(i, pivot).high) > 2 * square;
        }))
      break;
    const auto column = columns.insert(columns.end(), gram.order(), 0);
    for (const Index i : rest)
      column[i] = gram(i, pivot).high / std::sqrt(square);
    std::erase(rest, pivot);
    eliminate(gram, pivot, rest);
  }
  return columns;
}

} // namespace

template <class T, class I>
void leadingVectors(const SparseTensor<T, I> &tensor, std::size_t mode, Input<T, 2> gram,
                    View<T, 2> u) {
  if (dense::tryGramMatrix(gram, u) || u.size() == 0)
    return;
  const auto [rows, count] = u.extents();
  const std::vector<double> columns = factor(formGram(tensor, static_cast<int>(mode)));
  const Buffer<double> vectors(u.size());
  leadingVectors(columnMajor(columns.data(), rows, std::ssize(columns) / rows), 0,
                 columnMajor(vectors.data(), rows, count));
  for (Index j = 0; j < count; ++j)
    for (Index i = 0; i < rows; ++i)
      u(i, j) = static_cast<T>(vectors[i + (rows * j)]);
}

#define INSTANTIATE(T, I)                                                                          \
  template void leadingVectors(const SparseTensor<T, I> &, std::size_t, Input<T, 2>, View<T, 2>);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
