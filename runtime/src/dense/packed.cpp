#include "dense/packed.hpp"

#include "dense/openblas.hpp"
#include "dense/scratch.hpp"
#include "gemm/kernels.hpp"
#include "host/openmp.hpp"
#include "host/team.hpp"
#include "instantiate.hpp"
#include "texc/host.hpp"

#include <atomic>

namespace texc::dense {
namespace {

using gebp::Kernels;
using gebp::Packed;

/// The block of A that stays in the second-level cache, in strips and summed points.
constexpr Index blockStrips = 24;
constexpr Index blockDepth = 320;
/// The columns of B that are packed at once, to stay in the last-level cache.
constexpr Index blockColumns = 3072;

/// The number of threads that this many multiplications keep busy.
Index teamFor(double multiplications) {
  return host::teamFor(multiplications / host::leastMultiplications);
}

/// Packs the `rows` of the symmetric matrix whose lower triangle `a` holds.
template <class T>
void packSymmetric(const Kernels<T> &kernels, View<const T, 2> a, Range rows, Range depth,
                   Packed<T> packed) {
  const Index lanes = kernels.geometry.lanes;
  const auto vectorAt = [&](Index top, Index k) {
    return packed.strip((top - rows.begin) / lanes) + ((k - depth.begin) * lanes);
  };
  const auto packPart = [&](View<const T, 2> from, Range i, Range k) {
    if (k.size() > 0)
      kernels.packMatrix(block(from, i.begin, k.begin, i.size(), k.size()),
                         {vectorAt(i.begin, k.begin), packed.stripStride});
  };
  for (Index top = rows.begin; top < rows.end; top += lanes) {
    if (top >= depth.end)
      return packPart(a, {top, rows.end}, depth);
    // A strip is stored to the left of the diagonal, and mirrored to the right of it.
    const Range strip{top, std::min(top + lanes, rows.end)};
    const Range crossing{std::max(top, depth.begin), std::clamp(strip.end, depth.begin, depth.end)};
    packPart(a, strip, {depth.begin, crossing.begin});
    packPart(transposed(a), strip, {crossing.end, depth.end});
    for (Index k = crossing.begin; k < crossing.end; ++k) {
      T *to = vectorAt(top, k);
      for (Index i = top; i < top + lanes; ++i)
        to[i - top] = i < strip.end ? a(std::max(i, k), std::min(i, k)) : 0;
    }
  }
}

template <class T>
void packFactor(const Kernels<T> &kernels, const Factor<T> &factor, Range rows, Range depth,
                Packed<T> packed) {
  if (factor.isSymmetric)
    packSymmetric(kernels, factor.array, rows, depth, packed);
  else
    kernels.packMatrix(block(factor.array, rows.begin, depth.begin, rows.size(), depth.size()),
                       packed);
}

/// The diagonals that `part` covers in the block whose first element is (`top`, `left`).
gebp::Diagonals diagonalsOf(Part part, Index top, Index left) {
  const gebp::Diagonals all;
  const Range rows = rowsIn(part, left - top, {all.lowest, all.highest});
  return {rows.begin, rows.end - 1};
}

/// C = alpha A B' + beta C within `part`, for some of its columns and summed points.
template <class T>
struct Product {
  const Kernels<T> &kernels;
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
  Packed<T> a;
  Packed<T> b;
  /// The first block of A that no thread has taken. A thread that is alone needs none.
  std::atomic<Index> *nextBlock = nullptr;
};

/// Multiplies all of A's columns in `depth` by a packed block of B.
template <class T>
void multiplyBlocks(const Product<T> &p, const Team<T> &team, Range columns, Range depth) {
  const gebp::Geometry &geometry = p.kernels.geometry;
  const Index m = p.c.extent(0);
  const Range used{rowsIn(p.part, columns.begin, {0, m}).begin,
                   rowsIn(p.part, columns.end - 1, {0, m}).end};
  // A triangle takes more and smaller blocks to share out evenly.
  const Index least = p.part == Part::All || team.size == 1 ? team.size : 2 * team.size;
  const Index blocks = roundUp(ceilDiv(used.size(), blockStrips * geometry.lanes), least);
  const T beta = depth.begin == p.depth.begin ? p.beta : 1;
  const auto multiplyBlock = [&](Index index) {
    // The longest rows come first.
    const Range rows =
        used.share(geometry.tileRows(), p.part == Part::Lower ? blocks - 1 - index : index, blocks);
    if (rows.size() == 0)
      return;
    packFactor(p.kernels, p.a, rows, depth, team.a);
    const gebp::Destination<T, gebp::Strided> c{&p.c(rows.begin, columns.begin),
                                                {rows.size(), p.c.stride(0)},
                                                {columns.size(), p.c.stride(1)},
                                                {p.alpha, beta},
                                                diagonalsOf(p.part, rows.begin, columns.begin)};
    p.kernels.multiplyMatrix({team.a, team.b, depth.size(), c});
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
  const gebp::Geometry &geometry = p.kernels.geometry;
  const Index across = ceilDiv(p.columns.size(), blockColumns);
  const Index slabs = ceilDiv(p.depth.size(), blockDepth);
  for (Index step = 0; step < across; ++step) {
    const Range columns = p.columns.share(geometry.tileColumns, step, across);
    for (Index slab = 0; slab < slabs; ++slab) {
      const Range depth = p.depth.share(8, slab, slabs);
      const Range own = columns.share(geometry.lanes, team.thread, team.size);
      T *ownStrips = team.b.strip((own.begin - columns.begin) / geometry.lanes);
      packFactor(p.kernels, p.b, own, depth, {ownStrips, team.b.stripStride});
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
void multiplyOnThreads(const Product<T> &whole) {
  const gebp::Geometry &geometry = whole.kernels.geometry;
  const Index m = whole.c.extent(0);
  const Index n = whole.c.extent(1);
  const Index k = whole.depth.size();
  const Index size = teamFor(static_cast<double>(m * n) * k);
  const Split split = size == 1 ? Split::Rows : chooseSplit(m, n, k, whole.part, size);

  Scratch scratch;
  const Index stride = geometry.stripStride(std::min(k, blockDepth));
  const Index stripsOfB = ceilDiv(std::min(n, blockColumns), geometry.lanes);
  const auto packedA = scratch.array<T>(blockStrips * stride, size);
  const auto packedB = scratch.array<T>(stripsOfB * stride, split == Split::Rows ? 1 : size);
  const auto packed = [=](View<T, 2> buffers, Index thread) {
    return Packed<T>{&buffers(0, thread), stride};
  };
  const auto partial = scratch.array<T>(m, n * (split == Split::Depth ? size - 1 : 0));
  if (size == 1)
    return multiplyOnTeam(whole, {0, 1, packed(packedA, 0), packed(packedB, 0)});
  if (split == Split::Rows) {
    std::atomic<Index> nextBlock;
    return host::runTeam(static_cast<int>(size), [&](Index thread, Index granted) {
      multiplyOnTeam(whole,
                     {thread, granted, packed(packedA, thread), packed(packedB, 0), &nextBlock});
    });
  }
  parallelFor(size, [&](Index thread) {
    Product<T> share = whole;
    if (split == Split::Columns)
      share.columns = whole.columns.share(geometry.tileColumns, thread, size);
    else
      share.depth = whole.depth.share(8, thread, size);
    if (split == Split::Depth && thread > 0) {
      share.c = columnRange(partial, (thread - 1) * n, n);
      share.beta = 0;
    }
    multiplyOnTeam(share, {0, 1, packed(packedA, thread), packed(packedB, thread)});
  });
  for (Index left = 0; left < partial.extent(1); left += n)
    forEachElement(whole.c, whole.part,
                   [=, c = whole.c](Index i, Index j) { c(i, j) += partial(i, left + j); });
}

/// Packs the strip of `t` that starts at row `top` into `strip`, as `PackedTriangle` describes.
template <class T>
void packTriangleStrip(const Kernels<T> &kernels, Triangle<const T> t, bool invert, Index top,
                       View<T, 2> strip) {
  const Index n = t.array.extent(0);
  const Index lanes = strip.extent(0);
  const Index order = strip.extent(1);
  const Index count = std::clamp<Index>(n - top, 0, lanes);
  const auto clear = [&](Index begin, Index end) {
    std::fill(strip.data() + (begin * lanes), strip.data() + (end * lanes), T{0});
  };
  // The diagonal blocks need not line up with the strips. A strip may be all padding.
  const Index width = kernels.geometry.tileColumns;
  clear(count == 0 ? 0 : top / width * width, std::min(roundUp(top + lanes, width), order));
  clear(n, order);

  const Range dense = t.isLower ? Range{0, top} : Range{top + count, n};
  if (count > 0 && dense.size() > 0)
    kernels.packMatrix(block(t.array, top, dense.begin, count, dense.size()),
                       {&strip(0, dense.begin), 0});
  for (Index j = 0; j < std::min(lanes, order - top); ++j) {
    const Range stored = t.isLower ? Range{j + 1, count} : Range{0, j < count ? j : 0};
    T *to = &strip(0, top + j);
    for (Index i = stored.begin; i < stored.end; ++i)
      to[i] = t.array(top + i, top + j);
    const T pivot = t.isUnit || j >= count ? 1 : t.array(top + j, top + j);
    to[j] = invert ? 1 / pivot : pivot;
  }
}

Index doublesInVector() { return gebp::selectKernels<double>().geometry.lanes; }

} // namespace

bool prefersPacked(Index m, Index n, Index k) {
  static const bool isWanted = isOpenBlas() && !std::getenv("TEXC_BLAS_ONLY");
  return isWanted && std::min({m, n, k}) >= 4 && static_cast<double>(m * n) * k >= 4096 &&
         doublesInVector() >= 4;
}

bool prefersPackedGemm(Index m, Index n, Index k) {
  static const bool isBlasSlow = detail::blasFellBackOnSse();
  return prefersPacked(m, n, k) && (doublesInVector() >= 8 || isBlasSlow);
}

template <class T>
void multiplyPacked(T alpha, Factor<T> a, Factor<T> b, T beta, View<T, 2> c, Part part) {
  if (runsAlongRows(c))
    return multiplyPacked(alpha, b, a, beta, transposed(c), transposed(part));
  const Range columns{0, c.extent(1)};
  const Range depth{0, a.array.extent(1)};
  multiplyOnThreads<T>({gebp::selectKernels<T>(), alpha, a, b, beta, c, part, columns, depth});
}

template <class T>
void applyTrianglePacked(T alpha, Triangle<const T> t, bool invert, View<T, 2> b) {
  const Kernels<T> &kernels = gebp::selectKernels<T>();
  const gebp::Geometry &geometry = kernels.geometry;
  const Index lanes = geometry.lanes;
  const Index m = b.extent(0);
  const Index n = b.extent(1);
  const Index order = roundUp(m, geometry.tileColumns);
  const Index strips = ceilDiv(order, lanes);
  const Index stride = geometry.stripStride(order);
  const Index size = teamFor(static_cast<double>(m * n) * m);
  Scratch scratch;
  // Each thread packs the triangle for itself, which is no slower than fetching it from another.
  const auto triangles = scratch.array<T>(strips * stride, size);
  const auto panels = scratch.array<T>(geometry.tileVectors * stride, size);
  parallelFor(size, [&](Index thread) {
    const Packed<T> triangle{&triangles(0, thread), stride};
    for (Index strip = 0; strip < strips; ++strip)
      packTriangleStrip(kernels, t, invert, strip * lanes,
                        columnMajor(triangle.strip(strip), lanes, order));
    const Packed<T> x{&panels(0, thread), stride};
    const Range own = Range{0, n}.share(lanes, thread, size);
    for (Index left = own.begin; left < own.end; left += geometry.tileRows()) {
      const Index count = std::min(geometry.tileRows(), own.end - left);
      const auto sides = transposed(columnRange(b, left, count));
      kernels.packMatrix(sides, x);
      for (Index strip = 0; strip < geometry.tileVectors; ++strip)
        std::fill(x.strip(strip) + (m * lanes), x.strip(strip) + (order * lanes), T{0});
      kernels.applyTriangle({triangle, order, t.isLower, invert, alpha}, x, count);
      kernels.unpackMatrix(x, sides);
    }
  });
}

TEXC_INSTANTIATE(multiplyPacked);
TEXC_INSTANTIATE(applyTrianglePacked);

} // namespace texc::dense
