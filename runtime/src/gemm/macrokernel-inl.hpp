// The macro-kernel: the two loops over the tiles of a pair of packed blocks.

#include "gemm/store-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::gebp::HWY_NAMESPACE {

/// The width of the micro-kernel for the last few columns.
inline constexpr Index narrowColumns = 4;

/// Deals out the lines of the next blocks of A and B evenly among the tiles of the present ones.
template <class T>
struct NextBlocks {
  std::array<simd::Lookahead<T>, 2> blocks;
  Index linesPerTile;

  HWY_INLINE simd::Lookahead<T> take() {
    return blocks[blocks[0].lines.empty() ? 1 : 0].take(linesPerTile);
  }
};

template <class T>
struct NoNextBlocks {
  HWY_INLINE simd::Lookahead<T> take() { return {}; }
};

/// A large block of B waits in the last cache, too far away to be read on demand. The tiles of a
/// panel each fetch a share of the strips that the next panel adds. Some processors fetch into the
/// first cache whatever the hint, so tiles that each fetched all of it would displace the strips
/// in use.
template <class T>
class NextColumns {
public:
  template <class Map>
  HWY_INLINE NextColumns(const BlockProduct<T, Map> &product, const Tile &panel)
      : sweep_(endOfPanel(product, panel.column)), depth_(product.depth) {
    const Index elements =
        endOfPanel(product, panel.column + tileColumns) - endOfPanel(product, panel.column);
    const Index tiles = std::max<Index>(1, panel.vectors / tileVectors);
    sweep_.step = ceilDiv(elements * Index{sizeof(T)}, tiles * depth_);
  }

  HWY_INLINE Sweep take() {
    const Sweep share = sweep_;
    sweep_.address += sweep_.step * depth_;
    return share;
  }

private:
  template <class Map>
  HWY_INLINE static const T *endOfPanel(const BlockProduct<T, Map> &product, Index column) {
    const Index end = std::min(column + tileColumns, product.c.columns.size());
    return product.b.strip(ceilDiv(end, lanes<T>));
  }

  Sweep sweep_;
  Index depth_;
};

/// What the tiles of a panel fetch while they multiply.
template <class T, class Blocks>
struct Upcoming {
  Blocks &blocks;
  NextColumns<T> columns;
};

/// A panel is a tile of any height: the strips with anything to store in a few columns.
template <class T, class Map>
HWY_INLINE Tile panelAt(const Destination<T, Map> &c, Index column) {
  const Index columns = std::min(tileColumns, c.columns.size() - column);
  const Index endRow = std::min(c.rows.size(), c.diagonals.endRow(column + columns - 1));
  const Index strip = std::max<Index>(0, c.diagonals.firstRow(column)) / lanes<T>;
  return {strip, std::max<Index>(0, ceilDiv(endRow, lanes<T>) - strip), column, columns};
}

/// Starts to fetch the part of C that the tile of `panel` at `strip` updates, if there is one.
template <class T, class Map>
HWY_INLINE void prefetchOutput(const Destination<T, Map> &c, const Tile &panel, Index strip) {
  const Index end = std::min(strip + tileVectors, panel.strip + panel.vectors);
  if (c.update.streaming || strip >= end)
    return;
  // A row in each line, and the last row, which is in one more unless C is aligned. Each strip of a
  // tensor may be in a line of its own.
  constexpr Index step = std::is_same_v<Map, Strided> ? simd::lineLength<T> : lanes<T>;
  constexpr Index count = ceilDiv(tileVectors * lanes<T>, step) + 1;
  Index rows[count];
  TEXC_UNROLL
  for (Index i = 0; i < count; ++i)
    rows[i] = c.rows[std::min((strip * lanes<T>)+(i * step), (end * lanes<T>)-1)];
  TEXC_UNROLL
  for (Index j = 0; j < tileColumns; ++j) {
    const T *column = c.data + c.columns[panel.column + std::min(j, panel.columns - 1)];
    TEXC_UNROLL
    for (const Index row : rows)
      hwy::Prefetch(column + row);
  }
}

/// Runs down `panel` from `strip` for as long as tiles of `Vectors` strips fit. The loop is here so
/// that short sums do not pay for a call and its set-up in each tile.
template <Index Vectors, Index Columns, class T, class Map, class Next>
HWY_NOINLINE void multiplyTiles(const BlockProduct<T, Map> &product, const Tile &tiles, Index strip,
                                Next &next) {
  // The stores could change anything but copies.
  const BlockProduct<T, Map> block = product;
  const Tile panel = tiles;
  do {
    if constexpr (Vectors == tileVectors)
      prefetchOutput(block.c, panel, strip + Vectors);
    const Tile tile{strip, Vectors, panel.column, panel.columns};
    MicroKernel<T, Vectors, Columns> kernel(block.a, block.b, tile);
    kernel.accumulate(0, block.depth, next.blocks.take(), next.columns.take());
    store(kernel, block.c, tile);
    strip += Vectors;
  } while (Vectors == tileVectors && strip + Vectors <= panel.strip + panel.vectors);
}

/// Covers `panel` from `strip` on with the largest tiles that fit.
template <Index Vectors, Index Columns, class T, class Map, class Next>
HWY_INLINE void multiplyPanel(const BlockProduct<T, Map> &product, const Tile &panel, Index strip,
                              Next &next) {
  const Index tiles = (panel.strip + panel.vectors - strip) / Vectors;
  if (tiles > 0)
    multiplyTiles<Vectors, Columns>(product, panel, strip, next);
  if constexpr (Vectors > 1)
    multiplyPanel<Vectors - 1, Columns>(product, panel, strip + (tiles * Vectors), next);
}

/// A few columns of B stay in the first cache while the strips of A pass by from the second.
template <class T, class Map, class Blocks>
HWY_INLINE void multiplyBlocks(const BlockProduct<T, Map> &product, Blocks nextBlocks) {
  const Destination<T, Map> &c = product.c;
  for (Tile panel = panelAt(c, 0); panel.columns > 0;) {
    const Tile following = panelAt(c, panel.column + tileColumns);
    if (following.columns > 0)
      prefetchOutput(c, following, following.strip);
    Upcoming<T, Blocks> next{nextBlocks, {product, panel}};
    if (panel.columns > narrowColumns)
      multiplyPanel<tileVectors, tileColumns>(product, panel, panel.strip, next);
    else
      multiplyPanel<tileVectors, narrowColumns>(product, panel, panel.strip, next);
    panel = following;
  }
  if (c.update.streaming)
    hwy::FlushStream();
}

template <class T>
void multiplyMatrix(const BlockProduct<T, Strided> &product) {
  multiplyBlocks(product, NoNextBlocks<T>{});
}

template <class T>
void multiplyTensor(const BlockProduct<T, Scattered> &product, simd::Lookahead<T> nextA,
                    simd::Lookahead<T> nextB) {
  const Index tiles = ceilDiv(product.c.rows.size(), tileVectors * lanes<T>) *
                      ceilDiv(product.c.columns.size(), tileColumns);
  const Index lines = std::ssize(nextA.lines) + std::ssize(nextB.lines);
  multiplyBlocks(product, NextBlocks<T>{{nextA, nextB}, ceilDiv(lines, tiles)});
}

} // namespace texc::gebp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
