// Loads, stores and updates of whole and partial vectors.

#if defined(TEXC_CONTRACTION_VECTOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TEXC_CONTRACTION_VECTOR_INL
#undef TEXC_CONTRACTION_VECTOR_INL
#else
#define TEXC_CONTRACTION_VECTOR_INL
#endif

#include "contraction/kernels.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace texc::contraction::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// Arrays of vectors stay in registers only if every loop over them is unrolled.
#define TEXC_UNROLL _Pragma("GCC unroll 16")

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

/// Updates `count` contiguous elements. If the update streams, a whole vector must be aligned.
template <class T>
HWY_INLINE void updateFirst(Vector<T> result, T *target, Index count, const Update<T> &update) {
  const Tag<T> tag;
  Vector<T> value = hn::Mul(result, hn::Set(tag, update.alpha));
  if (count == lanes<T>) {
    if (update.streaming)
      return hn::Stream(value, tag, target);
    if (update.beta != 0)
      value = hn::MulAdd(hn::LoadU(tag, target), hn::Set(tag, update.beta), value);
    hn::StoreU(value, tag, target);
  } else if constexpr (hasMaskedMemory) {
    if (update.beta != 0)
      value = hn::MulAdd(loadFirst(target, count), hn::Set(tag, update.beta), value);
    hn::BlendedStore(value, hn::FirstN(tag, count), tag, target);
  } else {
    updateStrided(result, target, 1, count, update);
  }
}

/// Starts to fetch a line into the second cache.
HWY_INLINE void prefetchFar(const void *address) { __builtin_prefetch(address, 0, 2); }

/// Spreads the fetching of the next boxes evenly over the steps of the present one.
template <class T>
class Prefetcher {
public:
  Prefetcher(const Lookaheads<T> &ahead, Index steps) : ahead_(ahead) {
    for (const Tensor tensor : tensors)
      rate_[tensor] = ceilDiv(std::ssize(ahead[tensor].lines), steps);
  }

  HWY_INLINE void step() {
    TEXC_UNROLL
    for (const Tensor tensor : tensors) {
      const Lookahead<T> share = ahead_[tensor].take(rate_[tensor]);
      for (const Index line : share.lines)
        prefetchFar(share.origin + line);
    }
  }

private:
  Lookaheads<T> ahead_;
  Offsets rate_{};
};

} // namespace texc::contraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
