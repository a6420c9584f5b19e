#include "texc/c/sparse_kernels.h"

#include "c/descriptors.hpp"
#include "c/handle.hpp"
#include "errors.hpp"
#include "sparse/list.hpp"
#include "texc/blas.hpp"
#include "texc/c/entry.hpp"
#include "texc/sparse.hpp"

#include <fmt/core.h>

#include <limits>

namespace texc::c {
namespace {

using Words = std::span<const Index>;

template <class T, class I>
const SparseTensor<T, I> &tensorIn(const texc_sparse *handle) {
  const auto *tensor = handle ? std::any_cast<SparseTensor<T, I>>(&handle->tensor) : nullptr;
  if (!tensor)
    throw OperandError(fmt::format("a sparse operand must hold a tensor of type TEXC_F{}_I{}",
                                   8 * sizeof(T), 8 * sizeof(I)));
  return *tensor;
}

/// The tensor to overwrite, which keeps its memory if it has these types already.
template <class T, class I>
SparseTensor<T, I> &resultIn(texc_sparse *handle) {
  checkArray("a sparse result", handle, {});
  if (auto *held = std::any_cast<SparseTensor<T, I>>(&handle->tensor))
    return *held;
  return handle->tensor.emplace<SparseTensor<T, I>>(Words(std::array<Index, 1>{}));
}

Format readFormat(Words words) {
  Modes sparse;
  Modes dense;
  for (const Index mode : words.subspan(3))
    (std::cmp_less(sparse.size(), words[2]) ? sparse : dense).append(static_cast<int>(mode));
  const auto ordering = static_cast<Ordering>(words[1]);
  switch (words[0]) {
  case TEXC_CSR:
    return Format::csr();
  case TEXC_CSC:
    return Format::csc();
  case TEXC_COO:
  case TEXC_MODE_GENERIC:
    return Format::modeGeneric(sparse, dense).under(ordering);
  case TEXC_CSF:
    return Format::csf(sparse, dense).under(ordering);
  case TEXC_MODE_SPECIFIC:
    return Format::modeSpecific(sparse, dense);
  case TEXC_FCOO:
    return Format::fcoo(sparse).under(ordering);
  case TEXC_HICOO:
    return Format::hicoo(sparse.size()).under(ordering);
  default:
    throw OperandError(fmt::format("{} is not a texc_sparse_format", words[0]));
  }
}

void lend(const void *data, Index size, texc_vector *result) {
  *result = {nullptr, const_cast<void *>(data), 0, {size}, {1}};
}

template <class Element>
void lend(std::span<Element> array, texc_vector *result) {
  lend(array.data(), std::ssize(array), result);
}

template <class T, class I>
std::span<const I> offsetsOf(const SparseTensor<T, I> &tensor, const Format &format, Index level) {
  const detail::Levels<I> &levels = tensor.arrays(format).levels;
  const Index above = format.kind == Format::Kind::Csf ? level - 1 : 0;
  return {levels.offsets[above], static_cast<std::size_t>(levels.sizes[above] + 1)};
}

template <class T, class I>
void lendIndices(const SparseTensor<T, I> &tensor, const Format &format, Index level,
                 texc_vector *result) {
  const detail::Levels<I> &levels = tensor.arrays(format).levels;
  lend(levels.indices[level], levels.sizes[level], result);
}

template <class T, class I>
std::span<const T> valuesOf(const SparseTensor<T, I> &tensor, const Format &format) {
  const auto [levels, values] = tensor.arrays(format);
  return {values, static_cast<std::size_t>(levels.entries * levels.blockSize)};
}

template <class T, class I>
std::span<const std::uint64_t> flagsOf(const SparseTensor<T, I> &tensor, const Format &format) {
  const detail::Levels<I> &levels = tensor.arrays(format).levels;
  return {levels.flags, static_cast<std::size_t>((levels.entries / 64) + 1)};
}

template <class T, class I>
std::span<T> assignPattern(SparseTensor<T, I> &result, Words extents, const Format &format,
                           const SparseTensor<T, I> &source, const Format &walked) {
  T *const values = result.assignPattern(extents, format, source, walked);
  return {values, static_cast<std::size_t>(result.nonzeros())};
}

template <class T, class I>
std::span<T> copyValues(const SparseTensor<T, I> &source, SparseTensor<T, I> &result) {
  const Format format = source.format();
  const std::span<T> values = assignPattern(result, source.shape(), format, source, format);
  std::ranges::copy(valuesOf(source, format), values.begin());
  return values;
}

template <class T, class I>
void compressInto(const texc_tensor *dense, SparseTensor<T, I> &result) {
  const Indexed<T> array = indexedAs<T>(dense, "");
  result = detail::nonzerosOf<T, I>(array.data, {array.extents, array.rank},
                                    {array.strides, array.rank});
}

template <class T, class I>
void assignBands(const texc_tensor *stored, Index upper, SparseTensor<T, I> &result) {
  const Indexed<T> bands = indexedAs<T>(stored, "");
  if (bands.rank != 2)
    throw Error("band storage is a matrix");
  Sparse<T, 2, I> matrix;
  setBands({bands.data, {bands.extents[0], bands.extents[1]}, {bands.strides[0], bands.strides[1]}},
           upper, matrix);
  result = matrix;
}

template <class T, class I>
void assignIdentity(Words extents, SparseTensor<T, I> &result) {
  Sparse<T, 2, I> identity;
  setIdentity(extents[0], extents[1], identity);
  result = identity;
}

template <class T, class I>
void assignZero(Words extents, SparseTensor<T, I> &result) {
  result = SparseTensor<T, I>(extents);
}

std::vector<Span> readSpans(Words words) {
  std::vector<Span> spans;
  for (; words.size() >= 3; words = words.subspan(3))
    spans.push_back({words[0], words[1], words[2]});
  return spans;
}

template <class T, class I>
void assignKron(const SparseTensor<T, I> &a, const SparseTensor<T, I> &b,
                SparseTensor<T, I> &result) {
  Sparse<T, 2, I> product;
  kron({a, b}, product);
  result = product;
}

template <class T>
using Factors = std::shared_ptr<SparseFactors<T>>;

template <class T>
SparseFactors<T> &factorsIn(const texc_sparse *handle) {
  const auto *factors = handle ? std::any_cast<Factors<T>>(&handle->tensor) : nullptr;
  if (!factors)
    throw OperandError(fmt::format("a handle must hold factors of type f{}", 8 * sizeof(T)));
  return **factors;
}

template <class T, class I>
void factorInto(const SparseTensor<T, I> &matrix, Index kind, texc_sparse *handle) {
  checkArray("a sparse result", handle, {});
  if (kind < 0 || kind > static_cast<Index>(MatrixKind::Upper))
    throw OperandError(fmt::format("{} is not a texc::MatrixKind", kind));
  if (!std::any_cast<Factors<T>>(&handle->tensor))
    handle->tensor = std::make_shared<SparseFactors<T>>();
  factorsIn<T>(handle).factor(static_cast<MatrixKind>(kind), matrix, nullptr);
}

template <class T>
void solveWith(SparseFactors<T> &factors, bool transposed, Index mode, const texc_tensor *x) {
  const Indexed<T> array = indexedAs<T>(x, "");
  factors.solveAlong(transposed, mode, array.data, {array.extents, array.rank},
                     {array.strides, array.rank});
}

/// The runtime's function takes only contiguous column-major matrices.
template <class T, class I>
void leadingVectorsOf(const SparseTensor<T, I> &tensor, Index mode, View<T, 2> gram, View<T, 2> u) {
  std::vector<T> elements(gram.size() + u.size());
  const View<T, 2> packed = columnMajor(elements.data(), gram.extent(0), gram.extent(1));
  const View<T, 2> vectors = columnMajor(elements.data() + gram.size(), u.extent(0), u.extent(1));
  copy(gram, packed);
  leadingVectors(tensor, mode, packed, vectors);
  copy(vectors, u);
}

template <class T, class I>
T fitOf(const SparseTensor<T, I> &tensor, const texc_vector *inputs, View<T, 1> coefficients,
        const texc_vector *indices, T norm, T square) {
  FitReader<T> reader(inputs, indices);
  const char *names = reader.readNames();
  return fit(indexed(tensor, names), reader.readModel(coefficients), norm, square);
}

/// `collectBlocks` for a caller that has the loop, on one thread.
template <class T, class I>
class Collector {
public:
  static void start(texc_sparse *handle, Words extents, const Format &format) {
    checkArray("a sparse result", handle, {});
    detail::checkExtents<I>(extents);
    const auto self = std::make_shared<Collector>();
    self->extents.assign(extents.begin(), extents.end());
    self->format = format;
    self->list.extents = self->extents;
    self->list.format = Format::modeGeneric(format.sparse, format.dense);
    self->list.width = std::ssize(format.sparse);
    for (const int mode : format.dense)
      self->list.blockSize *= extents[mode];
    handle->tensor = self;
  }

  static std::span<T> block(texc_sparse *handle, Words indices) {
    Collector &self = *heldBy(handle);
    return {self.writer.block(indices), static_cast<std::size_t>(self.list.blockSize)};
  }

  static void finish(texc_sparse *handle) {
    const std::shared_ptr<Collector> self = std::move(heldBy(handle));
    const auto handOver = [](const void *erased, int, detail::Found<T, I> &found) {
      Collector &collector = **static_cast<decltype(&self)>(erased);
      static_cast<detail::List<T, I> &>(found) = std::move(collector.list);
    };
    detail::assembleBlocks<T, I>(resultIn<T, I>(handle), self->extents, self->format, 1, &self,
                                 handOver);
  }

private:
  static std::shared_ptr<Collector> &heldBy(texc_sparse *handle) {
    return std::any_cast<std::shared_ptr<Collector> &>(handle->tensor);
  }

  detail::List<T, I> list;
  std::vector<Index> extents;
  Format format;
  BlockWriter<T, I> writer{list};
};

/// Runs `body` with an index of the type that `wide` stands for.
template <class Body>
int withIndexType(std::int64_t wide, const Body &body) {
  return guarded([&] { wide != 0 ? body(std::int64_t{}) : body(std::int32_t{}); });
}

} // namespace
} // namespace texc::c

using namespace texc;
using namespace texc::c;

// The words that the calls in sparse_kernels.def read their parameters with.
#define VIEW(a) viewAs<TEXC_REAL>(a)
#define WORDS(x) Words(first<const Index>(x), x->extents[0])
#define FORMAT(x) readFormat(WORDS(x))
#define SPARSE(a) tensorIn<TEXC_REAL, I>(a)
#define RESULT(a) resultIn<TEXC_REAL, I>(a)
#define FACTORS(a) factorsIn<TEXC_REAL>(a)
#define COLLECTOR Collector<TEXC_REAL, I>

#define TEXC_KERNELS "texc/c/sparse_kernels.def"
#define TEXC_KERNEL(name, parameters, call)                                                        \
  int TEXC_SYMBOL(name) parameters {                                                               \
    return withIndexType(wide, [&]<class I>(I) { call; });                                         \
  }
#define TEXC_REDUCTION(name, parameters, call)                                                     \
  TEXC_REAL TEXC_SYMBOL(name) parameters {                                                         \
    TEXC_REAL value = std::numeric_limits<TEXC_REAL>::quiet_NaN();                                 \
    withIndexType(wide, [&]<class I>(I) { value = call; });                                        \
    return value;                                                                                  \
  }

#include "texc/c/each_type.def"
