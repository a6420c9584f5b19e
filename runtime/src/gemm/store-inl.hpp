// The epilogue of a product: the sums of one tile reach C.

#include "gemm/microkernel-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::gebp::HWY_NAMESPACE {

/// Updates C from a tile in memory. This serves what vectors cannot store: rows that are not
/// contiguous in C, and parts of vectors where there are no masks.
template <class T, class Map>
HWY_NOINLINE void updateRagged(const Destination<T, Map> c, const Tile tile, const T *sums) {
  const simd::Update<T> update{c.update.alpha, c.update.beta};
  for (Index i = 0; i < tile.vectors; ++i) {
    const Strip strip = c.rows.strip(tile.strip + i, lanes<T>);
    const Index top = (tile.strip + i) * lanes<T>;
    for (Index j = 0; j < tile.columns; ++j) {
      const auto [begin, end] = c.diagonals.lanesIn(tile.column + j, top, strip.lanes);
      const T *sum = sums + (((j * tile.vectors) + i) * lanes<T>);
      T *column = c.data + c.columns[tile.column + j];
      if (strip.contiguous && begin == 0 && end > 0)
        updateFirst(hn::Load(Tag<T>(), sum), column + c.rows[top], end, update);
      else
        for (Index lane = begin; lane < end; ++lane)
          updateScalar(sum[lane], column + c.rows[top + lane], update);
    }
  }
}

template <class T, Index Vectors, Index Columns, class Map>
HWY_INLINE void storeRagged(const MicroKernel<T, Vectors, Columns> &kernel,
                            const Destination<T, Map> &c, const Tile &tile) {
  HWY_ALIGN T sums[Columns * Vectors * lanes<T>];
  TEXC_UNROLL
  for (Index j = 0; j < Columns; ++j) {
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      hn::Store(kernel.sums[j][i], Tag<T>(), sums + (((j * Vectors) + i) * lanes<T>));
  }
  updateRagged(c, tile, sums);
}

/// For contiguous strips, of which some are partial or cut by a diagonal.
template <bool IsCut, class T, Index Vectors, Index Columns, class Map>
HWY_INLINE void storeMasked(const MicroKernel<T, Vectors, Columns> &kernel,
                            const Destination<T, Map> &c, const Tile &tile) {
  TEXC_UNROLL
  for (Index i = 0; i < Vectors; ++i) {
    const Index top = (tile.strip + i) * lanes<T>;
    const Index count = c.rows.strip(tile.strip + i, lanes<T>).lanes;
    T *row = c.data + c.rows[top];
    TEXC_UNROLL
    for (Index j = 0; j < Columns; ++j) {
      if (j >= tile.columns)
        continue;
      const auto [begin, end] =
          IsCut ? c.diagonals.lanesIn(tile.column + j, top, count) : std::pair{Index{0}, count};
      updateLanes(kernel.sums[j][i], row + c.columns[tile.column + j], begin, end, c.update);
    }
  }
}

template <class T, Index Vectors, Index Columns, class Map>
HWY_INLINE void storeWhole(const MicroKernel<T, Vectors, Columns> &kernel,
                           const Destination<T, Map> &c, const Tile &tile,
                           const simd::Update<T> &update) {
  T *rows[Vectors];
  TEXC_UNROLL
  for (Index i = 0; i < Vectors; ++i)
    rows[i] = c.data + c.rows[(tile.strip + i) * lanes<T>];
  TEXC_UNROLL
  for (Index j = 0; j < Columns; ++j) {
    if (j >= tile.columns)
      continue;
    const Index column = c.columns[tile.column + j];
    TEXC_UNROLL
    for (Index i = 0; i < Vectors; ++i)
      updateFirst(kernel.sums[j][i], rows[i] + column, lanes<T>, update);
  }
}

template <class T, Index Vectors, Index Columns, class Map>
HWY_INLINE void store(const MicroKernel<T, Vectors, Columns> &kernel, const Destination<T, Map> &c,
                      const Tile &tile) {
  const Index top = tile.strip * lanes<T>;
  const bool isCut = c.diagonals.firstRow(tile.column + tile.columns - 1) > top ||
                     c.diagonals.endRow(tile.column) < top + (Vectors * lanes<T>);
  bool contiguous = true;
  bool whole = !isCut;
  TEXC_UNROLL
  for (Index i = 0; i < Vectors; ++i) {
    const Strip strip = c.rows.strip(tile.strip + i, lanes<T>);
    contiguous &= strip.contiguous;
    whole &= strip.lanes == lanes<T>;
  }
  if (!contiguous || (!whole && !hasMaskedMemory))
    return storeRagged(kernel, c, tile);
  if (!whole)
    return isCut ? storeMasked<true>(kernel, c, tile) : storeMasked<false>(kernel, c, tile);
  // Each kind of update gets a copy of the stores, in which nothing is tested.
  if (c.update.streaming)
    return storeWhole(kernel, c, tile, {c.update.alpha, 0, true});
  if (c.update.beta == 0)
    return storeWhole(kernel, c, tile, {c.update.alpha, 0});
  storeWhole(kernel, c, tile, {c.update.alpha, c.update.beta});
}

} // namespace texc::gebp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
