// The micro-kernel: one tile of C, summed in registers.

#if defined(TEXC_CONTRACTION_MICROKERNEL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TEXC_CONTRACTION_MICROKERNEL_INL
#undef TEXC_CONTRACTION_MICROKERNEL_INL
#else
#define TEXC_CONTRACTION_MICROKERNEL_INL
#endif

#include "contraction/simd/vector-inl.hpp"

#include <numeric>

HWY_BEFORE_NAMESPACE();
namespace texc::contraction::HWY_NAMESPACE {

// A tile takes three quarters of the registers, of which there are 32 with vectors of 64 bytes and
// on 64-bit Arm, and otherwise 16. Its height is whole cache lines if that many allow it, so that
// streaming stores complete each line that they begin.
#if HWY_MAX_BYTES >= 64
inline constexpr Index tileVectors = 3;
inline constexpr Index tileColumns = 8;
#elif HWY_MAX_BYTES == 16 && HWY_ARCH_ARM_A64
inline constexpr Index tileVectors = 4;
inline constexpr Index tileColumns = 6;
#else
inline constexpr Index tileVectors = 2;
inline constexpr Index tileColumns = 6;
#endif

/// The width of the kernel for the last few columns.
inline constexpr Index narrowColumns = 4;

/// A tile's place in a block.
struct Tile {
  Index strip;
  Index column;
};

/// Updates C from a tile in memory. This serves edges, and rows that are not contiguous in C.
template <class T>
HWY_NOINLINE void updateRagged(const BlockProduct<T> &block, Tile tile, const T *sums,
                               Index vectors) {
  const Update<T> update{block.update.alpha, block.update.beta};
  const Index columns = std::min(tileColumns, std::ssize(block.columns) - tile.column);
  const Index *columnOffsets = &block.columns[tile.column];
  for (Index i = 0; i < vectors; ++i) {
    const Strips::Strip strip = block.rows->strips[tile.strip + i];
    const Index *offsets = &block.rows->offsets[(tile.strip + i) * lanes<T>];
    for (Index j = 0; j < columns; ++j) {
      const T *sum = sums + (((j * vectors) + i) * lanes<T>);
      T *column = block.c + columnOffsets[j];
      if (strip.contiguous)
        updateFirst(hn::Load(Tag<T>(), sum), column + offsets[0], strip.lanes, update);
      else
        for (Index lane = 0; lane < strip.lanes; ++lane)
          updateScalar(sum[lane], column + offsets[lane], update);
    }
  }
}

template <class T, Index Vectors, Index Columns>
class MicroKernel {
public:
  /// Computes and stores `tile`, and meanwhile fetches the lines of `ahead`.
  static HWY_NOINLINE void run(const BlockProduct<T> &block, Tile tile, const Lookahead<T> &ahead) {
    MicroKernel kernel(block, tile);
    const Index end = block.depth * lanes<T>;
    Index at = 0;

    const T *origin = ahead.origin;
    const Index *line = ahead.lines.data();
    const Index *lastLine = line + ahead.lines.size();
    for (; lastLine - line > (end - at) / lanes<T> && lastLine - line >= 3 && at < end;
         at += lanes<T>, line += 3) {
      prefetchFar(origin + line[0]);
      prefetchFar(origin + line[1]);
      prefetchFar(origin + line[2]);
      kernel.accumulate(at);
    }
    for (const Index stop = std::min(end, at + ((lastLine - line) * lanes<T>)); at < stop;
         at += lanes<T>) {
      prefetchFar(origin + *line++);
      kernel.accumulate(at);
    }
    // A large block of B waits in the last cache, too far away to be read on demand.
    const T *nextColumns = kernel.b_[(Columns / group) - 1] + block.stripStride;
    _Pragma("GCC unroll 2") for (; at < end; at += lanes<T>) {
      prefetchFar(nextColumns + (at * ceilDiv(tileColumns, lanes<T>)));
      kernel.accumulate(at);
    }
    kernel.store(block, tile);
  }

private:
  /// The columns that are sure to share a strip of B.
  static constexpr Index group = std::min(Columns, std::gcd(tileColumns, lanes<T>));

  HWY_INLINE MicroKernel(const BlockProduct<T> &block, Tile tile) {
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      a_[i] = block.a + ((tile.strip + i) * block.stripStride);
    TEXC_UNROLL
    for (Index j = 0; j < Columns; j += group) {
      // Columns past the edge repeat the first, as memory past the last strip holds anything.
      const std::size_t wanted = tile.column + j;
      const std::size_t column = wanted < block.columns.size() ? wanted : tile.column;
      b_[j / group] = block.b + (column / lanes<T> * block.stripStride) + (column % lanes<T>);
    }
    TEXC_UNROLL
    for (Index j = 0; j < Columns; ++j) {
      TEXC_UNROLL
      for (Index i = 0; i < Vectors; ++i)
        sums_[j][i] = hn::Zero(Tag<T>());
    }
  }

  HWY_INLINE void accumulate(Index at) {
    Vector<T> a[Vectors];
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      a[i] = hn::Load(Tag<T>(), a_[i] + at);
    TEXC_UNROLL
    for (Index j = 0; j < Columns; ++j) {
      const Vector<T> b = hn::Set(Tag<T>(), b_[j / group][at + (j % group)]);
      TEXC_UNROLL
      for (Index i = 0; i < Vectors; ++i)
        sums_[j][i] = hn::MulAdd(a[i], b, sums_[j][i]);
    }
  }

  HWY_INLINE void store(const BlockProduct<T> &block, Tile tile) const {
    bool contiguous = tile.column + Columns <= std::ssize(block.columns);
    bool whole = true;
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i) {
      const Strips::Strip strip = block.rows->strips[tile.strip + i];
      contiguous &= strip.contiguous;
      whole &= strip.lanes == lanes<T>;
    }
    if (!contiguous || (!whole && !hasMaskedMemory))
      return storeRagged(block, tile);
    if constexpr (hasMaskedMemory)
      if (!whole)
        return storeMasked(block, tile);
    if (block.update.streaming)
      return storeWhole<Mode::Stream>(block, tile);
    if (block.update.beta == 0)
      return storeWhole<Mode::Overwrite>(block, tile);
    storeWhole<Mode::Add>(block, tile);
  }

  enum class Mode : std::uint8_t { Stream, Overwrite, Add };

  template <Mode mode>
  HWY_INLINE void storeWhole(const BlockProduct<T> &block, Tile tile) const {
    const Tag<T> tag;
    const Vector<T> alpha = hn::Set(tag, block.update.alpha);
    const Vector<T> beta = hn::Set(tag, block.update.beta);
    const Index *columns = &block.columns[tile.column];
    T *rows[Vectors];
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      rows[i] = block.c + block.rows->offsets[(tile.strip + i) * lanes<T>];
    TEXC_UNROLL
    for (Index j = 0; j < Columns; ++j) {
      const Index column = columns[j];
      TEXC_UNROLL
      for (Index i = 0; i < Vectors; ++i) {
        T *target = rows[i] + column;
        const Vector<T> value = hn::Mul(alpha, sums_[j][i]);
        if constexpr (mode == Mode::Stream)
          hn::Stream(value, tag, target);
        else if constexpr (mode == Mode::Overwrite)
          hn::StoreU(value, tag, target);
        else
          hn::StoreU(hn::MulAdd(beta, hn::LoadU(tag, target), value), tag, target);
      }
    }
  }

  HWY_INLINE void storeMasked(const BlockProduct<T> &block, Tile tile) const {
    const Update<T> update{block.update.alpha, block.update.beta};
    const Index *columns = &block.columns[tile.column];
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i) {
      T *row = block.c + block.rows->offsets[(tile.strip + i) * lanes<T>];
      const Index count = block.rows->strips[tile.strip + i].lanes;
      TEXC_UNROLL
      for (Index j = 0; j < Columns; ++j)
        updateFirst(sums_[j][i], row + columns[j], count, update);
    }
  }

  HWY_INLINE void storeRagged(const BlockProduct<T> &block, Tile tile) const {
    HWY_ALIGN T sums[Columns * Vectors * lanes<T>];
    TEXC_UNROLL
    for (Index j = 0; j < Columns; ++j) {
      TEXC_UNROLL
      for (Index i = 0; i < Vectors; ++i)
        hn::Store(sums_[j][i], Tag<T>(), sums + (((j * Vectors) + i) * lanes<T>));
    }
    updateRagged(block, tile, sums, Vectors);
  }

  const T *a_[Vectors];
  const T *b_[Columns / group];
  Vector<T> sums_[Columns][Vectors];
};

} // namespace texc::contraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
