// Loads, stores and updates of whole and partial vectors.

#if defined(TEXC_SIMD_VECTOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TEXC_SIMD_VECTOR_INL
#undef TEXC_SIMD_VECTOR_INL
#else
#define TEXC_SIMD_VECTOR_INL
#endif

#include "simd/hardware.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace texc::simd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Arrays of vectors stay in registers only if every loop over them is unrolled. With a sanitizer's
// check at every access, the unrolled loops would take minutes to compile.
#ifdef __SANITIZE_ADDRESS__
#define TEXC_UNROLL
#else
#define TEXC_UNROLL _Pragma("GCC unroll 16")
#endif

template <class T>
using Tag = hn::ScalableTag<T>;
template <class T>
using Vector = hn::Vec<Tag<T>>;
template <class T>
inline constexpr Index lanes = hn::MaxLanes(Tag<T>());

/// Whether masked lanes leave memory alone. Elsewhere Highway reads or writes the whole vector. On
/// x86, masked moves of floating-point numbers came with vectors of 32 bytes.
inline constexpr bool hasMaskedMemory =
    HWY_ARCH_X86 ? HWY_MAX_BYTES >= 32 : !HWY_MEM_OPS_MIGHT_FAULT;

/// Loads `count` elements that lie `stride` apart. The other lanes are zero.
template <class T>
HWY_INLINE Vector<T> loadStrided(const T *source, Index stride, Index count) {
  HWY_ALIGN T values[lanes<T>] = {};
  for (Index lane = 0; lane < count; ++lane)
    values[lane] = source[lane * stride];
  return hn::Load(Tag<T>(), values);
}

template <class T>
HWY_INLINE Vector<T> loadFirst(const T *source, Index count) {
  const Tag<T> tag;
  if constexpr (hasMaskedMemory)
    return hn::MaskedLoad(hn::FirstN(tag, count), tag, source);
  else
    return count == lanes<T> ? hn::LoadU(tag, source) : loadStrided(source, 1, count);
}

template <class T>
HWY_INLINE void updateScalar(T result, T *target, const Update<T> &update) {
  *target =
      update.beta == 0 ? update.alpha * result : (update.alpha * result) + (update.beta * *target);
}

/// Updates `count` elements that lie `stride` apart.
template <class T>
HWY_INLINE void updateStrided(Vector<T> result, T *target, Index stride, Index count,
                              const Update<T> &update) {
  HWY_ALIGN T values[lanes<T>];
  hn::Store(result, Tag<T>(), values);
  for (Index lane = 0; lane < count; ++lane)
    updateScalar(values[lane], target + (lane * stride), update);
}

/// What the whole vector at `target` becomes. A beta of 0 leaves it unread.
template <class T>
HWY_INLINE Vector<T> updated(Vector<T> result, const T *target, const Update<T> &update) {
  const Tag<T> tag;
  const Vector<T> value = hn::Mul(result, hn::Set(tag, update.alpha));
  if (update.beta == 0)
    return value;
  return hn::MulAdd(hn::LoadU(tag, target), hn::Set(tag, update.beta), value);
}

/// Updates the lanes from `begin` up to `end`, if there are any. Requires `hasMaskedMemory`, unless
/// the vector is whole.
template <class T>
HWY_INLINE void updateLanes(Vector<T> result, T *target, Index begin, Index end,
                            const Update<T> &update) {
  const Tag<T> tag;
  if (end - begin == lanes<T>)
    return hn::StoreU(updated(result, target, update), tag, target);
  if (begin >= end)
    return;
  const auto mask = hn::AndNot(hn::FirstN(tag, begin), hn::FirstN(tag, end));
  Vector<T> value = hn::Mul(result, hn::Set(tag, update.alpha));
  if (update.beta != 0)
    value = hn::MulAdd(hn::MaskedLoad(mask, tag, target), hn::Set(tag, update.beta), value);
  hn::BlendedStore(value, mask, tag, target);
}

/// Streams `Count` elements from `first` on, at once.
template <Index Count, class T>
HWY_INLINE void streamPiece(const T *values, T *target, Index first) {
  const hn::CappedTag<T, Count> piece;
  hn::Stream(hn::LoadU(piece, values + first), piece, target + first);
}

/// Bypasses the caches. `target` must be a multiple of `streamAlignment`. Where it is none of the
/// vector's size, the widest aligned pieces are stored, which the processor joins into lines.
template <class T>
HWY_INLINE void stream(Vector<T> value, T *target) {
  const auto address = reinterpret_cast<std::uintptr_t>(target);
  if (sizeof value <= streamAlignment || address % sizeof value == 0)
    return hn::Stream(value, Tag<T>(), target);
  constexpr Index step = streamAlignment / sizeof(T);
  HWY_ALIGN T values[lanes<T>];
  hn::Store(value, Tag<T>(), values);
  if constexpr (lanes<T> != 4 * step) {
    TEXC_UNROLL
    for (Index lane = 0; lane < lanes<T>; lane += step)
      streamPiece<step>(values, target, lane);
  } else if (address % (2 * streamAlignment) == 0) {
    streamPiece<2 * step>(values, target, 0);
    streamPiece<2 * step>(values, target, 2 * step);
  } else {
    streamPiece<step>(values, target, 0);
    streamPiece<2 * step>(values, target, step);
    streamPiece<step>(values, target, 3 * step);
  }
}

/// Updates `count` contiguous elements.
template <class T>
HWY_INLINE void updateFirst(Vector<T> result, T *target, Index count, const Update<T> &update) {
  if (count == lanes<T> && update.streaming)
    stream(hn::Mul(result, hn::Set(Tag<T>(), update.alpha)), target);
  else if (hasMaskedMemory || count == lanes<T>)
    updateLanes(result, target, 0, count, update);
  else
    updateStrided(result, target, 1, count, update);
}

} // namespace texc::simd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
