// Compiled once for each instruction set; Highway picks one at run time.
#include "dense/tiles.hpp"

#include "dense/instantiate.hpp"
#include "simd_targets.hpp"

#include <cstring>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dense/tiles.cpp"
#include <hwy/foreach_target.h>

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace texc::dense::HWY_NAMESPACE {
namespace {
namespace hn = hwy::HWY_NAMESPACE;

template <class T>
constexpr Index lanes = hn::MaxLanes(hn::ScalableTag<T>());
/// The elements in a cache line.
template <class T>
constexpr Index line = 64 / sizeof(T);
// A tile takes three quarters of the registers, of which there are 32 with vectors of 64 bytes.
constexpr bool isWide = HWY_MAX_BYTES >= 64;
constexpr Index tileVectors = isWide ? 3 : 2;
constexpr Index tileColumns = isWide ? 8 : 6;
template <class T>
constexpr Index tileRows = tileVectors * lanes<T>;

/// Stores the `N` x `N` block whose rows start at `from` as columns.
template <Index N, class T>
HWY_INLINE void transposeBlock(const T *from, Index fromStride, T *to, Index toStride) {
  const hn::CappedTag<T, N> tag;
  hn::Vec<decltype(tag)> rows[N];
#pragma GCC unroll 16
  for (Index i = 0; i < N; ++i)
    rows[i] = hn::LoadU(tag, from + (i * fromStride));
  if constexpr (N > 1) {
    // Each round rotates the bits of an element's position by one.
#pragma GCC unroll 16
    for (Index round = 1; round < N; round *= 2) {
      hn::Vec<decltype(tag)> next[N];
#pragma GCC unroll 16
      for (Index i = 0; i < N / 2; ++i) {
        next[i] = hn::ConcatEven(tag, rows[(2 * i) + 1], rows[2 * i]);
        next[i + (N / 2)] = hn::ConcatOdd(tag, rows[(2 * i) + 1], rows[2 * i]);
      }
#pragma GCC unroll 16
      for (Index i = 0; i < N; ++i)
        rows[i] = next[i];
    }
  }
#pragma GCC unroll 16
  for (Index i = 0; i < N; ++i)
    hn::StoreU(rows[i], tag, to + (i * toStride));
}

template <class T>
void copyElements(View<const T, 2> a, View<T, 2> b) {
  for (Index j = 0; j < b.extent(1); ++j)
    for (Index i = 0; i < b.extent(0); ++i)
      b(i, j) = a(i, j);
}

/// Copies from an A that runs along rows, in blocks of order `N` and at the edges in smaller ones.
template <Index N, class T>
void transposeBlocks(View<const T, 2> a, View<T, 2> b) {
  const Index rows = b.extent(0) / N * N;
  const Index columns = b.extent(1) / N * N;
  for (Index j = 0; j < columns; j += N)
    for (Index i = 0; i < rows; i += N)
      transposeBlock<N>(&a(i, j), a.stride(0), &b(i, j), b.stride(1));
  if constexpr (N > 1) {
    if (const Index rest = b.extent(0) - rows; rest > 0)
      transposeBlocks<N / 2>(rowRange(a, rows, rest), rowRange(b, rows, rest));
    if (const Index rest = b.extent(1) - columns; rest > 0)
      transposeBlocks<N / 2>(block(a, 0, columns, rows, rest), block(b, 0, columns, rows, rest));
  }
}

template <class T>
void copyBlock(View<const T, 2> a, View<T, 2> b) {
  if (b.stride(0) != 1 && b.stride(1) == 1)
    copyBlock(transposed(a), transposed(b));
  else if (b.stride(0) == 1 && a.stride(0) != 1 && a.stride(1) == 1)
    transposeBlocks<std::min<Index>(lanes<T>, 8)>(a, b);
  else
    copyElements(a, b);
}

// The runs that packing reads are too short for the processor's own prefetcher, so both ways of
// packing whole panels fetch the next ones themselves.

/// Packs a few columns at a time across all panels, so that each is read as a stream.
template <Index Width, class T>
void packAlongColumns(View<const T, 2> a, T *panels, Index distance) {
  constexpr Index streams = 8;
  const auto [rows, depth] = a.extents();
  for (Index first = 0; first < depth; first += streams)
    for (Index top = 0; top < rows; top += Width)
      for (Index k = first; k < std::min(first + streams, depth); ++k) {
        for (Index i = 0; i < Width; i += line<T>)
          hwy::Prefetch(&a(top + i, std::min(k + streams, depth - 1)));
        std::memcpy(panels + (top / Width * distance) + (k * Width), &a(top, k), Width * sizeof(T));
      }
}

template <Index Width, class T>
void packAlongRows(View<const T, 2> a, T *panels, Index distance) {
  constexpr Index order = std::min<Index>(std::gcd(Width, lanes<T>), 8);
  const auto [rows, depth] = a.extents();
  const Index whole = depth / line<T> * line<T>;
  for (Index top = 0; top < rows; top += order) {
    const View<T, 2> to(panels + (top / Width * distance) + (top % Width), {order, depth},
                        {1, Width});
    const Index ahead = std::min(top + std::max<Index>(order, 8), rows - order);
    for (Index first = 0; first < whole; first += line<T>) {
      for (Index i = 0; i < order; ++i)
        hwy::Prefetch(&a(ahead + i, first));
      for (Index k = first; k < first + line<T>; k += order)
        transposeBlock<order>(&a(top, k), a.stride(0), &to(0, k), Width);
    }
    copyElements(block(a, top, whole, order, depth - whole), columnRange(to, whole, depth - whole));
  }
}

template <Index Width, class T>
void pack(View<const T, 2> a, T *panels, Index distance) {
  const Index depth = a.extent(1);
  const Index whole = a.stride(0) == 1 || a.stride(1) == 1 ? a.extent(0) / Width * Width : 0;
  if (a.stride(0) == 1)
    packAlongColumns<Width>(rowRange(a, 0, whole), panels, distance);
  else
    packAlongRows<Width>(rowRange(a, 0, whole), panels, distance);
  for (Index top = whole; top < a.extent(0); top += Width) {
    const Index count = std::min(Width, a.extent(0) - top);
    T *to = panels + (top / Width * distance);
    if (count < Width)
      std::fill_n(to, Width * depth, T{0});
    copyBlock(rowRange(a, top, count), View<T, 2>(to, {count, depth}, {1, Width}));
  }
}

/// `Vectors` vectors of rows by `tileColumns` columns, in registers.
template <class T, Index Vectors>
struct Tile {
  using Tag = hn::ScalableTag<T>;
  hn::Vec<Tag> at[tileColumns][Vectors];

  /// The product of a tall panel and the transpose of a wide one.
  HWY_INLINE Tile(const T *a, const T *b, Index depth) {
#pragma GCC unroll 16
    for (auto &column : at)
#pragma GCC unroll 16
      for (auto &sum : column)
        sum = hn::Zero(Tag());
#pragma GCC unroll 2
    for (Index k = 0; k < depth; ++k, a += tileRows<T>, b += tileColumns) {
      hn::Vec<Tag> left[Vectors];
#pragma GCC unroll 16
      for (Index v = 0; v < Vectors; ++v)
        left[v] = hn::LoadU(Tag(), a + (v * lanes<T>));
#pragma GCC unroll 16
      for (Index j = 0; j < tileColumns; ++j) {
        const auto right = hn::Set(Tag(), b[j]);
#pragma GCC unroll 16
        for (Index v = 0; v < Vectors; ++v)
          at[j][v] = hn::MulAdd(left[v], right, at[j][v]);
      }
    }
  }

  /// This = alpha this + beta C.
  HWY_INLINE void combine(T alpha, T beta, const T *c, Index stride) {
#pragma GCC unroll 16
    for (auto &column : at)
#pragma GCC unroll 16
      for (auto &sum : column)
        sum = hn::Mul(sum, hn::Set(Tag(), alpha));
    if (beta == 0)
      return;
#pragma GCC unroll 16
    for (Index j = 0; j < tileColumns; ++j)
#pragma GCC unroll 16
      for (Index v = 0; v < Vectors; ++v)
        at[j][v] = hn::MulAdd(hn::Set(Tag(), beta),
                              hn::LoadU(Tag(), c + (j * stride) + (v * lanes<T>)), at[j][v]);
  }

  HWY_INLINE void store(T *c, Index stride) const {
#pragma GCC unroll 16
    for (Index j = 0; j < tileColumns; ++j)
#pragma GCC unroll 16
      for (Index v = 0; v < Vectors; ++v)
        hn::StoreU(at[j][v], Tag(), c + (j * stride) + (v * lanes<T>));
  }

  /// Substitution with a packed diagonal block.
  template <bool IsLower>
  HWY_INLINE void solve(const T *triangle) {
#pragma GCC unroll 16
    for (Index step = 0; step < tileColumns; ++step) {
      const Index k = IsLower ? step : tileColumns - 1 - step;
      const T *column = triangle + (k * tileColumns);
#pragma GCC unroll 16
      for (auto &x : at[k])
        x = hn::Mul(x, hn::Set(Tag(), column[k]));
#pragma GCC unroll 16
      for (Index j = 0; j < tileColumns; ++j)
        if (IsLower ? j > k : j < k)
#pragma GCC unroll 16
          for (Index v = 0; v < Vectors; ++v)
            at[j][v] = hn::NegMulAdd(at[k][v], hn::Set(Tag(), column[j]), at[j][v]);
    }
  }
};

template <Index Vectors, class T>
HWY_NOINLINE void multiplyTile(const T *a, const T *b, Index depth, T alpha, T beta, T *c,
                               Index stride) {
#pragma GCC unroll 16
  for (Index j = 0; j < tileColumns; ++j) {
    for (Index i = 0; i < Vectors * lanes<T>; i += line<T>)
      hwy::Prefetch(c + (j * stride) + i);
    hwy::Prefetch(c + (j * stride) + (Vectors * lanes<T>)-1);
  }
  Tile<T, Vectors> tile(a, b, depth);
  tile.combine(alpha, beta, c, stride);
  tile.store(c, stride);
}

/// A tile that the edge of C or its diagonal cuts goes through a buffer.
template <class T>
void multiplyCutTile(const PackedProduct<T> &p, const T *a, const T *b, Range rows, Range columns) {
  // Whole vectors above the part that is wanted are skipped.
  const Index skip = (rowsIn(p.part, columns.begin, rows).begin - rows.begin) / lanes<T> * lanes<T>;
  const Index top = rows.begin + skip;
  const Index vectors = (rowsIn(p.part, columns.end - 1, rows).end - top + lanes<T> - 1) / lanes<T>;
  HWY_ALIGN T buffer[tileColumns * tileRows<T>];
  const auto multiply = vectors == 1   ? multiplyTile<1, T>
                        : vectors == 2 ? multiplyTile<2, T>
                                       : multiplyTile<tileVectors, T>;
  multiply(a + skip, b, p.depth, p.alpha, 0, buffer, tileRows<T>);
  const T beta = p.beta;
  for (Index j = columns.begin; j < columns.end; ++j) {
    const auto [begin, end] = rowsIn(p.part, j, rows);
    const T *from = buffer + ((j - columns.begin) * tileRows<T>);
    T *to = &p.c(0, j);
    for (Index i = begin; i < end; ++i)
      to[i] = beta == 0 ? from[i - top] : from[i - top] + (beta * to[i]);
  }
}

template <class T>
void multiply(const PackedProduct<T> &p) {
  for (Index left = p.columns.begin; left < p.columns.end; left += tileColumns) {
    const Range columns{left, std::min(left + tileColumns, p.columns.end)};
    const T *b = p.b + ((left - p.columns.begin) * p.depth);
    for (Index top = p.rows.begin; top < p.rows.end; top += tileRows<T>) {
      const Range rows{top, std::min(top + tileRows<T>, p.rows.end)};
      const T *a = p.a + ((top - p.rows.begin) * p.depth);
      const Index inFirst = rowsIn(p.part, left, rows).size();
      const Index inLast = rowsIn(p.part, columns.end - 1, rows).size();
      if (inFirst == tileRows<T> && inLast == tileRows<T> && columns.size() == tileColumns)
        multiplyTile<tileVectors>(a, b, p.depth, p.alpha, p.beta, &p.c(top, left), p.c.stride(1));
      else if (inFirst > 0 || inLast > 0)
        multiplyCutTile(p, a, b, rows, columns);
    }
  }
}

template <Index Vectors, class T>
void applyTriangleTo(const PackedTriangle<T> &t, T *panel) {
  for (Index step = 0; step < t.order; step += tileColumns) {
    // A solve needs the new values of the other rows, and a product the old ones.
    const Index first = t.isLower == t.invert ? step : t.order - tileColumns - step;
    const Index own = t.invert ? 0 : tileColumns;
    const Range used =
        t.isLower ? Range{0, first + own} : Range{first + tileColumns - own, t.order};
    const T *rows = t.triangle + (first * t.order);
    T *x = panel + (first * tileRows<T>);
    Tile<T, Vectors> tile(panel + (used.begin * tileRows<T>), rows + (used.begin * tileColumns),
                          used.size());
    tile.combine(t.invert ? -1 : t.alpha, t.invert ? t.alpha : 0, x, tileRows<T>);
    if (t.invert && t.isLower)
      tile.template solve<true>(rows + (first * tileColumns));
    else if (t.invert)
      tile.template solve<false>(rows + (first * tileColumns));
    tile.store(x, tileRows<T>);
  }
}

template <class T>
void applyTriangle(const PackedTriangle<T> &t, T *panel, Index count) {
  if (count <= lanes<T>)
    applyTriangleTo<1>(t, panel);
  else if (count <= 2 * lanes<T>)
    applyTriangleTo<2>(t, panel);
  else
    applyTriangleTo<tileVectors>(t, panel);
}

template <class T>
constexpr Tiles<T> table{.areFast = lanes<double> >= 4,
                         .lanes = lanes<T>,
                         .rows = tileRows<T>,
                         .columns = tileColumns,
                         .blockRows = 24 * lanes<T>,
                         .blockDepth = 320,
                         .packTall = pack<tileRows<T>, T>,
                         .packWide = pack<tileColumns, T>,
                         .copy = copyBlock<T>,
                         .multiply = multiply<T>,
                         .applyTriangle = applyTriangle<T>};

} // namespace

const Tiles<float> *floatTiles() { return &table<float>; }
const Tiles<double> *doubleTiles() { return &table<double>; }

} // namespace texc::dense::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace texc::dense {

HWY_EXPORT(floatTiles);
HWY_EXPORT(doubleTiles);

template <class T>
const Tiles<T> &tiles() {
  if constexpr (std::is_same_v<T, float>)
    return *HWY_DYNAMIC_DISPATCH(floatTiles)();
  else
    return *HWY_DYNAMIC_DISPATCH(doubleTiles)();
}

TEXC_INSTANTIATE(tiles);

} // namespace texc::dense
#endif
