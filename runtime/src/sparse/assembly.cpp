// Rows are computed once, in chunks that the threads take as they become free, into lists of their
// own. When the length of each row is known, the chunks are copied to their places. Rows that can
// be counted first need no lists.
#include "texc/sparse/assembly.hpp"

#include "sparse/counted_rows.hpp"
#include "sparse/instantiate.hpp"
#include "sparse/list.hpp"
#include "sparse/store.hpp"

namespace texc::detail {
namespace {

template <class T, class I>
class DenseRowMemory {
public:
  static constexpr double bytesPerIndex =
      sizeof(double) + sizeof(std::uint16_t) + sizeof(I) + (1.0 / 8);

  DenseRow<T, I> ofLength(Index length) {
    if (list_.size() < length + DenseRow<T, I>::slack) {
      values_ = Buffer<double>(length, 0);
      touched_ = Buffer<std::uint16_t>(length, 0);
      bits_ = Buffer<std::uint64_t>((length / 64) + (length / 4096) + 2, 0);
      list_ = Buffer<I>(length + DenseRow<T, I>::slack, 0);
    }
    return {values_.data(), touched_.data(), list_.data(), bits_.data(), length};
  }

private:
  Buffer<double> values_;
  Buffer<std::uint16_t> touched_;
  Buffer<I> list_;
  Buffer<std::uint64_t> bits_;
};

/// Where the entries of some rows were put.
struct Chunk {
  int thread;
  Index first;
  Index count;
  Index target;
};

/// An array that is written again unless another tensor has come to share it.
template <class I>
class Recycled {
public:
  I *take(Index size) {
    if (buffer_.use_count() != 1)
      buffer_ = std::make_shared<Buffer<I>>();
    buffer_->resize(size);
    return buffer_->data();
  }
  Shared<I> shared() const { return {buffer_, buffer_->data()}; }

private:
  std::shared_ptr<Buffer<I>> buffer_;
};

} // namespace

template <class T, class I>
struct Assembly {
  std::vector<List<T, I>> lists;
  std::vector<DenseRowMemory<T, I>> denseRows;
  Recycled<I> offsets;
  Recycled<I> indices;

  /// Empties `store`. After an exception it stays so, and dense rows that may be dirty are gone.
  static std::shared_ptr<Assembly> takeFrom(Store<T, I> &store, Extents extents) {
    store.assign(SparseTensor<T, I>(extents).store().pattern(), nullptr);
    return store.assembly ? std::move(store.assembly) : std::make_shared<Assembly>();
  }

  static void finish(std::shared_ptr<Assembly> assembly, Store<T, I> &store, Extents extents,
                     Format format) {
    store.assign(std::make_shared<Pattern<I>>(
                     extents, compressedStructure(format, extents, assembly->offsets.shared(),
                                                  assembly->indices.shared())),
                 store.ownValues.data());
    store.assembly = std::move(assembly);
  }
};

static int countParts(Index rows, Index work) {
  return partsFor(work + std::min(rows, std::numeric_limits<Index>::max() - work));
}

static Index countChunks(Index rows, Index work, int parts) {
  constexpr Index leastChunkWork = 8192;
  return parts * std::clamp<Index>(std::min(rows, work / leastChunkWork) / parts, 1, 128);
}

template <class T, class I>
void assembleRows(SparseTensor<T, I> &result, Extents extents, Format format, Index work,
                  bool accumulates, const void *body, RowLoop<T, I> loop) {
  if (format != Format::csr() && format != Format::csc())
    throw Error("a result that is made row by row is either CSR or CSC");
  Store<T, I> &store = result.storeToOverwrite();
  const auto assembly = Assembly<T, I>::takeFrom(store, extents);

  const Index rows = extents[format.sparse[0]];
  const Index length = accumulates ? extents[format.sparse[1]] : 0;
  const int parts = countParts(rows, work);
  checkAffordable("assembling", extents,
                  ((rows + 1.0) * sizeof(I)) +
                      (DenseRowMemory<T, I>::bytesPerIndex * length * parts));
  assembly->lists.resize(parts);
  assembly->denseRows.resize(parts);
  for (List<T, I> &list : assembly->lists)
    list.size = 0;

  I *const offsets = assembly->offsets.take(rows + 1);
  std::vector<Chunk> chunks(countChunks(rows, work, parts));
  forEachTask(std::ssize(chunks), parts, [&](int thread, Index chunk) {
    List<T, I> &list = assembly->lists[thread];
    const Index first = list.size;
    loop(body, evenPart(rows, chunk, std::ssize(chunks)),
         assembly->denseRows[thread].ofLength(length), list, offsets);
    chunks[chunk] = {thread, first, list.size - first, 0};
  });

  Index total = 0;
  for (Chunk &chunk : chunks)
    chunk.target = std::exchange(total, total + chunk.count);
  checkCount<I>(total);
  I *const indices = assembly->indices.take(total);
  store.ownValues.resize(total);
  runParts(parts, [&](int thread) {
    const List<T, I> &list = assembly->lists[thread];
    for (Index position = 0; position < std::ssize(chunks); ++position)
      if (const Chunk &chunk = chunks[position]; chunk.thread == thread) {
        const auto [begin, end] = evenPart(rows, position, std::ssize(chunks));
        std::exclusive_scan(offsets + begin, offsets + end, offsets + begin, chunk.target);
        std::copy_n(list.indices + chunk.first, chunk.count, indices + chunk.target);
        std::copy_n(list.values + chunk.first, chunk.count, store.ownValues.data() + chunk.target);
      }
  });
  offsets[rows] = static_cast<I>(total);
  Assembly<T, I>::finish(assembly, store, extents, format);
}

template <class T, class I>
void writeCountedRows(SparseTensor<T, I> &result, const std::array<Index, 2> &extents,
                      Format format, Index work, const std::function<Index(Index)> &count,
                      const std::type_identity_t<std::function<void(Index, I *, T *)>> &write) {
  Store<T, I> &store = result.storeToOverwrite();
  const auto assembly = Assembly<T, I>::takeFrom(store, extents);
  const Index rows = extents[format.sparse[0]];
  checkAffordable("assembling", extents, (rows + 1.0) * sizeof(I));
  const int parts = countParts(rows, work);
  const Index chunks = countChunks(rows, work, parts);
  const auto forEachRow = [&](auto body) {
    forEachTask(chunks, parts, [&](int, Index chunk) {
      for (auto [i, end] = evenPart(rows, chunk, chunks); i < end; ++i)
        body(i);
    });
  };

  I *const offsets = assembly->offsets.take(rows + 1);
  forEachRow([&](Index i) { offsets[i] = static_cast<I>(count(i)); });
  Index total = 0;
  for (Index i = 0; i < rows; ++i)
    total += std::exchange(offsets[i], static_cast<I>(total));
  checkCount<I>(total);
  checkAffordable("assembling", extents, static_cast<double>(total) * (sizeof(T) + sizeof(I)));
  offsets[rows] = static_cast<I>(total);
  I *const indices = assembly->indices.take(total);
  store.ownValues.resize(total);
  forEachRow([&](Index i) { write(i, indices + offsets[i], store.ownValues.data() + offsets[i]); });
  Assembly<T, I>::finish(assembly, store, extents, format);
}

#define INSTANTIATE(T, I)                                                                          \
  template void assembleRows(SparseTensor<T, I> &, Extents, Format, Index, bool, const void *,     \
                             RowLoop<T, I>);                                                       \
  template void writeCountedRows(SparseTensor<T, I> &, const std::array<Index, 2> &, Format,       \
                                 Index, const std::function<Index(Index)> &,                       \
                                 const std::function<void(Index, I *, T *)> &);
TEXC_FOR_SPARSE_TYPES(INSTANTIATE)

} // namespace texc::detail
