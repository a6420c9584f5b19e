#include "texc/sparse/operations.hpp"

#include "sparse/counted_rows.hpp"
#include "sparse/instantiate.hpp"
#include "sparse/store.hpp"
#include "texc/sparse/assembly.hpp"

namespace texc {

using namespace detail;

namespace {

template <class T, class I>
struct Term {
  T scale;
  const SparseTensor<T, I> &tensor;
};

template <class T, class I>
void addOnOnePattern(Term<T, I> a, Term<T, I> b, SparseTensor<T, I> &result) {
  const Format format = a.tensor.format();
  const T *const left = a.tensor.arrays(format).values;
  const T *const right = b.tensor.arrays(format).values;
  T *const sum = result.assignPattern(a.tensor.shape(), format, a.tensor, format);
  forEach(result.nonzeros(), [=](Index p) { sum[p] = (a.scale * left[p]) + (b.scale * right[p]); });
}

template <class T, class I>
void addMatrices(Term<T, I> a, Term<T, I> b, SparseTensor<T, I> &result) {
  const bool byColumns = a.tensor.format() == Format::csc() && b.tensor.format() == Format::csc();
  const Sparse<T, 2, I> first = a.tensor;
  const Sparse<T, 2, I> second = b.tensor;
  const Compressed<T, I> left = byColumns ? first.csc() : first.csr();
  const Compressed<T, I> right = byColumns ? second.csc() : second.csr();
  const auto mergeRow = [=](Index i, auto push) {
    Index p = left.offsets[i];
    Index q = right.offsets[i];
    const Index leftEnd = left.offsets[i + 1];
    const Index rightEnd = right.offsets[i + 1];
    while (p < leftEnd && q < rightEnd) {
      const I index = std::min(left.indices[p], right.indices[q]);
      const bool inLeft = left.indices[p] == index;
      const bool inRight = right.indices[q] == index;
      push(index,
           (inLeft ? a.scale * left.values[p] : 0) + (inRight ? b.scale * right.values[q] : 0));
      p += inLeft;
      q += inRight;
    }
    for (; p < leftEnd; ++p)
      push(left.indices[p], a.scale * left.values[p]);
    for (; q < rightEnd; ++q)
      push(right.indices[q], b.scale * right.values[q]);
  };
  const auto count = [=](Index i) {
    Index entries = 0;
    mergeRow(i, [&](I, T) { ++entries; });
    return entries;
  };
  const auto write = [=](Index i, I *indices, T *values) {
    mergeRow(i, [&](I index, T value) {
      *indices++ = index;
      *values++ = value;
    });
  };
  writeCountedRows(result, first.extents(), byColumns ? Format::csc() : Format::csr(),
                   first.nonzeros() + second.nonzeros(), count, write);
}

/// Lists the entries of both, and leaves the rest to the sort.
template <class T, class I>
void addTensors(Term<T, I> a, Term<T, I> b, SparseTensor<T, I> &result) {
  const Format own = a.tensor.format();
  const Format format = own.dense == b.tensor.format().dense
                            ? Format::modeGeneric(own.sparse, own.dense)
                            : Format::coo(Modes::ascending(a.tensor.order()));
  const auto left = a.tensor.arrays(format);
  const auto right = b.tensor.arrays(format);
  Entries<I> entries{left.levels.entries + right.levels.entries, {}};
  for (std::size_t level = 0; level < format.sparse.size(); ++level) {
    Buffer<I> indices(entries.count);
    std::copy_n(right.levels.indices[level], right.levels.entries,
                std::copy_n(left.levels.indices[level], left.levels.entries, indices.data()));
    entries.indices.push_back(share(std::move(indices)));
  }
  const Index split = left.levels.entries * left.levels.blockSize;
  Buffer<T> values(entries.count * left.levels.blockSize);
  forEach(values.size(), [&](Index p) {
    values[p] = p < split ? a.scale * left.values[p] : b.scale * right.values[p - split];
  });
  result = fromEntries(a.tensor.shape(), format, std::move(entries), std::move(values));
}

/// Whether offsets for every row and column would be small beside the entries.
template <class T, class I>
bool suitsRows(const SparseTensor<T, I> &a, const SparseTensor<T, I> &b) {
  return a.order() == 2 && a.extent(0) / 16 <= a.nonzeros() + b.nonzeros();
}

template <class T, class I>
void kronOfTwo(const Sparse<T, 2, I> &a, const Sparse<T, 2, I> &b, Sparse<T, 2, I> &result) {
  const auto multiply = [](Index first, Index second) {
    Index product = 0;
    return __builtin_mul_overflow(first, second, &product) ? std::numeric_limits<Index>::max()
                                                           : product;
  };
  const std::array extents{multiply(a.extent(0), b.extent(0)), multiply(a.extent(1), b.extent(1))};
  checkExtents<I>(extents);
  const Compressed<T, I> left = a.csr();
  const Compressed<T, I> right = b.csr();
  const Index count = multiply(left.offsets[left.size], right.offsets[right.size]);
  checkCount<I>(count);
  checkAffordable("assembling", extents, static_cast<double>(count) * (sizeof(T) + sizeof(I)));
  const Index width = b.extent(1);
  const auto countRow = [=](Index number) {
    const Index i = number / right.size;
    const Index k = number % right.size;
    return Index{left.offsets[i + 1] - left.offsets[i]} * (right.offsets[k + 1] - right.offsets[k]);
  };
  const auto writeRow = [=](Index number, I *indices, T *values) {
    const Index i = number / right.size;
    const Index k = number % right.size;
    for (Index p = left.offsets[i]; p < left.offsets[i + 1]; ++p)
      for (Index q = right.offsets[k]; q < right.offsets[k + 1]; ++q) {
        *indices++ = static_cast<I>((left.indices[p] * width) + right.indices[q]);
        *values++ = left.values[p] * right.values[q];
      }
  };
  writeCountedRows(result, extents, Format::csr(), count, countRow, writeRow);
}

} // namespace

template <class T, class I>
void kron(std::initializer_list<std::type_identity_t<Sparse<T, 2, I>>> factors,
          Sparse<T, 2, I> &result) {
  if (factors.size() < 2)
    throw Error("a Kronecker product needs two matrices or more");
  Sparse<T, 2, I> left = *factors.begin();
  for (const Sparse<T, 2, I> &next : std::span(factors).subspan(1, factors.size() - 2)) {
    Sparse<T, 2, I> product;
    kronOfTwo(left, next, product);
    left = product;
  }
  kronOfTwo(left, *std::rbegin(factors), result);
}

template <class T, class I>
void add(Scalar<T> alpha, const SparseTensor<T, I> &a, Scalar<T> beta, const SparseTensor<T, I> &b,
         SparseTensor<T, I> &result) {
  if (!std::ranges::equal(a.shape(), b.shape()))
    rejectShape("the second term of a sum", b.shape(), a.shape());
  if (a.store().pattern() == b.store().pattern())
    addOnOnePattern<T, I>({alpha, a}, {beta, b}, result);
  else if (suitsRows(a, b))
    addMatrices<T, I>({alpha, a}, {beta, b}, result);
  else
    addTensors<T, I>({alpha, a}, {beta, b}, result);
}

template <class T, class I>
void setIdentity(Index rows, Index columns, Sparse<T, 2, I> &result) {
  writeRows(result, {rows, columns}, Format::csr(), rows, [=](Index i, RowWriter<T, I> &row) {
    if (i < columns)
      row.push(i, 1);
  });
}

template <class T, class I>
void setBands(std::type_identity_t<View<const T, 2>> bands, Index upper, Sparse<T, 2, I> &result) {
  const Index order = bands.extent(1);
  const Index lower = bands.extent(0) - upper - 1;
  if (upper < 0 || lower < 0)
    throw Error("band storage must hold the main diagonal");
  checkCount<I>(bands.size());
  writeRows(result, {order, order}, Format::csr(), bands.size(),
            [=](Index i, RowWriter<T, I> &row) {
              for (Index j = std::max<Index>(i - lower, 0); j < std::min(i + upper + 1, order); ++j)
                row.push(j, bands(upper + i - j, j));
            });
}

template <class T, class I>
SparseTensor<T, I> detail::nonzerosOf(const T *data, Extents extents, Extents strides) {
  checkExtents<I>(extents);
  // Elements are numbered in the order of memory.
  std::vector<std::size_t> modes(extents.size());
  std::iota(modes.begin(), modes.end(), 0);
  std::ranges::sort(modes, {}, [&](std::size_t mode) { return strides[mode]; });
  std::vector<Index> steps(extents.size());
  Index size = std::ranges::count(extents, 0) > 0 ? 0 : 1;
  for (const std::size_t mode : modes)
    steps[mode] = std::exchange(size, size * extents[mode]);
  const bool contiguous = std::ranges::equal(steps, strides);
  const auto element = [&](Index number) {
    Index offset = 0;
    for (std::size_t mode = 0; !contiguous && mode < extents.size(); ++mode)
      offset += number / steps[mode] % extents[mode] * strides[mode];
    return data[contiguous ? number : offset];
  };

  const Buffer<Index> kept = runOffsets<Index>(size, [&](Index k) { return element(k) != 0; });
  Entries<I> entries{kept.size() - 1, {}};
  for (std::size_t mode = 0; mode < extents.size(); ++mode) {
    Buffer<I> indices(entries.count);
    forEach(entries.count,
            [&](Index p) { indices[p] = static_cast<I>(kept[p] / steps[mode] % extents[mode]); });
    entries.indices.push_back(share(std::move(indices)));
  }
  Buffer<T> values(entries.count);
  forEach(entries.count, [&](Index p) { values[p] = element(kept[p]); });
  return fromEntries(extents, std::move(entries), std::move(values));
}

#define INSTANTIATE(T, I)                                                                          \
  template void add(T, const SparseTensor<T, I> &, T, const SparseTensor<T, I> &,                  \
                    SparseTensor<T, I> &);                                                         \
  template void kron<T, I>(std::initializer_list<Sparse<T, 2, I>>, Sparse<T, 2, I> &);             \
  template void setBands<T, I>(View<const T, 2>, Index, Sparse<T, 2, I> &);                        \
  template void setIdentity(Index, Index, Sparse<T, 2, I> &);                                      \
  template SparseTensor<T, I> detail::nonzerosOf<T, I>(const T *, Extents, Extents);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc
