#include "dense/packed.hpp"

#include "dense/instantiate.hpp"
#include "dense/openblas.hpp"
#include "dense/staging.hpp"
#include "dense/tiles.hpp"
#include "host/openmp.hpp"
#include "texc/host.hpp"

#include <atomic>

namespace texc::dense {
namespace {

/// The columns of B that are packed at once, to stay in the last-level cache.
constexpr Index blockColumns = 3072;

/// The number of threads that this many multiplications keep busy.
Index teamFor(double multiplications) {
  return static_cast<Index>(std::clamp<double>(multiplications / 2e5, 1, threads()));
}

template <class T>
using Packer = void (*)(View<const T, 2>, T *, Index);

template <class T>
void packFactor(const Factor<T> &factor, Range rows, Range depth, Packer<T> pack, Index width,
                T *panels) {
  const Index distance = width * depth.size();
  const auto packPart = [&](View<const T, 2> a, Range i, Range k) {
    if (i.size() > 0 && k.size() > 0)
      pack(block(a, i.begin, k.begin, i.size(), k.size()),
           panels + ((i.begin - rows.begin) * depth.size()) + ((k.begin - depth.begin) * width),
           distance);
  };
  const View<const T, 2> a = factor.array;
  if (!factor.isSymmetric)
    return packPart(a, rows, depth);
  for (Index top = rows.begin; top < rows.end; top += width) {
    if (top >= depth.end)
      return packPart(a, {top, rows.end}, depth);
    const Range panel{top, std::min(top + width, rows.end)};
    const Range crossing{std::max(top, depth.begin), std::clamp(panel.end, depth.begin, depth.end)};
    packPart(a, panel, {depth.begin, crossing.begin});
    packPart(transposed(a), panel, {crossing.end, depth.end});
    T *to = panels + ((top - rows.begin) * depth.size());
    for (Index k = crossing.begin; k < crossing.end; ++k)
      for (Index i = top; i < top + width; ++i)
        to[((k - depth.begin) * width) + i - top] =
            i < panel.end ? a(std::max(i, k), std::min(i, k)) : 0;
  }
}

/// C = alpha A B' + beta C within `part`, for a C with adjacent rows.
template <class T>
struct Product {
  T alpha;
  Factor<T> a;
  Factor<T> b;
  T beta;
  View<T, 2> c;
  Part part;
  Range columns;
  Range depth;
};

/// The threads that share one packed block of B, as one of them sees them.
template <class T>
struct Team {
  Index thread;
  Index size;
  T *packedA;
  T *packedB;
  /// The first block of A that no thread has taken. A thread that is alone needs none.
  std::atomic<Index> *nextBlock = nullptr;
};

/// Multiplies all of A's columns in `depth` by a packed block of B.
template <class T>
void multiplyBlocks(const Product<T> &p, const Team<T> &team, Range columns, Range depth) {
  const Tiles<T> &tile = tiles<T>();
  const Index m = p.c.extent(0);
  const Range used{rowsIn(p.part, columns.begin, {0, m}).begin,
                   rowsIn(p.part, columns.end - 1, {0, m}).end};
  // A triangle takes more and smaller blocks to share out evenly.
  const Index least = p.part == Part::All || team.size == 1 ? team.size : 2 * team.size;
  const Index blocks = roundUp(ceilDiv(used.size(), tile.blockRows), least);
  const auto multiplyBlock = [&](Index index) {
    // The longest rows come first.
    const Range rows =
        used.share(tile.rows, p.part == Part::Lower ? blocks - 1 - index : index, blocks);
    packFactor(p.a, rows, depth, tile.packTall, tile.rows, team.packedA);
    tile.multiply({team.packedA, team.packedB, depth.size(), p.alpha,
                   depth.begin == p.depth.begin ? p.beta : 1, p.c, p.part, rows, columns});
  };
  if (team.size == 1) {
    for (Index index = 0; index < blocks; ++index)
      multiplyBlock(index);
    return;
  }
  if (team.thread == 0)
    *team.nextBlock = 0;
  // B is packed when all threads have come here, and free again when all have finished.
  host::waitForTeam();
  for (Index index = (*team.nextBlock)++; index < blocks; index = (*team.nextBlock)++)
    multiplyBlock(index);
  host::waitForTeam();
}

template <class T>
void multiplyOnTeam(const Product<T> &p, const Team<T> &team) {
  const Tiles<T> &tile = tiles<T>();
  const Index across = ceilDiv(p.columns.size(), blockColumns);
  const Index slabs = ceilDiv(p.depth.size(), tile.blockDepth);
  for (Index step = 0; step < across; ++step) {
    const Range columns = p.columns.share(tile.columns, step, across);
    for (Index slab = 0; slab < slabs; ++slab) {
      const Range depth = p.depth.share(8, slab, slabs);
      const Range own = columns.share(tile.columns, team.thread, team.size);
      packFactor(p.b, own, depth, tile.packWide, tile.columns,
                 team.packedB + ((own.begin - columns.begin) * depth.size()));
      multiplyBlocks(p, team, columns, depth);
    }
  }
}

/// What the threads divide among them. Only with rows do they have to wait for each other.
enum class Split : std::uint8_t { Rows, Columns, Depth };

Split chooseSplit(Index m, Index n, Index k, Part part, Index team) {
  if (m * n <= 320 * 320 && k >= 2 * team * std::max<Index>({m, n, 64}))
    return Split::Depth;
  return part == Part::All && m <= 128 * team && n > m ? Split::Columns : Split::Rows;
}

template <class T>
void multiplyColumnMajor(const Product<T> &whole) {
  const Tiles<T> &tile = tiles<T>();
  const Index m = whole.c.extent(0);
  const Index n = whole.c.extent(1);
  const Index k = whole.depth.size();
  const Index size = teamFor(static_cast<double>(m * n) * k);
  const Split split = size == 1 ? Split::Rows : chooseSplit(m, n, k, whole.part, size);

  Scratch scratch;
  const Index depth = roundUp(std::min(k, tile.blockDepth), 16);
  const auto packedA = scratch.array<T>(tile.blockRows * depth, size);
  const auto packedB = scratch.array<T>(roundUp(std::min(n, blockColumns), tile.columns) * depth,
                                        split == Split::Rows ? 1 : size);
  const auto partial = scratch.array<T>(m, n * (split == Split::Depth ? size - 1 : 0));
  if (size == 1)
    return multiplyOnTeam(whole, {0, 1, packedA.data(), packedB.data()});
  if (split == Split::Rows) {
    std::atomic<Index> nextBlock;
    return host::runTeam(static_cast<int>(size), [&](Index thread, Index granted) {
      multiplyOnTeam(whole, {thread, granted, &packedA(0, thread), packedB.data(), &nextBlock});
    });
  }
  parallelFor(size, [&](Index thread) {
    Product<T> share = whole;
    if (split == Split::Columns)
      share.columns = whole.columns.share(tile.columns, thread, size);
    else
      share.depth = whole.depth.share(8, thread, size);
    if (split == Split::Depth && thread > 0) {
      share.c = columnRange(partial, (thread - 1) * n, n);
      share.beta = 0;
    }
    multiplyOnTeam(share, {0, 1, &packedA(0, thread), &packedB(0, thread)});
  });
  for (Index left = 0; left < partial.extent(1); left += n)
    forEachElement(whole.c, whole.part,
                   [=, c = whole.c](Index i, Index j) { c(i, j) += partial(i, left + j); });
}

/// Packs the panel of `t` that starts at row `top`, as `PackedTriangle` describes.
template <class T>
void packTriangleRows(Triangle<const T> t, bool invert, Index top, T *panel) {
  const Tiles<T> &tile = tiles<T>();
  const Index n = t.array.extent(0);
  const Index width = tile.columns;
  const Index count = std::min(width, n - top);
  const Range dense = t.isLower ? Range{0, top} : Range{top + count, n};
  tile.packWide(block(t.array, top, dense.begin, count, dense.size()),
                panel + (dense.begin * width), 0);
  std::fill(panel + (n * width), panel + (roundUp(n, width) * width), T{0});
  const auto corner = columnMajor(panel + (top * width), width, width);
  for (Index j = 0; j < width; ++j) {
    for (Index i = 0; i < width; ++i) {
      const bool stored = i < count && j < count && (t.isLower ? i > j : i < j);
      corner(i, j) = stored ? t.array(top + i, top + j) : 0;
    }
    const T pivot = t.isUnit || j >= count ? 1 : t.array(top + j, top + j);
    corner(j, j) = invert ? 1 / pivot : pivot;
  }
}

} // namespace

bool prefersPacked(Index m, Index n, Index k) {
  static const bool isWanted = isOpenBlas() && !std::getenv("TEXC_BLAS_ONLY");
  return isWanted && std::min({m, n, k}) >= 4 && static_cast<double>(m * n) * k >= 4096 &&
         tiles<double>().areFast;
}

bool prefersPackedGemm(Index m, Index n, Index k) {
  static const bool isBlasSlow = detail::blasFellBackOnSse();
  return prefersPacked(m, n, k) && (tiles<double>().lanes >= 8 || isBlasSlow);
}

template <class T>
void multiplyPacked(T alpha, Factor<T> a, Factor<T> b, T beta, View<T, 2> c, Part part) {
  if (runsAlongRows(c))
    return multiplyPacked(alpha, b, a, beta, transposed(c), transposed(part));
  Scratch scratch;
  const Staged result(scratch, c, Order::ByColumns, part, useFor(beta));
  multiplyColumnMajor<T>(
      {alpha, a, b, beta, result.view(), part, {0, c.extent(1)}, {0, a.array.extent(1)}});
}

template <class T>
void applyTrianglePacked(T alpha, Triangle<const T> t, bool invert, View<T, 2> b) {
  const Tiles<T> &tile = tiles<T>();
  const Index m = b.extent(0);
  const Index n = b.extent(1);
  const Index order = roundUp(m, tile.columns);
  const Index size = teamFor(static_cast<double>(m * n) * m);
  Scratch scratch;
  // Each thread packs the triangle for itself, which is no slower than fetching it from another.
  const auto triangles = scratch.array<T>(order * order, size);
  const auto panels = scratch.array<T>(tile.rows * order, size);
  parallelFor(size, [&](Index thread) {
    for (Index top = 0; top < m; top += tile.columns)
      packTriangleRows(t, invert, top, &triangles(top * order, thread));
    const PackedTriangle<T> packed{&triangles(0, thread), order, t.isLower, invert, alpha};
    T *panel = &panels(0, thread);
    const Range own = Range{0, n}.share(tile.lanes, thread, size);
    for (Index left = own.begin; left < own.end; left += tile.rows) {
      const Index count = std::min(tile.rows, own.end - left);
      const auto sides = transposed(columnRange(b, left, count));
      tile.packTall(sides, panel, 0);
      std::fill(panel + (m * tile.rows), panel + (order * tile.rows), T{0});
      tile.applyTriangle(packed, panel, count);
      tile.copy({panel, {count, m}, {1, tile.rows}}, sides);
    }
  });
}

TEXC_INSTANTIATE(multiplyPacked);
TEXC_INSTANTIATE(applyTrianglePacked);

} // namespace texc::dense
