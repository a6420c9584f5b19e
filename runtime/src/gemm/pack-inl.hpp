// Packing a block into strips, with vector loads along whichever axis is contiguous.

#include "gemm/kernels.hpp"
#include "simd/transpose-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::gebp::HWY_NAMESPACE {

using namespace simd::HWY_NAMESPACE;

// The runs that packing reads are too short for the processor's own prefetcher, so each load
// fetches what lies `ahead` of it. That holds for a tensor too: it was fetched during the previous
// product, but a long product pushes it back into the last cache.

/// Fetches what lies `ahead` of each lane's element, unless that is 0.
template <class T>
HWY_INLINE void fetchLanes(const T *source, const Index *offsets, Index ahead) {
  if (ahead == 0)
    return;
  TEXC_UNROLL
  for (Index lane = 0; lane < lanes<T>; ++lane)
    hwy::Prefetch(source + ahead + offsets[lane]);
}

/// Transposes `run` contiguous elements at each lane's offset into vectors `step` elements apart.
template <class T>
HWY_INLINE void packRun(const T *source, const Index *offsets, Index run, T *packed, Index step,
                        Index ahead) {
  Index first = 0;
  for (; first + lanes<T> <= run; first += lanes<T>) {
    if (first % simd::lineLength<T> == 0)
      fetchLanes(source + first, offsets, ahead);
    transposeSquare(source + first, offsets, lanes<T>, lanes<T>, packed + (first * step), step);
  }
  // A run that is not aligned ends in one more line.
  fetchLanes(source + run - 1, offsets, ahead);
  if (first < run)
    transposeSquare(source + first, offsets, lanes<T>, run - first, packed + (first * step), step);
}

/// A block is fetched this many rows or summed points ahead. Copies take as many points at a time,
/// so that both their reads and their writes use whole lines.
inline constexpr Index streams = 8;

/// The distance from `position` to `count` further on, or 0 if nothing should be fetched there.
template <class Map>
HWY_INLINE Index distanceAhead(const Map &map, Index position, Index count) {
  return position + count < map.size() ? map[position + count] - map[position] : 0;
}

template <class T>
void packAlongDepth(const Source<T, Scattered> source, Packed<T> packed) {
  const auto [along, run, step] = source.contiguity;
  for (Index top = 0; top < source.rows.size(); top += lanes<T>) {
    const Index ahead = distanceAhead(source.rows, top, lanes<T>);
    for (Index outer = 0; outer < source.depth.size(); outer += run * step)
      for (Index point = outer; point < outer + step; ++point)
        packRun(source.data + source.depth[point], &source.rows.offsets[top], run,
                packed.strip(top / lanes<T>) + (point * lanes<T>), step * lanes<T>, ahead);
  }
}

template <class T>
void packAlongStrips(const Source<T, Scattered> source, Packed<T> packed) {
  const auto [along, run, step] = source.contiguity;
  for (Index outer = 0; outer * lanes<T> < source.rows.size(); outer += run * step)
    for (Index strip = outer; strip < outer + step; ++strip)
      for (Index point = 0; point < source.depth.size(); ++point)
        packRun(source.data + source.depth[point], &source.rows.offsets[strip * lanes<T>], run,
                packed.strip(strip) + (point * lanes<T>), step * packed.stripStride, 0);
}

/// Copies or gathers the strip `number` at `count` summed points, from `first` on.
template <class T, class Map>
HWY_INLINE void packStrip(const Source<T, Map> &source, Index number, Index first, Index count,
                          T *packed, Index ahead) {
  const Strip strip = source.rows.strip(number, lanes<T>);
  const T *top = source.data + source.rows[number * lanes<T>];
  if (strip.contiguous && strip.lanes == lanes<T>) {
    for (Index point = first; point < first + count; ++point) {
      if (ahead != 0)
        hwy::Prefetch(top + source.depth[point] + ahead);
      hn::Store(hn::LoadU(Tag<T>(), top + source.depth[point]), Tag<T>(),
                packed + (point * lanes<T>));
    }
  } else if (strip.contiguous) {
    for (Index point = first; point < first + count; ++point)
      hn::Store(loadFirst(top + source.depth[point], strip.lanes), Tag<T>(),
                packed + (point * lanes<T>));
  } else {
    for (Index point = first; point < first + count; ++point) {
      TEXC_UNROLL
      for (Index lane = 0; lane < lanes<T>; ++lane)
        packed[(point * lanes<T>)+lane] =
            source.data[source.depth[point] + source.rows.padded((number * lanes<T>)+lane)];
    }
  }
}

template <class T, class Map>
void packAlongLanes(const Source<T, Map> source, Packed<T> packed) {
  for (Index first = 0; first < source.depth.size(); first += streams) {
    const Index count = std::min(streams, source.depth.size() - first);
    const Index ahead = distanceAhead(source.depth, first, streams);
    for (Index strip = 0; strip * lanes<T> < source.rows.size(); ++strip)
      packStrip(source, strip, first, count, packed.strip(strip), ahead);
  }
}

template <class T>
void packTensor(const Source<T, Scattered> &source, Packed<T> packed) {
  switch (source.contiguity.along) {
  case Contiguity::Along::Lanes:
    return packAlongLanes(source, packed);
  case Contiguity::Along::Strips:
    return packAlongStrips(source, packed);
  case Contiguity::Along::Depth:
    return packAlongDepth(source, packed);
  }
}

template <class T>
void packMatrix(View<const T, 2> a, Packed<T> packed) {
  const Strided rows{a.extent(0), a.stride(0)};
  const Strided depth{a.extent(1), a.stride(1)};
  if (rows.stride == 1 || depth.stride != 1 || depth.count < shortestTransposedRun)
    return packAlongLanes<T, Strided>({a.data(), rows, depth, {}}, packed);
  // Along the depth, of which each row is one run.
  const RowOffsets<T> offsets(rows.count, rows.stride);
  for (Index top = 0; top < rows.count; top += lanes<T>)
    packRun(a.data() + rows[top], offsets.from(top), depth.count, packed.strip(top / lanes<T>),
            lanes<T>, distanceAhead(rows, top, std::max(lanes<T>, streams)));
}

template <class T>
void transposeMatrix(View<const T, 2> a, View<T, 2> b) {
  const auto [rows, columns] = a.extents();
  if (a.stride(1) == 1 && b.stride(0) == 1 && std::min(rows, columns) > shortestTransposedRun)
    return Transposer<T>(rows, columns, a.stride(0), b.stride(1)).copy(a.data(), b.data());
  // Element by element, along the longer side.
  const auto from = rows < columns ? transposed(a) : a;
  const auto to = rows < columns ? transposed(b) : b;
  for (Index j = 0; j < to.extent(1); ++j)
    for (Index i = 0; i < to.extent(0); ++i)
      to(i, j) = from(i, j);
}

template <class T>
void unpackMatrix(Packed<T> packed, View<T, 2> a) {
  const auto [rows, depth] = a.extents();
  if (a.stride(0) != 1 && a.stride(1) == 1) {
    for (Index top = 0; top < rows; top += lanes<T>)
      Transposer<T>(depth, std::min(lanes<T>, rows - top), lanes<T>, a.stride(0))
          .copy(packed.strip(top / lanes<T>), &a(top, 0));
    return;
  }
  for (Index point = 0; point < depth; ++point) {
    for (Index top = 0; top < rows; top += lanes<T>) {
      const Index count = std::min(lanes<T>, rows - top);
      const Vector<T> value = hn::Load(Tag<T>(), packed.strip(top / lanes<T>) + (point * lanes<T>));
      if (a.stride(0) == 1)
        updateFirst<T>(value, &a(top, point), count, {1, 0});
      else
        updateStrided<T>(value, &a(top, point), a.stride(0), count, {1, 0});
    }
  }
}

} // namespace texc::gebp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
