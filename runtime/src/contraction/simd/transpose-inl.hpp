// Transposition of a square of vectors, in registers.

#if defined(TEXC_CONTRACTION_TRANSPOSE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef TEXC_CONTRACTION_TRANSPOSE_INL
#undef TEXC_CONTRACTION_TRANSPOSE_INL
#else
#define TEXC_CONTRACTION_TRANSPOSE_INL
#endif

#include "contraction/simd/vector-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace texc::contraction::HWY_NAMESPACE {

template <class T>
using Square = Vector<T>[lanes<T>];

#if HWY_MAX_BYTES < 16

/// A vector is one element.
template <class T>
HWY_INLINE void transpose(Square<T> &) {}

#elif HWY_MAX_BYTES > 32

/// Each round sorts even from odd lanes, which is right at any width. With vectors as wide as
/// these, any two-source shuffle is one instruction.
template <class T>
HWY_INLINE void transpose(Square<T> &rows) {
  constexpr Index half = lanes<T> / 2;
  TEXC_UNROLL
  for (Index round = 1; round < lanes<T>; round *= 2) {
    Square<T> next;
    TEXC_UNROLL
    for (Index i = 0; i < half; ++i) {
      next[i] = hn::ConcatEven(Tag<T>(), rows[(2 * i) + 1], rows[2 * i]);
      next[half + i] = hn::ConcatOdd(Tag<T>(), rows[(2 * i) + 1], rows[2 * i]);
    }
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; ++i)
      rows[i] = next[i];
  }
}

#else

/// Shuffles are cheap only within 128-bit blocks, so blocks are transposed and then exchanged.
template <class T>
HWY_INLINE void transpose(Square<T> &rows) {
  const Tag<T> tag;
  constexpr Index block = 16 / sizeof(T);
  static_assert(lanes<T> == block || lanes<T> == 2 * block);
  TEXC_UNROLL
  for (Index round = 1; round < block; round *= 2) {
    Square<T> next;
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; i += 2) {
      const Index first = (i / block * block) + (i % block / 2);
      next[i] = hn::InterleaveLower(tag, rows[first], rows[first + (block / 2)]);
      next[i + 1] = hn::InterleaveUpper(tag, rows[first], rows[first + (block / 2)]);
    }
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; ++i)
      rows[i] = next[i];
  }
  if constexpr (lanes<T> > block) {
    TEXC_UNROLL
    for (Index i = 0; i < block; ++i) {
      const Vector<T> lower = hn::ConcatLowerLower(tag, rows[block + i], rows[i]);
      rows[block + i] = hn::ConcatUpperUpper(tag, rows[block + i], rows[i]);
      rows[i] = lower;
    }
  }
}

#endif

/// Loads `count` elements at each of a vector's worth of offsets, and transposes them.
template <class T>
HWY_INLINE void loadTransposed(const T *source, const Index *offsets, Index count,
                               Square<T> &square) {
  if (count == lanes<T>) {
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; ++i)
      square[i] = hn::LoadU(Tag<T>(), source + offsets[i]);
  } else {
    TEXC_UNROLL
    for (Index i = 0; i < lanes<T>; ++i)
      square[i] = loadFirst(source + offsets[i], count);
  }
  transpose<T>(square);
}

} // namespace texc::contraction::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
