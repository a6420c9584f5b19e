// Sparse values whose patterns follow from those of the inputs.
#include "cuda/sparse_store.cuh"
#include "texc/cuda/sparse.cuh"
#include "texc/sparse/operations.hpp"

#include <numeric>

namespace texc::cuda {

using detail::Pattern;
using detail::SparseStore;

namespace {

/// `indices` has one array for each mode.
template <class I>
Pattern<I> makePattern(std::span<const Index> extents, Index count,
                       std::span<const I *const> indices) {
  if (count > std::numeric_limits<I>::max())
    throw Error("a sparse intermediate has too many entries for 32-bit indices");
  std::vector<double> positions(count);
  std::iota(positions.begin(), positions.end(), 0.0);
  return std::make_shared<SparseStore<double, I>>(
      texc::SparseTensor<double, I>::borrowCoordinates(extents, count, indices, positions.data()));
}

/// The entries of `tensor`, in the order of their subscripts.
template <class T, class I>
Pattern<I> patternOf(const texc::SparseTensor<T, I> &tensor) {
  const auto &levels = tensor.arrays(Format::coo(Modes::ascending(tensor.order()))).levels;
  return makePattern<I>(tensor.shape(), levels.entries,
                        std::span(levels.indices).first(tensor.order()));
}

template <class T, class I>
Pattern<I> samplePattern(const texc::SparseTensor<T, I> &source, std::span<const int> modes,
                         std::span<const Index> extents) {
  Modes kept;
  for (const int mode : Modes::ascending(source.order()))
    if (std::ranges::count(modes, mode) > 0)
      kept.append(mode);
  const auto &levels = source.arrays(Format::coo(keptFirst(kept, source.order()))).levels;
  const std::vector<Index> starts = findSegments(levels, kept.size());
  Index block = 1;
  for (std::size_t mode = 0; mode < modes.size(); ++mode)
    block *= modes[mode] < 0 ? extents[mode] : 1;
  const Index count = block * std::ssize(starts);
  std::vector<std::vector<I>> indices(modes.size());
  std::vector<const I *> arrays;
  Index stride = 1;
  for (std::size_t mode = 0; mode < modes.size(); ++mode) {
    const I *const level =
        modes[mode] < 0 ? nullptr
                        : levels.indices[std::ranges::find(kept, modes[mode]) - kept.begin()];
    indices[mode].reserve(count);
    for (Index entry = 0; entry < count; ++entry)
      indices[mode].push_back(modes[mode] < 0 ? static_cast<I>(entry / stride % extents[mode])
                                              : level[starts[entry / block]]);
    stride *= modes[mode] < 0 ? extents[mode] : 1;
    arrays.push_back(indices[mode].data());
  }
  return makePattern<I>(extents, count, arrays);
}

template <class T, class I>
Pattern<I> sampleOnce(SparseStore<T, I> &source, std::span<const int> modes,
                      std::span<const Index> extents) {
  std::vector<Index> key(modes.begin(), modes.end());
  key.insert(key.end(), extents.begin(), extents.end());
  return source.derive(key, nullptr, [&] { return samplePattern(source.host(), modes, extents); });
}

/// Every element of some diagonals, row by row.
template <class I>
Pattern<I> findBandPattern(Queue &gpu, Index rows, Index columns, Index lower, Index upper) {
  std::shared_ptr<void> &pattern =
      gpu.state().bandPatterns[{rows, columns, lower, upper, sizeof(I)}];
  if (!pattern) {
    std::array<std::vector<I>, 2> indices;
    for (Index i = 0; i < rows; ++i)
      for (Index j = std::max<Index>(i - lower, 0); j < std::min(i + upper + 1, columns); ++j) {
        indices[0].push_back(static_cast<I>(i));
        indices[1].push_back(static_cast<I>(j));
      }
    pattern = makePattern<I>(std::array{rows, columns}, std::ssize(indices[0]),
                             std::array<const I *, 2>{indices[0].data(), indices[1].data()});
  }
  return std::static_pointer_cast<SparseStore<double, I>>(pattern);
}

template <class T, class I>
void readBands(Queue &gpu, View<const T, 2> matrix, Fcoo<double, I> places, T *values) {
  forEach(gpu, {places.entries}, [=] __device__(Index entry) {
    values[entry] = matrix(places.indices[0][entry], places.indices[1][entry]);
  });
}

template <class T>
void gatherValues(Queue &gpu, const T *values, const double *positions, View<T, 1> gathered) {
  forEach(gpu, {gathered.size()}, [=] __device__(Index entry) {
    gathered[entry] = values[static_cast<Index>(positions[entry])];
  });
}

template <class T>
void setOnes(Queue &gpu, View<T, 1> values) {
  forEach(gpu, {values.size()}, [=] __device__(Index entry) { values[entry] = 1; });
}

template <class T, class I>
void addValues(Queue &gpu, std::size_t order, Number<T> alpha, Fcoo<T, I> a, Number<T> beta,
               Fcoo<T, I> b, Fcoo<double, I> both, T *values) {
  forEach(gpu, {both.entries}, [=] __device__(Index entry) {
    Index subscripts[maxOrder] = {};
    for (std::size_t mode = 0; mode < order; ++mode)
      subscripts[mode] = both.indices[mode][entry];
    const Index left = find(a, subscripts, order);
    const Index right = find(b, subscripts, order);
    values[entry] = (left < 0 ? 0 : alpha.get() * a.values[left]) +
                    (right < 0 ? 0 : beta.get() * b.values[right]);
  });
}

} // namespace

template <class T, class I>
Intermediate<T, I>::Intermediate(Queue &gpu, int number, Pattern<I> pattern, bool isSorted)
    : gpu_(&gpu), number_(number), pattern_(std::move(pattern)), isSorted_(isSorted),
      values_(reserve(0)) {}

template <class T, class I>
template <class U>
Intermediate<T, I>::Intermediate(Queue &gpu, int number, SparseStore<U, I> &source,
                                 std::span<const int> modes, std::span<const Index> extents)
    : Intermediate(gpu, number, sampleOnce(source, modes, extents),
                   std::ranges::is_sorted(modes) && modes.front() >= 0) {}

template <class T, class I>
Intermediate<T, I>::Intermediate(Queue &gpu, const SparseTensor<T, I> &input)
    : gpu_(&gpu), number_(-1),
      pattern_(input.store().derive({}, nullptr, [&] { return patternOf(input.store().host()); })),
      isSorted_(true), values_(const_cast<T *>(input.values().data())) {}

template <class T, class I>
Intermediate<T, I> Intermediate<T, I>::like(Queue &gpu, int number, const Intermediate &source) {
  return {gpu, number, source.pattern_, source.isSorted_};
}

template <class T, class I>
Intermediate<T, I> Intermediate<T, I>::add(Queue &gpu, int number, Number<T> alpha,
                                           const Intermediate &a, Number<T> beta,
                                           const Intermediate &b) {
  const auto unite = [&] {
    texc::SparseTensor<double, I> both(a.store().host().shape());
    texc::add<double>(1, a.store().host(), 1, b.store().host(), both);
    return patternOf(both);
  };
  const Intermediate sum(gpu, number, a.store().derive({}, b.pattern_, unite), true);
  addValues(gpu, a.store().host().order(), alpha, a.fcoo({}), beta, b.fcoo({}),
            sum.store().segmented({}), sum.values_);
  return sum;
}

template <class T, class I>
Intermediate<T, I> Intermediate<T, I>::identity(Queue &gpu, int number, Index rows, Index columns) {
  const Intermediate result(gpu, number, findBandPattern<I>(gpu, rows, columns, 0, 0), true);
  setOnes(gpu, result.values());
  return result;
}

template <class T, class I>
Intermediate<T, I> Intermediate<T, I>::bands(Queue &gpu, int number, View<const T, 2> storage,
                                             Index upper) {
  const Index order = storage.extent(1);
  const Index lower = storage.extent(0) - 1 - upper;
  const Intermediate result(gpu, number, findBandPattern<I>(gpu, order, order, lower, upper), true);
  readBands(gpu, banded(storage, lower, upper).matrix, result.store().segmented({}),
            result.values_);
  return result;
}

/// An intermediate has its values, a copy to walk and a copy to search.
template <class T, class I>
T *Intermediate<T, I>::reserve(int which) const {
  std::vector<Memory> &blocks = gpu_->state().sparseValues;
  const auto block = static_cast<std::size_t>((3 * number_) + which);
  blocks.resize(std::max(blocks.size(), block + 1));
  return static_cast<T *>(blocks[block].reserve(pattern_->host().nonzeros() * sizeof(T)));
}

template <class T, class I>
View<T, 1> Intermediate<T, I>::values() const {
  return columnMajor(values_, pattern_->host().nonzeros());
}

template <class T, class I>
const T *Intermediate<T, I>::gather(const double *positions, bool isInOrder, int which) const {
  if (isSorted_ && isInOrder)
    return values_;
  T *const gathered = reserve(which);
  gatherValues(*gpu_, values_, positions, columnMajor(gathered, values().size()));
  return gathered;
}

template <class T, class I>
Csr<T, I> Intermediate<T, I>::compressed(int mode) const {
  const auto [rows, columns, entries, offsets, indices, positions] = pattern_->compressed(mode);
  return {rows, columns, entries, offsets, indices, gather(positions, mode == 0, 1)};
}

template <class T, class I>
Csr<T, I> Intermediate<T, I>::csr() const {
  return compressed(0);
}

template <class T, class I>
Csr<T, I> Intermediate<T, I>::csc() const {
  return compressed(1);
}

template <class T, class I>
Fcoo<T, I> Intermediate<T, I>::fcoo(Modes kept) const {
  const Fcoo<double, I> entries = pattern_->segmented(kept);
  Fcoo<T, I> result{
      entries.segments,
      entries.entries,
      {},
      entries.flags,
      entries.segmentsBefore,
      gather(entries.values, kept == Modes::ascending(kept.size()), kept.size() > 0 ? 1 : 2)};
  std::ranges::copy(entries.indices, result.indices);
  return result;
}

#define TEXC_INSTANTIATE_SAMPLE(T, I, U)                                                           \
  template Intermediate<T, I>::Intermediate(Queue &, int, SparseStore<U, I> &,                     \
                                            std::span<const int>, std::span<const Index>)
#define TEXC_INSTANTIATE_INTERMEDIATES(I)                                                          \
  template class Intermediate<float, I>;                                                           \
  template class Intermediate<double, I>;                                                          \
  TEXC_INSTANTIATE_SAMPLE(float, I, float);                                                        \
  TEXC_INSTANTIATE_SAMPLE(float, I, double);                                                       \
  TEXC_INSTANTIATE_SAMPLE(double, I, double)

TEXC_INSTANTIATE_INTERMEDIATES(std::int32_t);
TEXC_INSTANTIATE_INTERMEDIATES(std::int64_t);

} // namespace texc::cuda
